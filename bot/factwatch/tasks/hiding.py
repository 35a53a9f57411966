"""Takes what the wiki has hidden out of the database.

The revision's row is stored again with `hidden` set, and triggers on that take its text out of other tables.
"""

from collections import defaultdict
from collections.abc import Mapping

from factwatch_models.records import Revision

from ..store.database import Database
from ..store.history import visibility
from ..wiki.revisions import Concealed
from .pages import add_revisions


def forget(db: Database, concealed: Mapping[int, Concealed]) -> None:
    by_page = defaultdict(list)
    for stored in visibility.by_id(db, {id_: one.page_id for id_, one in concealed.items()}):
        hides = concealed[stored.id]
        user, comment = "" if hides.user else stored.user, "" if hides.comment else stored.comment
        if (user, comment, hides.text or stored.hidden) != (stored.user, stored.comment, stored.hidden):
            revision = Revision(stored.id, stored.timestamp, user, comment, text="", hidden=hides.text)
            by_page[stored.page_id].append(revision)
    for page_id, revisions in by_page.items():
        add_revisions(db, page_id, "", revisions)

"""Takes what the wiki has hidden out of the database."""

from collections import defaultdict
from collections.abc import Mapping

from factwatch_models.records import Revision

from ..store.database import Database
from ..store.history import syncing
from ..wiki.revisions import Concealed
from .pages import add_revisions


def forget(db: Database, concealed: Mapping[int, Concealed]) -> None:
    by_page = defaultdict(list)
    for stored in syncing.revisions(db, {id_: one.page_id for id_, one in concealed.items()}):
        hides = concealed[stored.id]
        user, comment = "" if hides.user else stored.user, "" if hides.comment else stored.comment
        if (user, comment, hides.text or stored.hidden) != (stored.user, stored.comment, stored.hidden):
            revision = Revision(stored.id, stored.timestamp, user, comment, "", hides.text)
            by_page[stored.page_id, stored.title].append(revision)
    for (page_id, title), revisions in by_page.items():
        add_revisions(db, page_id, title, revisions)

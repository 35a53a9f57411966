"""Takes what the wiki has hidden out of the database.

The revision's row is stored again with `hidden` set, and triggers on that take its text out of other tables.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext

from factwatch_models.records import Revision

from ..store.database import Database
from ..store.history import visibility
from ..wiki.revisions import Visibility
from .pages import add_revisions

_Guard = Callable[[int], AbstractContextManager[object]]  # given a page's id


def forget(db: Database, concealed: Mapping[int, Visibility], guard: _Guard = nullcontext) -> None:
    """Blank the hidden parts of these revisions, by their ids. Each page is written inside `guard`."""
    by_page = defaultdict(list)
    for stored in visibility.by_id(db, {id_: hides.page_id for id_, hides in concealed.items()}):
        hides = concealed[stored.id]
        user, comment = "" if hides.user else stored.user, "" if hides.comment else stored.comment
        if (user, comment, hides.text or stored.hidden) != (stored.user, stored.comment, stored.hidden):
            revision = Revision(stored.id, stored.timestamp, user, comment, text="", hidden=hides.text)
            by_page[stored.page_id].append(revision)
    for page_id, revisions in by_page.items():
        with guard(page_id):
            add_revisions(db, page_id, "", revisions)

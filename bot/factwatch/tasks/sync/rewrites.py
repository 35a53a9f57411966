"""Follows what administrators do to histories: hiding, deleting, restoring and merging.

The logs tell most of it at once. Suppressions are in no public log, so every stored revision is also
looked at in turn.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext

from factwatch_models.records import DAY, Revision

from ...store import meta
from ...store.database import Database
from ...store.history import syncing, visibility
from ...store.history.visibility import StoredRevision
from ...wiki import pages, revisions
from ...wiki.pages import Page
from ...wiki.revisions import Visibility
from ..pages import add_revisions, drop_revisions
from ..session import Session

LOG_DAYS = 90  # what happened earlier is left to `check_in_turn`
RECENT_DAYS = 14  # most of what is suppressed is suppressed soon
_Guard = Callable[[int], AbstractContextManager[object]]  # given a page's id


def record_moves(session: Session, page_ids: Collection[int], found: Iterable[Page]) -> dict[int, Page]:
    """Store which of the pages were moved, are gone or are back. Returns those that are articles.

    `found` has those that exist.
    """
    live = {page.id: page for page in found if page.is_article}
    with session.db.atomic():
        for cursor in syncing.cursors(session.db, page_ids).values():
            page = live.get(cursor.page_id)
            title, gone = page.title if page else cursor.title, page is None
            if (title, gone) != (cursor.title, cursor.gone):
                syncing.update_page(session.db, cursor.page_id, title, gone=gone, seen_at=session.wiki.now)
    return live


def _check_gone(session: Session, page_ids: Collection[int]) -> None:
    """A page that is gone stays so until it is in a project, since only then is it read again."""
    cursors = syncing.cursors(session.db, page_ids).values()
    standing = [cursor.page_id for cursor in cursors if not cursor.gone]
    record_moves(session, standing, pages.by_id(session.wiki, sorted(standing)))


def _read_again(session: Session, page_id: int) -> None:
    if (cursor := syncing.cursor(session.db, page_id)) and not cursor.gone:
        with session.db.atomic():
            syncing.set_depth(session.db, page_id, 0)


def forget(db: Database, concealed: Mapping[int, Visibility], guard: _Guard = nullcontext) -> None:
    """Blank the hidden parts of these revisions, by their ids. Each page is written inside `guard`.

    The row is stored again with `hidden` set, and triggers on that take its text out of other tables.
    """
    by_page = defaultdict(list)
    for stored in visibility.by_id(db, {id_: hides.page_id for id_, hides in concealed.items()}):
        hides = concealed[stored.id]
        user, comment = "" if hides.user else stored.user, "" if hides.comment else stored.comment
        if (user, comment, hides.text or stored.hidden) != (stored.user, stored.comment, stored.hidden):
            revision = Revision(stored.id, stored.timestamp, user, comment, text="", hidden=hides.text)
            by_page[stored.page_id].append(revision)
    for page_id, blanked in by_page.items():
        with guard(page_id):
            add_revisions(db, page_id, "", blanked)


def check(session: Session, suspects: Iterable[StoredRevision]) -> None:
    """Make the stored revisions agree with what the wiki shows of them."""
    db, stored = session.db, {revision.id: revision for revision in suspects}
    shown = revisions.visibility(session.wiki, stored)
    _check_gone(session, {stored[id_].page_id for id_, hides in shown.items() if not hides.page_id})
    outdated = defaultdict(set)
    for id_, hides in shown.items():
        is_elsewhere = hides.page_id not in (0, stored[id_].page_id)
        if is_elsewhere or (stored[id_].hidden and not hides.text):
            outdated[stored[id_].page_id].add(id_)
            _read_again(session, hides.page_id)
    with db.atomic():
        for page_id, ids in outdated.items():
            drop_revisions(db, page_id, ids)
    hiding = (id_ for id_, hides in shown.items() if hides.hides_something)
    forget(db, {id_: shown[id_]._replace(page_id=stored[id_].page_id) for id_ in hiding})


def read_logs(session: Session) -> None:
    """Apply the deletions, hidings and merges logged since the last run to every stored page."""
    db, wiki = session.db, session.wiki
    if start := int(meta.get(db, "log_read_at") or meta.end_of_data(db)):
        deleted, suspects = set(), []
        for event in revisions.rewrites(wiki, max(start, wiki.now - LOG_DAYS * DAY)):
            if event.kind == "deleted":
                deleted.add(event.page_id)
            elif event.kind == "hidden":
                suspects += visibility.by_id(db, dict.fromkeys(event.revisions, event.page_id))
            else:
                suspects += visibility.of_page(db, event.page_id)
                _read_again(session, syncing.id_of(db, event.into) if event.into else event.page_id)
        _check_gone(session, deleted)
        check(session, suspects)
    meta.put(db, "log_read_at", wiki.now)


def check_in_turn(session: Session) -> None:
    """Check stored revisions for suppression: recent ones with up to half the budget, then all in turn."""
    db, wiki = session.db, session.wiki
    allowance = session.config.hiding_requests * wiki.batch
    recent = visibility.recent(db, wiki.now - RECENT_DAYS * DAY, allowance // 2)
    allowance -= len(recent)
    due = visibility.next_in_round(db, allowance)
    check(session, [*recent, *due])
    visibility.advance_round(db, due[-1] if len(due) == allowance else None, wiki.now)

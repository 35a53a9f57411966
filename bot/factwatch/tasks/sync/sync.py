"""Reads what is new on the wiki into the same pass as dumps.

It compares each page's newest revision with the stored one. Unlike recent changes, that leaves no
gap however long the bot was off.
"""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from factwatch_models.history.observe import observe
from factwatch_models.records import DAY, Revision

from ...errors import FactwatchError
from ...store import meta
from ...store.facts import members
from ...store.history import history, syncing
from ...store.history.syncing import Cursor
from ...wiki import pages, revisions
from ...wiki.pages import Page
from ..hiding import forget
from ..pages import add_observed, add_revisions
from ..session import Session
from . import scope

log = logging.getLogger(__name__)

LOG_DAYS = 90  # of the deletion log; the check before each save catches what was hidden earlier
_COMMIT_REVISIONS = 500
_PROGRESS_SECONDS = 30


def _backfill(session: Session, page: Page) -> int:
    db, depth = session.db, session.config.depth
    known, _ = history.known_revisions(db, page.id)
    if len(known) >= depth:
        syncing.set_depth(db, page.id, depth)
        return 0
    found, whole = revisions.newest(session.wiki, page.id, depth)
    observed = observe(found)
    if observed.observations:
        with db.atomic():
            add_observed(db, page.id, page.title, [observed])
            syncing.set_depth(db, page.id, None if whole else depth)
    return sum(one.id not in known for one in observed.observations)


def _catch_up(session: Session, page: Page, cursor: Cursor) -> int:
    known, _ = history.known_revisions(session.db, page.id)
    seen = set()

    def new() -> Iterator[Revision]:
        for revision in revisions.since(session.wiki, page.id, cursor.timestamp):
            seen.add(revision.id)
            if revision.id not in known or revision.hidden:
                yield revision

    rest = new()
    for first in rest:
        add_revisions(session.db, page.id, page.title, chain([first], islice(rest, _COMMIT_REVISIONS - 1)))
    if seen and cursor.revision not in seen:  # some revisions were deleted, and the page restored
        _check_hidden(session, dict.fromkeys(known, page.id))
    return len(seen - known)


def _check_hidden(session: Session, page_ids: Mapping[int, int]) -> None:
    found = revisions.concealed(session.wiki, page_ids)
    forget(session.db, {id_: one._replace(page_id=page_ids[id_]) for id_, one in found.items()})


def _read_deletion_log(session: Session, start: int, live: Mapping[int, Page]) -> None:
    suspects: dict[int, int] = {}
    for page_id, ids in revisions.deletions(session.wiki, max(start, session.wiki.now - LOG_DAYS * DAY)):
        if page_id in live:
            known, _ = history.known_revisions(session.db, page_id)
            suspects |= dict.fromkeys(known if ids is None else known.intersection(ids), page_id)
    _check_hidden(session, suspects)


def _articles(session: Session, found: Iterable[Page], cursors: Mapping[int, Cursor]) -> dict[int, Page]:
    """Refuses as soon as too many are new."""
    live, new, limit = {}, 0, session.config.max_new_pages
    for page in found:
        if page.is_article:
            live[page.id] = page
            new += page.id not in cursors
        if limit is not None and new > limit:
            raise FactwatchError(
                f"more articles are new than the {limit:,} of max_new_pages. Read them from the dumps: "
                "`factwatch scope > titles.txt`, `factwatch download WIKI`, then "
                "`factwatch ingest --titles titles.txt FILE...`"
            )
    return live


def _read(session: Session, due: list[Page], cursors: Mapping[int, Cursor]) -> int:
    if len(due) > 100:
        log.info("Reading the history of %s articles. It is safe to stop and start again.", f"{len(due):,}")
    count, reported = 0, time.monotonic()
    for number, page in enumerate(due, 1):
        cursor = cursors.get(page.id)
        if cursor and cursor.revision != page.revision:
            count += _catch_up(session, page, cursor)
        if _lacks_depth(session, cursor):
            count += _backfill(session, page)
        if time.monotonic() > reported + _PROGRESS_SECONDS:
            log.info("%s of %s articles", f"{number:,}", f"{len(due):,}")
            reported = time.monotonic()
    return count


def _lacks_depth(session: Session, cursor: Cursor | None) -> bool:
    return not cursor or (cursor.depth is not None and cursor.depth < session.config.depth)


def sync(session: Session) -> None:
    db, wiki, projects = session.db, session.wiki, session.config.projects
    # Stored before anything is read, so that a sync that is cut short skips none of the log.
    log_start = int(meta.get(db, "log_read_at") or meta.end_of_data(db) or wiki.now)
    meta.put(db, "log_read_at", log_start)
    former = members.importance(db).keys()
    found = scope.refresh(session, projects)
    members.keep_only(db, (project.scope for project in projects))
    current = members.importance(db).keys()
    cursors = syncing.cursors(db, current | former)
    # A page that is deleted or redirected drops out of its category, so former members get a last look.
    others = pages.by_id(wiki, sorted((current | cursors.keys()) - found.keys()))
    live = _articles(session, chain(found.values(), others), cursors)
    for id_, cursor in cursors.items():
        title = live[id_].title if id_ in live else cursor.title
        if (title, id_ not in live) != (cursor.title, cursor.gone):
            syncing.update_page(db, id_, title, gone=id_ not in live)
    due = [
        page
        for id_, page in sorted(live.items())
        if id_ in current
        and (_lacks_depth(session, cursors.get(id_)) or cursors[id_].revision != page.revision)
    ]
    count = _read(session, due, cursors)
    _read_deletion_log(session, log_start, live)
    with db.atomic():
        meta.put(db, "log_read_at", wiki.now)
        meta.put(db, "synced_at", wiki.now)
    session.done(f"Articles: {len(current & live.keys()):,}. New revisions: {count:,}.")

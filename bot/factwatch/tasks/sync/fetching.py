"""Reads revisions from the wiki into the same pass as dumps."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from factwatch_models.history.observe import observe
from factwatch_models.records import Revision

from ... import faults
from ...batching import batches
from ...store import meta
from ...store.history import history, syncing, timelines, visibility
from ...store.history.syncing import Cursor
from ...wiki import articles, revisions
from ...wiki.articles import CurrentArticle
from ...wiki.client import TEXT_BATCH
from ..pages import add_from_wiki, add_revisions
from ..session import Session
from . import rewrites

log = logging.getLogger(__name__)

_COMMIT_REVISIONS = 500
_PROGRESS_SECONDS = 30


class Fetcher:
    """Reads articles and revisions from the wiki into the database, and counts the new ones."""

    def __init__(self, session: Session) -> None:
        self._session, self._db, self._wiki = session, session.db, session.wiki
        self._language = meta.language(self._db)
        self.new_articles = self.new_revisions = 0
        self._reported = time.monotonic()

    def _report(self) -> None:
        if time.monotonic() > self._reported + _PROGRESS_SECONDS:
            count = f"{self.new_revisions:,}"
            log.info("Read %s revisions so far. It is safe to stop and start again.", count)
            self._reported = time.monotonic()

    def _keep(self, current: CurrentArticle) -> None:
        db, cursor = self._db, syncing.cursor(self._db, current.page_id)
        if cursor and cursor.has_history:
            return
        observed = observe([current.revision], self._language)
        if cursor:
            syncing.update_page(db, current.page_id, current.title, gone=False, seen_at=self._wiki.now)
        add_from_wiki(db, current.page_id, current.title, observed)
        syncing.set_depth(db, current.page_id, 1 if current.parent else None)
        self.new_articles += 1
        self.new_revisions += 1

    def keep_new(self, found: Iterable[CurrentArticle]) -> None:
        """Store those of the articles that the database lacks, each with only its newest revision."""
        for batch in batches(found, TEXT_BATCH):
            with self._db.atomic():
                for article in batch:
                    with faults.of_page(article.title):
                        self._keep(article)
            self._report()

    def catch_up(self, edited: Mapping[int, Cursor]) -> None:
        """Store the new revisions of edited pages. Most have only one, and 50 of those take one request."""
        for article in articles.by_id(self._wiki, sorted(edited)):
            cursor = edited[article.page_id]
            with faults.of_page(article.title):
                if article.parent == cursor.revision and article.revision.timestamp >= cursor.timestamp:
                    add_revisions(self._db, article.page_id, article.title, [article.revision])
                    self.new_revisions += 1
                else:
                    self._read_since(cursor, article)
            self._report()

    def _read_since(self, cursor: Cursor, current: CurrentArticle) -> None:
        db, page_id = self._db, cursor.page_id
        known, _ = history.known_revisions(db, page_id)
        seen = set()

        def new() -> Iterator[Revision]:
            for revision in revisions.since(self._wiki, page_id, cursor.timestamp):
                seen.add(revision.id)
                if revision.id not in known or revision.hidden:
                    yield revision

        rest = new()
        for first in rest:
            add_revisions(db, page_id, current.title, chain([first], islice(rest, _COMMIT_REVISIONS - 1)))
        if cursor.revision not in seen:  # it was deleted, and the page restored without it
            rewrites.check(self._session, visibility.of_page(db, page_id))
        self.new_revisions += len(seen - known)

    def backfill(self, page_ids: Sequence[int]) -> int:
        """Read older revisions of the pages in turn, until the budget is spent. Returns how many are left."""
        db, config = self._db, self._session.config
        last_request = self._wiki.requests + config.history_requests
        for done, page_id in enumerate(page_ids):
            if self._wiki.requests >= last_request:
                return len(page_ids) - done
            known, _ = history.known_revisions(db, page_id)
            found, is_whole = revisions.newest(self._wiki, page_id, config.depth)
            with faults.of_page(partial(timelines.title, db, page_id)):
                observed = observe(found, self._language)
                with db.atomic():
                    add_from_wiki(db, page_id, "", observed)
                    syncing.set_depth(db, page_id, None if is_whole else config.depth)
                self.new_revisions += sum(seen.id not in known for seen in observed.observations)
            self._report()
        return 0

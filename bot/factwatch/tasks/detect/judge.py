"""Judges stored pages at one moment, in this process or in several."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from factwatch_models.detectors import detectors
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Clock, Context, Rulebook
from factwatch_models.findings.judging import Settling, find
from factwatch_models.records import DAY, Finding

from ...batching import batches
from ...store import meta
from ...store.database import Database, connect, file_of
from ...store.facts import members
from ...store.history import timelines
from ..workers import ANY_WORKER, Pool, available_cores, by_preference, local_pool
from . import settings
from .library import StoredLibrary
from .state import data_end, usable_rules

MIN_WAIT = DAY  # before a new finding is listed, however low `settle_hours` is
PAGES_PER_WORKER = 500  # for fewer, starting another process gains nothing
BATCH_PAGES = 100  # that a worker takes at once

T = TypeVar("T")
_Work = Callable[["Judge", list[Any]], list[T]]


class Judge:
    """Judges as of a moment, by default the end of the data. Raises FactwatchError if there is no data."""

    def __init__(self, db: Database, as_of: int | None = None) -> None:
        self.db, self.library = db, StoredLibrary(db, data_end(db, as_of))
        self.settling = Settling(now=as_of or self.library.as_of, wait=settings.settle_seconds(db))
        self._watched = members.importance(db).keys()
        self._is_synced = bool(meta.get(db, "synced_at"))

    @cached_property
    def rules(self) -> Rulebook:
        """Those that are stored when it first needs them, unless it is given others before."""
        return Rulebook(usable_rules(self.db))

    @cached_property
    def _contexts(self) -> list[Context]:
        """For a page outside the projects, whose data ends with the dump; and for one inside."""
        end = self.library.as_of
        ends = min(end, timelines.end_of_dumps(self.db)) if self._watched else end, end
        return [
            Context(clock=Clock(self.settling.now, end), rules=self.rules, library=self.library)
            for end in ends
        ]

    def context(self, article: Article) -> Context:
        """What the detectors have beside this article."""
        return self._contexts[article.id in self._watched]

    def findings(self, article: Article) -> list[Finding]:
        """An article's findings. Afterwards, `library.looked_up` has the other pages that they depend on."""
        now, wait = self.settling.now, max(self.settling.wait, MIN_WAIT)
        # A snapshot tells nothing of when its values were written, so only its own age can count.
        is_recent = article.newest.timestamp + wait > now
        if is_recent and not self._is_synced and not timelines.has_history(self.db, article.id):
            now = max(now, int(time.time()))
        self.library.looked_up.clear()
        return find(article, detectors().values(), self.context(article), Settling(now=now, wait=wait))

    @contextmanager
    def workers(self, count: int | None, pages: int) -> Iterator["Spread"]:
        """Spreads work on so many pages over at most `count` processes; by default, over all cores."""
        useful = pages // PAGES_PER_WORKER
        detectors()  # so that they are loaded once, before the fork
        with local_pool(min(count or available_cores(), useful) if useful > 1 else 1) as pool:
            yield Spread(self, pool)


class Spread:
    """Calls `work(judge, batch)` in the workers, and joins the lists that it returns, in any order."""

    def __init__(self, judge: Judge, pool: Pool | None) -> None:
        self._run = (
            partial(_in_worker, file_of(judge.db), judge.library.as_of) if pool else partial(_run, judge)
        )
        self._pool = pool
        self._kept: dict[int, list[int]] = {}  # the pages that each worker has in memory

    def over(self, work: _Work[T], parts: Iterable[list[Any]]) -> list[T]:
        """For each of these batches. They are begun in their order."""
        return self._joined(work, {ANY_WORKER: deque(parts)})

    def over_pages(self, work: _Work[T], page_ids: Iterable[int]) -> list[T]:
        """For batches of these pages. A page goes to the worker that has already read it, if one has."""
        left, queues = set(page_ids), {}
        for worker, kept in self._kept.items():
            queues[worker] = deque(batches(filter(left.__contains__, kept), BATCH_PAGES))
            left.difference_update(kept)
        return self._joined(work, queues | {ANY_WORKER: deque(batches(sorted(left), BATCH_PAGES))})

    def _joined(self, work: _Work[T], queues: dict[int, deque[list[Any]]]) -> list[T]:
        joined: list[T] = []
        for worker, (results, kept) in by_preference(partial(self._run, work), queues, self._pool):
            self._kept[worker] = kept
            joined += results
        return joined


def _run(judge: Judge, work: _Work[T], batch: list[Any]) -> tuple[list[T], list[int]]:
    with judge.db.atomic():  # so that the file is locked once, and not for each query
        return work(judge, batch), judge.library.kept_ids


@cache
def _workers_judge(path: Path, as_of: int) -> Judge:
    """A connection must not be used across a fork, so each worker opens its own."""
    return Judge(connect(path), as_of)


def _in_worker(path: Path, as_of: int, work: _Work[T], batch: list[Any]) -> tuple[list[T], list[int]]:
    return _run(_workers_judge(path, as_of), work, batch)

"""Reads dumps into the database."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from factwatch_models.history.observe import Observed, observe

from ..dumps.decompress import DumpError, open_dump
from ..dumps.segments import SEGMENT_BYTES, Segment, segments
from ..dumps.splitter import Splitter
from ..dumps.xml import PageHead, RawRevision, read_page_head, read_revision, read_site
from ..errors import FactwatchError
from ..store import history, meta
from ..store.database import Database
from ..store.history import PageRows
from . import pages
from .workers import in_order, local_pool

_COMMIT_BYTES = 32 << 20  # of XML


@dataclass
class Summary:
    pages: int = 0  # articles in the dumps, of those wanted
    revisions: int = 0  # that were new
    missing: list[str] = field(default_factory=list)  # titles asked for and not found


class _Task(NamedTuple):
    segment: Segment
    stored_text: str  # stands in for the context where a file starts in mid-history
    whole: bool  # a new page in one segment, which the worker can finish


class _Done(NamedTuple):
    page: PageHead
    result: PageRows | Observed | DumpError
    last: bool
    size: int


def _work(batch: list[_Task]) -> list[_Done]:
    done = []
    for segment, base, whole in batch:
        page, revisions, context, _ = segment
        result: PageRows | Observed | DumpError
        try:
            base = next(filter(None, (read_revision(raw).text for raw in reversed(context))), base)
            result = observe(map(read_revision, revisions), base)
            if whole:
                result = pages.join(page.id, page.title, [result])
        except DumpError as error:
            result = DumpError(f"{error}, on the page {page.title}")
        done.append(_Done(page, result, segment.last, sum(len(raw.xml) for raw in revisions)))
    return done


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except FactwatchError as error:
        raise DumpError(f"{path}: {error}") from error


def _start_of(db: Database, path: Path) -> tuple[int, bytes]:
    """Check whose dump this is, and tell its first page and time, which order a split page's files."""
    with _blaming(path), open_dump(path) as (chunks, _):
        splitter = Splitter(chunks)
        site = read_site(splitter.header)
        meta.claim_wiki(db, site.base, site.language)
        for head in splitter.pages():
            for first in map(RawRevision.of, splitter.revisions()):
                if first.is_stub:
                    raise DumpError("this is a stub dump, without revision text; use a full history dump")
                return read_page_head(head, site).id, first.timestamp
    return 0, b""


class _Ingest:
    def __init__(self, db: Database, wanted: Callable[[PageHead], bool], summary: Summary) -> None:
        self.db = db
        self.wanted = wanted
        self.summary = summary

    def _tasks(self, splitter: Splitter, progress: Callable[[], None]) -> Iterator[_Task]:
        site = read_site(splitter.header)
        for head in splitter.pages():
            progress()
            page = read_page_head(head, site)
            if page.namespace != 0 or not self.wanted(page):
                continue
            self.summary.pages += 1
            known, known_hiding = history.known_revisions(self.db, page.id)
            for number, segment in enumerate(segments(page, splitter.revisions(), known, known_hiding)):
                progress()
                if segment.revisions:
                    self.summary.revisions += sum(raw.id not in known for raw in segment.revisions)
                    text = history.current_text(self.db, page.id) if known and not segment.context else ""
                    yield _Task(segment, text, whole=not known and not number and segment.last)
                if segment.newest and segment.newest in known:
                    history.retitle(self.db, page.id, page.title, segment.newest)

    def batches(self, splitter: Splitter, progress: Callable[[], None]) -> Iterator[list[_Task]]:
        batch: list[_Task] = []
        size = 0
        try:
            for task in self._tasks(splitter, progress):
                batch.append(task)
                size += sum(len(raw.xml) for raw in task.segment.revisions)
                if size >= SEGMENT_BYTES // 4:
                    yield batch
                    batch, size = [], 0
        except DumpError:
            yield batch  # the pages before the fault
            raise
        yield batch

    def store(self, results: Iterator[list[_Done]]) -> None:
        """Commit every so often, and only between pages, so that a kill leaves no half page."""
        finished = (done for batch in results for done in batch)
        parts: list[Observed] = []
        more = True
        while more:
            more, size, failure = False, 0, None
            with self.db.atomic():
                try:
                    for done in finished:
                        self._store(done, parts)
                        size += done.size
                        if more := size >= _COMMIT_BYTES:
                            break
                except DumpError as error:
                    failure = error
            if failure:
                raise failure

    def _store(self, done: _Done, parts: list[Observed]) -> None:
        if isinstance(done.result, DumpError):
            raise done.result
        if isinstance(done.result, PageRows):
            pages.add_rows(self.db, done.result)
            return
        parts.append(done.result)
        if len(parts) > 2:
            parts[-3] = parts[-3]._replace(text="")  # only a late text can be the current one
        if done.last:
            pages.add_observed(self.db, done.page.id, done.page.title, parts)
            parts.clear()


def ingest(
    db: Database,
    paths: Sequence[Path],
    *,
    workers: int = 1,
    titles: Collection[str] | None = None,
    pool: Executor | None = None,
) -> Summary:
    """Add the articles of the dumps, or those with the given titles. `pool` replaces local workers."""
    # People type titles in any letter case, and an extra page does no harm.
    found = {title.casefold(): False for title in titles or ()}

    def wanted(page: PageHead) -> bool:
        if listed := page.title.casefold() in found:
            found[page.title.casefold()] = True
        return listed or titles is None

    summary = Summary()
    job = _Ingest(db, wanted, summary)
    with db.atomic():
        ordered = sorted(dict.fromkeys(paths), key=lambda path: _start_of(db, path))
    with (
        local_pool(1 if pool else workers) as local,
        tqdm(
            total=sum(path.stat().st_size for path in ordered),
            unit="B",
            unit_scale=True,
            leave=False,
            file=sys.stderr,
            disable=None,
        ) as bar,
    ):
        for path in ordered:
            with _blaming(path), open_dump(path, workers) as (chunks, position):
                before = bar.n

                def progress(before: int = before) -> None:
                    if not bar.disable:
                        bar.update(before + position() - bar.n)

                batches = job.batches(Splitter(chunks), progress)
                job.store(in_order(_work, batches, pool or local, ahead=3 * workers))
    summary.missing = [title for title in titles or () if not found[title.casefold()]]
    return summary

"""Reads dumps into the database."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from factwatch_models.history.observe import Observed

from ... import faults
from ...batching import filled_batches
from ...dumps.decompress import DumpError, blaming, open_dump
from ...dumps.segments import SEGMENT_BYTES, PageRevisions
from ...dumps.shards import WHOLE, Shard, fingerprint, share
from ...dumps.splitter import Splitter
from ...dumps.xml import PageHead, RawRevision, read_header, read_page_head
from ...store import meta
from ...store.database import Database
from ...store.history import history, shards, syncing, visibility
from ...store.history.history import StoredPage
from .. import pages
from ..progress import byte_bar, reporting
from ..workers import cluster_pool, in_order, local_pool
from .work import Done, Extent, Task, work

_COMMIT_BYTES = 32 << 20  # of XML


@dataclass
class Ingested:
    """What `ingest` read."""

    pages: int = 0  # articles in the dumps, of those wanted
    revisions: int = 0  # that were new
    missing: list[str] = field(default_factory=list)  # titles asked for and not found


def _start_of(db: Database, path: Path) -> tuple[int, bytes]:
    """Check whose dump this is, and tell its first page and time, which order a split page's files."""
    with blaming(path), open_dump(path) as (chunks, _):
        splitter = Splitter(chunks)
        site = read_header(splitter.header)
        meta.claim_wiki(db, site.base, site.language, dbname=site.dbname, rule=site.title_rule)
        for head in splitter.pages():
            for first in map(RawRevision.of, splitter.revisions()):
                first.require_text()
                return read_page_head(head, site).id, first.timestamp
    return 0, b""


def _extent(revisions: PageRevisions, known: Collection[int]) -> Extent | None:
    """How much of the page's history is stored after these revisions; None if that is unchanged."""
    if not revisions.new:
        return None
    if revisions.parent:
        return None if revisions.parent in known else Extent(revisions.count)
    reaches_stored = revisions.new < revisions.count
    return Extent(None) if reaches_stored else None


class _Ingest:
    def __init__(self, db: Database, wanted: Callable[[PageHead], bool]) -> None:
        self.db, self.wanted, self.summary = db, wanted, Ingested()
        self._failed: set[int] = set()
        self._previous: PageRevisions | None = None  # a page that is split goes on in the next file

    def _stored_text(self, page: PageHead) -> str:
        with faults.of_page(page.title):
            return history.current_text(self.db, page.id)
        return ""

    def tasks(self, splitter: Splitter) -> Iterator[Task]:
        site = read_header(splitter.header)
        for head in splitter.pages():
            page = read_page_head(head, site)
            if page.namespace != 0 or not self.wanted(page):
                continue
            self.summary.pages += 1
            known, all_hidden = history.known_revisions(self.db, page.id)
            before = self._previous.tail if self._previous and self._previous.page.id == page.id else []
            self._previous = revisions = PageRevisions(page, known, all_hidden)
            for number, segment in enumerate(revisions.segments(splitter.revisions(), before)):
                goes_on = known and not segment.context and segment.revisions[0].id > max(known)
                text = self._stored_text(page) if goes_on else ""
                is_whole = not known and not number and segment.last
                yield Task(segment, text, is_whole, _extent(revisions, known) if segment.last else None)
            self.summary.revisions += revisions.new

    def store(self, results: Iterator[list[Done]]) -> None:
        """Commit every so often, and only between pages, so that a kill leaves no half page."""
        finished = (done for batch in results for done in batch)
        parts: list[Observed] = []
        more = True
        while more:
            more, size, failure = False, 0, None
            with self.db.atomic():
                try:
                    for done in finished:
                        if not size:
                            visibility.forget_check(self.db)
                        self._store(done, parts)
                        size += done.size
                        if more := size >= _COMMIT_BYTES:
                            break
                except DumpError as error:
                    failure = error
            if failure:
                raise failure

    def _store(self, done: Done, parts: list[Observed]) -> None:
        if done.result is None or done.page.id in self._failed:  # half a page would pass for its history
            self._failed.add(done.page.id)
            parts.clear()
            return
        if isinstance(done.result, Observed):
            parts.append(done.result)
            if len(parts) > 2:
                parts[-3] = parts[-3]._replace(text="")  # only a late text can be the current one
        if not done.last:
            return
        with faults.of_page(done.page.title):  # what can fail comes before the first write
            if isinstance(done.result, StoredPage):
                pages.add_built(self.db, done.result)
            else:
                pages.add_from_dump(self.db, done.page.id, done.page.title, parts)
            if done.extent:
                syncing.set_depth(self.db, done.page.id, done.extent.depth)
        parts.clear()


def ingest(
    db: Database,
    paths: Sequence[Path],
    *,
    workers: int = 1,
    titles: Collection[str] | None = None,
    shard: Shard | None = None,
    scheduler: str | None = None,
) -> Ingested:
    """Add the articles of the dumps, or those with the given titles."""
    paths = list(dict.fromkeys(paths))
    files, part = share(paths, shard) if shard else (paths, WHOLE)
    # People type titles in any letter case, and an extra page does no harm.
    found = {title.casefold(): False for title in titles or ()}

    def wanted(page: PageHead) -> bool:
        if listed := page.title.casefold() in found:
            found[page.title.casefold()] = True
        return (listed or titles is None) and page.id % part.of == part.number - 1

    job = _Ingest(db, wanted)
    mark = shards.ShardMark(str(shard), fingerprint(paths, titles), finished=False)
    with db.atomic():
        files.sort(key=lambda path: _start_of(db, path))
        if shard:
            shards.write(db, mark)
    with (
        cluster_pool(scheduler) if scheduler else local_pool(workers) as pool,
        byte_bar([path.stat().st_size for path in files]) as bars,
    ):
        for path, advance in zip(files, bars, strict=True):
            with blaming(path), open_dump(path, workers) as (chunks, position):
                tasks = job.tasks(Splitter(reporting(chunks, position, advance)))
                batches = filled_batches(tasks, lambda task: task.segment.size, SEGMENT_BYTES // 4)
                job.store(in_order(partial(work, meta.language(db), str(path)), batches, pool))
    if shard:
        shards.write(db, mark._replace(finished=True))
    if len(files) == len(paths):  # else another shard's files may hold them
        job.summary.missing = [title for title in titles or () if not found[title.casefold()]]
    return job.summary

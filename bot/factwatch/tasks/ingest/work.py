"""What an ingest worker does: it needs no file and no database, so it can run on any machine."""

from typing import NamedTuple

from factwatch_models.history.observe import Observed, observe

from ...dumps.decompress import DumpError
from ...dumps.segments import Segment
from ...dumps.xml import PageHead, read_revision
from ...store.history.history import StoredPage
from .. import pages


class Extent(NamedTuple):
    """What a file tells of how much of a page's history is stored."""

    depth: int | None  # as in `syncing.Cursor`


class Task(NamedTuple):
    segment: Segment
    stored_text: str  # stands in for the context where a file starts in mid-history
    whole: bool  # a new page in one segment, which the worker can finish
    extent: Extent | None  # with a page's last segment


class Done(NamedTuple):
    page: PageHead
    result: StoredPage | Observed | DumpError
    last: bool
    extent: Extent | None
    size: int


def _read(task: Task) -> StoredPage | Observed | DumpError:
    page, context = task.segment.page, task.segment.context
    try:
        base = next(filter(None, (read_revision(raw).text for raw in reversed(context))), task.stored_text)
        observed = observe(map(read_revision, task.segment.revisions), base)
    except DumpError as error:
        # Returned and not raised, so that the batch's earlier pages are kept.
        return DumpError(f"{error}, on the page {page.title}")
    return pages.join(page.id, page.title, [observed]) if task.whole else observed


def work(batch: list[Task]) -> list[Done]:
    return [
        Done(task.segment.page, _read(task), task.segment.last, task.extent, task.segment.size)
        for task in batch
    ]

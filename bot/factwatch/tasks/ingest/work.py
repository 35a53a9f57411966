"""What an ingest worker does: it needs no file and no database, so it can run on any machine."""

from typing import NamedTuple

from factwatch_models.history.observe import Observed, observe
from factwatch_models.languages import Language

from ... import faults
from ...dumps.decompress import DumpError
from ...dumps.segments import Segment
from ...dumps.xml import PageHead, read_revision
from ...store.history.history import StoredPage
from .. import pages


class Extent(NamedTuple):
    """What a file tells of how much of a page's history is stored."""

    depth: int | None  # as in `syncing.Cursor`


class Task(NamedTuple):
    """A segment of a page's history, with all that a worker needs to read it."""

    segment: Segment
    stored_text: str  # stands in for the context where a file starts in mid-history
    whole: bool  # a new page in one segment, which the worker can finish
    extent: Extent | None  # with a page's last segment


class Done(NamedTuple):
    """A worker's result for one task."""

    page: PageHead
    result: StoredPage | Observed | None  # None after a fault
    last: bool
    extent: Extent | None
    size: int


def _do(task: Task, language: Language, file: str) -> Done:
    segment, page = task.segment, task.segment.page
    result: StoredPage | Observed | None = None
    with faults.of_page(page.title):
        try:
            earlier = filter(None, (read_revision(raw).text for raw in reversed(segment.context)))
            base = next(earlier, task.stored_text)
            observed = observe(map(read_revision, segment.revisions), language, base)
            result = pages.join(page.id, page.title, [observed]) if task.whole else observed
        except DumpError as error:
            faults.record({page.title: f"{file}: {error}"})
    return Done(page, result, segment.last, task.extent, segment.size)


def work(language: Language, file: str, batch: list[Task]) -> list[Done]:
    """The result of each task in a batch. `file` is for error messages."""
    return [_do(task, language, file) for task in batch]

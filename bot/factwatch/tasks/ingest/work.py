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
    segment: Segment
    stored_text: str  # stands in for the context where a file starts in mid-history
    whole: bool  # a new page in one segment, which the worker can finish
    extent: Extent | None  # with a page's last segment


class Done(NamedTuple):
    page: PageHead
    result: StoredPage | Observed | None  # None after a fault
    last: bool
    extent: Extent | None
    size: int


def _read(task: Task, language: Language, file: str) -> StoredPage | Observed | None:
    page, context = task.segment.page, task.segment.context
    with faults.of_page(page.title):
        try:
            base = next(
                filter(None, (read_revision(raw).text for raw in reversed(context))), task.stored_text
            )
            observed = observe(map(read_revision, task.segment.revisions), language, base)
            return pages.join(page.id, page.title, [observed]) if task.whole else observed
        except DumpError as error:
            faults.record({page.title: f"{file}: {error}"})
    return None


def work(language: Language, file: str, batch: list[Task]) -> list[Done]:
    """What each task of a batch from this file gives."""
    return [
        Done(
            task.segment.page, _read(task, language, file), task.segment.last, task.extent, task.segment.size
        )
        for task in batch
    ]

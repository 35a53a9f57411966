"""A dump's articles as they last stood."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from factwatch_models.records import Revision

from .decompress import blaming, open_dump
from .splitter import Splitter
from .xml import DumpHeader, PageHead, RawRevision, read_header, read_page_head, read_revision


class CurrentDump(NamedTuple):
    """An open dump: its header, and each article with its newest revision."""

    header: DumpHeader
    articles: Iterator[tuple[PageHead, Revision]]


@contextmanager
def open_current(path: Path, wanted: Callable[[str], bool] = lambda title: True) -> Iterator[CurrentDump]:
    """The dump's wanted articles; no other revision is parsed. Raises DumpError, which names the file."""
    with open_dump(path) as (chunks, _):
        with blaming(path):
            splitter = Splitter(chunks)
            header = read_header(splitter.header)

        def articles() -> Iterator[tuple[PageHead, Revision]]:
            with blaming(path):
                for page in (read_page_head(head, header) for head in splitter.pages()):
                    if page.namespace == 0 and wanted(page.title):
                        revisions = map(RawRevision.of, splitter.revisions())
                        if newest := max(revisions, default=None):
                            newest.require_text()
                            yield page, read_revision(newest)

        yield CurrentDump(header, articles())

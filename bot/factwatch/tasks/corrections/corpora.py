"""The sentences of a corpus file: text, JSON Lines or a dump, plain or compressed."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from factwatch_models.akb.articles import prose
from factwatch_models.akb.hits import Passage
from factwatch_models.wikitext.infoboxes import InfoboxReader

from ...dumps import xml
from ...dumps.decompress import Chunks, DumpError, open_dump
from ...dumps.splitter import Splitter
from ...errors import FactwatchError
from .documents import MAX_FILE, decode, paragraphs

_TITLE_KEYS = ("title", "page")
_DUMP = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<mediawiki", re.S)
_JSON = re.compile(rb'\s*\{\s*"')

Documents = Iterator[tuple[str, str]]  # title and wikitext


def _dump(chunks: Chunks) -> Documents:
    splitter = Splitter(chunks)
    site = xml.read_site(splitter.header)
    for head in splitter.pages():
        page = xml.read_page_head(head, site)
        if page.namespace == 0 and (
            newest := max(map(xml.RawRevision.of, splitter.revisions()), default=None)
        ):
            yield page.title, InfoboxReader().read(xml.read_revision(newest).text).body


def _lines(chunks: Chunks, name: str) -> Iterator[str]:
    rest = b""
    for chunk in chunks:
        whole, _, rest = (rest + chunk).rpartition(b"\n")
        if len(rest) > MAX_FILE:
            raise FactwatchError(f"{name} has a line of more than {MAX_FILE >> 20} MiB")
        if _:
            yield from io.StringIO(decode(whole + b"\n", name), newline=None)
    yield from io.StringIO(decode(rest, name), newline=None)


def _json_lines(lines: Iterator[str], name: str) -> Documents:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = {key.strip().lower(): value for key, value in json.loads(line).items()}
        except (ValueError, AttributeError):
            raise FactwatchError(
                f"{name}, line {number}: not a JSON object; write one object a line"
            ) from None
        title = next((str(row.pop(key) or "") for key in _TITLE_KEYS if key in row), "")
        others = [value for value in row.values() if isinstance(value, str) and " " in value]
        if "text" not in row and not others:
            raise FactwatchError(f'{name}, line {number}: the object has no "text"')
        for text in [row["text"] or ""] if "text" in row else dict.fromkeys(others):
            yield title, "\n".join(paragraphs(str(text).splitlines()))


def passages(file: Path) -> Iterator[Passage]:
    try:
        with open_dump(file) as (chunks, _):
            first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
            chunks = chain([first], chunks)
            if _DUMP.match(first):
                documents = _dump(chunks)
            elif _JSON.match(first) or file.suffix.lower() in (".json", ".jsonl"):
                documents = _json_lines(_lines(chunks, str(file)), str(file))
            else:
                # A saved copy of an article is known by its file's name.
                documents = ((file.stem, paragraph) for paragraph in paragraphs(_lines(chunks, str(file))))
            for title, text in documents:
                yield from (Passage(title, sentence) for sentence, _ in prose(text))
    except DumpError as error:
        raise FactwatchError(f"{file}: {error}") from error

"""The sentences of a corpus file: text, JSON Lines or a dump, plain or compressed."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from factwatch_models.corrections.hits import Passage
from factwatch_models.corrections.words import plain_sentences

from ...dumps.current import open_current
from ...dumps.decompress import blaming, open_dump
from ...errors import FactwatchError
from .documents import MAX_FILE, decode, paragraphs

_TITLE_KEYS = ("title", "page")
_DUMP = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<mediawiki", re.S)
_JSON = re.compile(rb'\s*\{\s*"')

Documents = Iterator[tuple[str, str]]  # title and wikitext


def _dump(file: Path) -> Documents:
    with open_current(file) as dump:
        for page, revision in dump.articles:
            yield page.title, revision.text


def _file_lines(file: Path) -> Iterator[str]:
    with blaming(file), open_dump(file) as (chunks, _):
        rest = b""
        for chunk in chunks:
            whole, newline, rest = (rest + chunk).rpartition(b"\n")
            if len(rest) > MAX_FILE:
                raise FactwatchError(f"it has a line of more than {MAX_FILE >> 20} MiB")
            yield from io.StringIO(decode(whole + newline, "it"), newline=None)
        yield from io.StringIO(decode(rest, "it"), newline=None)


def json_objects(file: Path, advice: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file, with its line's number and its keys in lower case."""
    for number, line in enumerate(_file_lines(file), 1):
        try:
            if line.strip():
                yield number, {key.strip().lower(): value for key, value in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError):
            raise FactwatchError(f"{file}, line {number}: not a JSON object; {advice}") from None


def _json_lines(file: Path) -> Documents:
    for number, row in json_objects(file, "write one object a line"):
        title = next((str(row.pop(key) or "") for key in _TITLE_KEYS if key in row), "")
        others = [value for value in row.values() if isinstance(value, str) and " " in value]
        if "text" not in row and not others:
            raise FactwatchError(f'{file}, line {number}: the object has no "text"')
        for text in [row["text"] or ""] if "text" in row else dict.fromkeys(others):
            yield title, "\n".join(paragraphs(str(text).splitlines()))


def passages(file: Path) -> Iterator[Passage]:
    """Each sentence of the file, with its page's title. Raises FactwatchError if it cannot be read."""
    with blaming(file), open_dump(file) as (chunks, _):
        first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    if _DUMP.match(first):
        documents = _dump(file)
    elif _JSON.match(first) or file.suffix.lower() in (".json", ".jsonl"):
        documents = _json_lines(file)
    else:
        # A saved copy of an article is known by its file's name.
        documents = ((file.stem, paragraph) for paragraph in paragraphs(_file_lines(file)))
    for title, text in documents:
        yield from (Passage(title, sentence) for sentence in plain_sentences(text))

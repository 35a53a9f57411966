"""The entities in a file of Wikibase's JSON: a dump, JSON Lines, or a saved reply of the API.

A dump has an entity on each line. Whether one is wanted is told from its bytes, without parsing it.
"""

import json
import re
from collections.abc import Callable, Container, Iterator
from itertools import chain
from typing import Any

from .decompress import Chunks, DumpError, as_utf8

MAX_LINE = 64 << 20  # bytes; Wikidata's largest items have about 5 MiB

Wanted = Callable[[bytes], bool]  # given an entity's line; it may err towards True

_PADDING = b" \t\r,[]"  # around an entity on its line
_TITLE = re.compile(rb'"title"\s*:\s*("(?:[^"\\]++|\\.)*+")')
_OWN_ID = re.compile(rb'[^{]*+\{[^{]*?"id"\s*:\s*"([^"]*)"')


def linking_to(wiki: str, titles: Container[str]) -> Wanted:
    """A filter for the items whose sitelink to a wiki has one of the titles."""
    key = json.dumps(wiki).encode()

    def wanted(line: bytes) -> bool:
        # Sitelinks come last, so most of the line is never looked at.
        start = line.rfind(b'"sitelinks"')
        if start < 0 or (link := line.find(key, start)) < 0 or not (title := _TITLE.search(line, link)):
            return False
        return (json.loads(title[1]) if b"\\" in title[1] else title[1][1:-1].decode()) in titles

    return wanted


def with_id(ids: Container[str]) -> Wanted:
    """A filter for the entities with one of the ids."""
    return lambda line: not (found := _OWN_ID.match(line)) or found[1].decode() in ids


def _lines(chunks: Chunks) -> Iterator[bytes]:
    """The last one comes even if it is empty."""
    rest = b""
    for chunk in chunks:
        start = 0
        while (end := chunk.find(b"\n", start)) >= 0:
            yield rest + chunk[start:end]
            rest, start = b"", end + 1
        rest += chunk[start:]
        if len(rest) > MAX_LINE:
            raise DumpError(f"a line is longer than {MAX_LINE >> 20} MiB; write one entity on each line")
    yield rest


def _is_entity(line: bytes) -> bool:
    try:
        data = json.loads(line.strip(_PADDING))
    except ValueError:
        return False
    return isinstance(data, dict) and "id" in data


def _document(lines: Iterator[bytes]) -> Iterator[dict[str, Any]]:
    """An entity, a list or a reply, laid out in any way."""
    text = bytearray()
    for line in lines:
        text += line + b"\n"
        if len(text) > MAX_LINE:
            raise DumpError(f"a file of over {MAX_LINE >> 20} MiB must have one entity on each line")
    data = json.loads(text)
    if isinstance(data, dict):
        data = data.get("entities", [data])
    entities = list(data.values()) if isinstance(data, dict) else data
    if not all(isinstance(entity, dict) and ("id" in entity or "missing" in entity) for entity in entities):
        raise DumpError("this JSON holds no entities of Wikidata")
    yield from (entity for entity in entities if "missing" not in entity)


def entities(chunks: Chunks, wanted: Wanted) -> Iterator[dict[str, Any]]:
    """The wanted entities, and perhaps others. Raises DumpError for a file that is not whole JSON."""
    lines = _lines(as_utf8(chunks))
    opening = []
    for line in lines:
        opening.append(line)
        if line.strip(_PADDING):
            break
    number, last = 0, opening[-1]
    if not (start := b"".join(opening).lstrip()):
        raise DumpError("the file is empty")
    if not start.startswith((b"[", b"{")):
        raise DumpError("this is not Wikidata's JSON")
    try:
        if not _is_entity(last):
            yield from _document(chain(opening, lines))
            return
        for number, line in enumerate(chain(opening, lines), 1):  # noqa: B007 - the error names it
            if b"{" in line:
                last = line
                if wanted(line):
                    yield json.loads(line.strip(_PADDING))
    except (ValueError, RecursionError) as error:
        where = f"in line {number:,}" if number else f"({error})"
        raise DumpError(f"the JSON is cut short or corrupt {where}") from error
    if not _is_entity(last):
        raise DumpError("the JSON is cut short")

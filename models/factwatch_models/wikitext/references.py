"""The references in some wikitext."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .scanner import opaque_spans

_NAME = re.compile(r"""<ref\b[^<>]*?\bname\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+?)(?=\s|/?>))""", re.I)


class Reference(NamedTuple):
    """One <ref> tag."""

    name: str  # "" if it has none
    content: str  # "" for a reuse: <ref name="a" />
    start: int
    end: int


def references_in(wikitext: str, offset: int = 0) -> Iterator[Reference]:
    """Each reference in order, also those in a <references> list. `offset` is added to their places."""
    for start, end, tag in opaque_spans(wikitext):
        inner = wikitext.find(">", start) + 1
        if tag == "references":
            yield from references_in(wikitext[inner:end], offset + inner)
        elif tag == "ref":
            name = "".join(match.groups("")).strip() if (match := _NAME.match(wikitext, start)) else ""
            content = wikitext[inner:end].rpartition("</")[0].strip()
            yield Reference(name, content, offset + start, offset + end)

"""Reads a text, HTML or wikitext file as an article."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import lxml.html
from lxml import etree

from factwatch_models.corrections.words import FUNCTION_WORDS
from factwatch_models.languages import ENGLISH
from factwatch_models.wikitext import sentences
from factwatch_models.wikitext.scanner import without

from ...errors import FactwatchError

MAX_FILE = 16 << 20  # bytes

_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body|p|h1|article)\b", re.I | re.S
)
_BLOCKS = ("p", "div", "blockquote", "section", "article", "pre", "caption", "figcaption")
_ITEMS = ("li", "dd", "dt", "td", "th")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNREAD = "//script | //style | //head | //template | //noscript | //del | //s | //sup[a]"
_OWN_LINE = re.compile(r"[|!{}=]|#+ |\[\[\w+:")
_ITEM = re.compile(r"(?:[*#:;]+|[-•>] |\d{1,2}[.)] )\s*")
_BOLD = re.compile(r"'''([^'\n]{2,100})'''")


class Document(NamedTuple):
    """A file that is to be checked."""

    title: str  # "" if the text gives none
    text: str  # as wikitext, with one line for each paragraph
    source: str = ""  # as it was typed, unless it is HTML


def decode(data: bytes, name: str) -> str:
    """The bytes as text with LF line ends. Raises FactwatchError, with the name, unless they are UTF-8."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        text = "\x00"
    if "\x00" in text:
        raise FactwatchError(f"{name} is not UTF-8 text; save it as UTF-8")
    return text


def _is_wrapped(line: str, following: str, width: int) -> bool:
    """Whether a paragraph goes on in the following line. A heading, or a line of a list, does not."""
    if _OWN_LINE.match(line) or _OWN_LINE.match(following) or _ITEM.match(following):
        return False
    if not following[0].isupper() or line.endswith((",", ".")) or line.split()[-1] in FUNCTION_WORDS:
        return True
    return len(line) + 1 + len(following.split()[0]) > width


def paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """Lines as typed, to one line for each paragraph, or for each sentence of a very long one."""
    for filled, group in groupby((" ".join(line.split()) for line in lines), bool):
        block = list(group) if filled else []
        # Without any full stop, the lines are a list and the longest says nothing of a margin.
        width = max(map(len, block), default=0) if any("." in line for line in block) else sentences.MAX_LINE
        joined: list[list[str]] = []
        for previous, line in zip(["", *block], block, strict=False):
            if previous and _is_wrapped(previous, line, width):
                joined[-1].append(line)
            else:
                joined.append([line[bullet.end() :] if (bullet := _ITEM.match(line)) else line])
        for paragraph in map(" ".join, joined):
            if len(paragraph) < sentences.MAX_LINE:
                yield paragraph
            else:
                yield from (sentence.strip() for sentence in sentences.segments(paragraph, ENGLISH))


def _from_html(source: str) -> Document:
    try:
        root = lxml.html.document_fromstring(source.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:  # it has no element
        return Document("", "")
    title = root.xpath("string((//h1)[1])") or root.xpath("string(//title)")
    for element in root.xpath(_UNREAD):
        element.drop_tree()
    for element in root.iter("br", *_BLOCKS, *_ITEMS, *_HEADINGS):
        gap = " " if element.tag == "br" else "\u2029"
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    blocks = html.escape(root.text_content(), quote=False).split("\u2029")
    text = "\n".join(line for block in blocks for line in paragraphs([block]))
    return Document(title=re.split(r" [-–—|] ", " ".join(title.split()))[0], text=text)


def read_document(data: bytes, name: str) -> Document:
    """The document in a file's bytes. Raises FactwatchError if it is too large or no text."""
    if len(data) > MAX_FILE:
        raise FactwatchError(f"{name} is larger than {MAX_FILE >> 20} MiB; split it")
    text = decode(data, name)
    if Path(name).suffix.lower() in (".html", ".htm", ".xhtml") or _HTML.match(text):
        return _from_html(text)
    bold = _BOLD.search(text)
    lines = without(text, "", "ref").splitlines()
    return Document(title=bold[1] if bold else "", text="\n".join(paragraphs(lines)), source=text)

"""Wikitext as a reader sees it."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from ..languages import Language, on_every_wiki
from .formats import Formats
from .scanner import MAX_DEPTH, without
from .templates import read_template
from .titles import page_name, tidy_title

# Stands for a template whose output we cannot know, such as one that asks Wikidata.
UNKNOWN = "\ufffc"

_NOT_TEXT = ("", "ref", "references", "gallery", "imagemap", "timeline", "mapframe", "maplink")
LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
MEDIA = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gav]|webm|pdf|xcf|mp3|wav|flac|mid)\s*$", re.I)
_OTHER_LANGUAGE = re.compile(r"[a-z]{2}:\S")
_EXTERNAL = re.compile(r"\[(?:https?:)?//[^\s\[\]]++ *+([^\[\]]*)\]")
_UNSEEN = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
# Each alternative begins with a fixed character, so that a search skips to one.
_BREAK = re.compile(r"<[/\\]?(?i:br|li|p|hr|div)\b[^<>]*>|\n(?: ?(?:\*+|#+(?![\dA-Fa-f]+\b)))?")
_ENTITY = re.compile(r"&#?\w{1,31};")  # MediaWiki too needs the semicolon
_MARKS = re.compile("|".join(["</?[a-zA-Z][^<>]*>", "''+", *_UNSEEN]))
INVISIBLE = re.compile(
    r"<(span|div)\b[^<>]{0,200}?(?:display: ?none|sortkey)[^<>]{0,200}>.{0,500}?</\1>", re.I | re.S
)
_RAISED = re.compile(r"<sup\b[^<>]{0,200}>(.{0,200}?)</sup>", re.I)
_POWER_OF_TEN = re.compile(r"(?:[×x·]|&times;)(?: |&nbsp;)?10$")
_UNIT_OF_LENGTH = re.compile(r"(?:(?<![^\W\d])[kcmкс]?[mм]|\b(?:mi|ft|in|yd))$")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ème|[ºª]")

_COMMON = Formats(Language())


class Plain(NamedTuple):
    """What readers see of some wikitext."""

    text: str  # list items are on their own lines
    written_links: tuple[tuple[str, str], ...] = ()  # label and target, in wikitext
    unknown: tuple[str, ...] = ()  # the wikitext of each template that shows as UNKNOWN
    tagged: bool = False  # whether a template marks it as outdated

    @property
    def links(self) -> tuple[tuple[str, str], ...]:
        """The label and target of each link. Of prose, they are seldom asked for."""
        return tuple([_link(*written) for written in self.written_links])


def _expanded(text: str, formats: Formats, unknown: list[str], depth: int = 0) -> tuple[str, bool]:
    """The text with what its templates show, and whether one marks it as outdated. Adds to `unknown`."""
    parts: list[str] = []
    position, tagged = 0, False
    while (start := text.find("{{", position)) >= 0:
        template = read_template(text, start) if depth < MAX_DEPTH else None
        how = formats.find(template.name) if template else None
        shown = formats.shown(template, how) if template and how else None
        end = template.end if template else len(text)
        if shown is None:
            unknown.append(text[start:end])
        inner, inner_tagged = _expanded(UNKNOWN if shown is None else shown, formats, unknown, depth + 1)
        tagged |= inner_tagged or bool(how and how.tags)
        parts += text[position:start], inner
        position = end
    return "".join(parts) + text[position:], tagged


def _raised(match: re.Match[str]) -> str:
    """An exponent or an ordinal's ending is part of the text; other raised text is a note's mark."""
    before, raised = match.string[max(0, match.start() - 20) : match.start()], match[1].strip()
    if _POWER_OF_TEN.search(before):
        return f"^{raised}"
    if raised in ("2", "3") and _UNIT_OF_LENGTH.search(before):
        return "²" if raised == "2" else "³"
    return raised if before[-1:].isdigit() and _ORDINAL_ENDING.fullmatch(raised) else ""


def _shows_nothing(target: str, language: Language) -> bool:
    """For a link to a picture, a category or the same page in another language."""
    is_category = target.partition(":")[0].strip().lower() in on_every_wiki("category_namespaces", language)
    return is_category or bool(MEDIA.search(target) or _OTHER_LANGUAGE.match(target))


def _unescape(text: str) -> str:
    """Entity by entity, since Python refuses to read a number of thousands of digits."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def link_target(raw: str) -> str:
    """The page that a link leads to, with its section."""
    page, mark, section = raw.partition("#")
    return page_name(page) + (mark and mark + tidy_title(section))


@lru_cache(maxsize=16_384)
def _link(label: str, target: str) -> tuple[str, str]:
    return _MARKS.sub("", label).strip(), link_target(target)


def read(wikitext: str, formats: Formats = _COMMON) -> Plain:
    """The text without markup, references and pictures, and its links."""
    links = []

    def label(link: re.Match[str]) -> str:
        target, shown = link.groups()
        if ":" in target and _shows_nothing(target, formats.language):
            return ""
        links.append((shown := shown or target.lstrip(":"), target))
        return shown

    # Each step is skipped where it cannot match: this runs on every reworded sentence of a dump.
    text = without(wikitext, *_NOT_TEXT) if "<" in wikitext else wikitext
    unknown: list[str] = []
    text, tagged = _expanded(text, formats, unknown) if "{{" in text else (text, False)
    if "</" in text:
        text = _RAISED.sub(_raised, INVISIBLE.sub("", text))
    for _ in range(2):  # a picture's caption may hold links
        if "[[" in text:
            text = LINK.sub(label, text)
    if "//" in text:
        text = _EXTERNAL.sub(r"\1", text)
    if "<" in text or text.startswith(("*", "#")) or "\n" in text:
        text = _BREAK.sub("\n", "\n" + text)
    if "<" in text or "''" in text or not text.isprintable():
        text = _MARKS.sub("", text)
    lines = (" ".join(line.split()) for line in _unescape(text).split("\n"))
    return Plain("\n".join(filter(None, lines)), tuple(links), tuple(unknown), tagged)


def plain(wikitext: str, formats: Formats = _COMMON) -> str:
    """A value on one line, to show to people. What cannot be read stays as it was written."""
    text = read(wikitext, formats).text
    if not text or UNKNOWN in text:
        return " ".join(without(wikitext, *_NOT_TEXT).split())
    return text.replace(",\n", "\n").replace("\n(", " (").replace("\n", ", ")

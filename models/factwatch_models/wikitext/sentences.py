"""The sentences of a paragraph of wikitext."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import sentencex

from ..languages import Language
from .formats import Formats
from .scanner import BLANK, blanked, opaque_spans

MAX_LINE = 20_000  # characters; a longer "paragraph" is data or vandalism

_PROSE_LINE = re.compile(r"(?![ |!{}=]|\[\[[^\[\]|:]{1,30}:|__|#REDIRECT)|\{\{[^{}]*\}\}.{20}")
_ORDINAL = re.compile(r"(?:\s|\.[-–—−])\d\d?\. \Z")  # "im 21. Jahrhundert", "im 17.–18. Jahrhundert"
_IN_RANGE = re.compile(r"\d(?:\.\.[-+−]?|\. ?[-–—−] ?)\d")  # "20..21", "17.–18."
_BULLETS = "*#:; "
_TEMPLATE = re.compile(r"\{\{([^{}|]+)[^{}]*\}\}")
_ITALICS = re.compile("''+")
_DOTTED_LINK = re.compile(r"\[\[[^\[\].!?]*+[.!?][^\[\]]++\]\]")  # no sentence ends inside one
_POSSESSIVE = re.compile(r"(?<=[\]}.!])'(?=s\b)")  # "[[Ann]]'s"
_NO_STOPS = str.maketrans(".!?", "xxx")
_formats = cache(Formats)


class Split(NamedTuple):
    """A sentence of a paragraph."""

    wikitext: str  # without comments and references
    references: tuple[str, ...]
    start: int  # this and `end` are offsets in the paragraph, and take in its references
    end: int


def is_prose(line: str) -> bool:
    """False for tables, templates, headings, pictures and categories."""
    return 10 < len(line) < MAX_LINE and bool(_PROSE_LINE.match(line))


def _goes_on(before: str, segment: str, language: Language) -> bool:
    """Whether the stop between them is that of a name, an ordinal, a range or an abbreviation."""
    first = segment.lstrip()[:1]
    if first in (",", ";") or (first.isascii() and first.islower() and before.rstrip().endswith(("!", "?"))):
        return True
    if language.is_english or not language.code:
        return False
    # sentencex lacks most languages' abbreviations. A Georgian letter is small, but has no title case.
    if first.islower() and first.title() != first and before.rstrip().endswith("."):
        return True
    end = before[-6:]
    if any(found.start() < len(end) < found.end() for found in _IN_RANGE.finditer(end + segment[:4])):
        return True
    return bool(language.layers[-2].get("dotted_ordinals") and _ORDINAL.search(end))


def segments(text: str, language: Language) -> list[str]:
    """Plain text in sentences, by the rules of its language. They add up to the text."""
    found: list[str] = []
    for segment in sentencex.segment(language.base_code or "en", text):
        if found and _goes_on(found[-1], segment, language):
            segment = found.pop() + segment
        found.append(segment)
    return found


def _is_mark(template: re.Match[str], language: Language) -> bool:
    """Whether it tags or cites for the words before it."""
    how = _formats(language).find(template[1].strip())
    return bool(how and (how.tags or how.is_note))


def _to_segment(text: str, language: Language) -> str:
    """The text at the same length, with spaces for notes, so that they stay with the sentence before.

    Apostrophes in italics or after markup would be taken for quotation marks, inside which no sentence ends.
    """
    text = _DOTTED_LINK.sub(lambda link: link[0].translate(_NO_STOPS), text.replace(BLANK, " "))
    if "{{" in text:
        text = _TEMPLATE.sub(lambda call: " " * len(call[0]) if _is_mark(call, language) else call[0], text)
    if "'s" in text:
        text = _POSSESSIVE.sub("x", text)
    return _ITALICS.sub(_without_italics, text) if "''" in text else text


def _without_italics(marks: re.Match[str]) -> str:
    is_opening = marks.string[marks.start() - 1 : marks.start()] in " (["
    return ("X" if is_opening else " ") * len(marks[0])


def _starts(text: str, language: Language) -> list[int]:
    """Where each sentence's first character is. The space before it belongs to the one before."""
    starts, position = [], 0
    for segment in filter(None, map(str.strip, segments(text, language))):
        starts.append(max(text.find(segment, position), position))
        position = starts[-1] + len(segment)
    return starts


def split(paragraph: str, language: Language) -> list[Split]:
    """The sentences of a paragraph or of a list's item."""
    # In a lone line, a reference that runs over several leaves only its opening.
    visible = blanked(paragraph, "", "ref").partition("<ref")[0]
    first, found = len(paragraph) - len(paragraph.lstrip(_BULLETS)), []
    later = _starts(_to_segment(visible[first:], language), language)[1:]
    for start, end in pairwise([first, *(first + start for start in later), len(visible)]):
        written, shown = paragraph[start:end], visible[start:end]
        if bare := shown.replace(BLANK, "").strip():
            notes = opaque_spans(written) if BLANK in shown else ()
            references = tuple(written[opens:closes] for opens, closes, tag in notes if tag == "ref")
            found.append(Split(bare, references, end - len(written.lstrip()), start + len(written.rstrip())))
    return found

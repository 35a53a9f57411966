"""The sentences of a paragraph of wikitext."""

import re
from typing import NamedTuple

import sentencex

from ..languages import Language
from .scanner import opaque_spans

MAX_LINE = 20_000  # characters; a longer "paragraph" is data or vandalism

_PROSE_LINE = re.compile(r"(?![ |!{}=]|\[\[[^\[\]|:]{1,30}:|__|#REDIRECT)|\{\{[^{}]*\}\}.{20}")
_ORDINAL = re.compile(r"\s\d\d?\. \Z")  # "im 21. Jahrhundert"
_BULLETS = "*#:; "
# Stands for a comment or a reference. sentencex keeps a bracketed number with the sentence before it.
_NOTE = re.compile(r"\[(9\d{4})\]")


class Split(NamedTuple):
    """A sentence of a paragraph."""

    wikitext: str  # without comments and references
    references: tuple[str, ...]
    start: int  # this and `end` are offsets in the paragraph, and take in its references
    end: int


def is_prose(line: str) -> bool:
    """False for tables, templates, headings, pictures and categories."""
    return 10 < len(line) < MAX_LINE and bool(_PROSE_LINE.match(line))


def segments(text: str, language: Language) -> list[str]:
    """Plain text in sentences, by the rules of its language. They add up to the text."""
    found: list[str] = []
    for segment in sentencex.segment(language.base_code or "en", text):
        if found and _ORDINAL.search(found[-1][-6:]) and language.layers[-2].get("dotted_ordinals"):
            segment = found.pop() + segment
        found.append(segment)
    return found


def split(paragraph: str, language: Language) -> list[Split]:
    """The sentences of a paragraph or of a list's item."""
    offset = position = len(paragraph) - len(paragraph.lstrip(_BULLETS))
    notes: dict[str, str] = {}
    marked = ""
    for start, end, tag in opaque_spans(paragraph) if "<" in paragraph else ():
        if tag in ("", "ref"):
            notes[number := str(90_000 + len(notes))] = paragraph[start:end]
            marked += f"{paragraph[position:start]}[{number}]"
            position = end
    found = []
    # In a lone line, a reference that runs over several leaves only its opening.
    for segment in segments(marked + paragraph[position:].partition("<ref")[0], language):
        own = [notes.get(number, f"[{number}]") for number in _NOTE.findall(segment)] if notes else []
        bare = _NOTE.sub("", segment) if own else segment
        start, offset = offset, offset + len(bare) + sum(map(len, own))
        references = tuple(note for note in own if note[1] in "rR")
        leading, trailing = len(segment) - len(segment.lstrip()), len(segment) - len(segment.rstrip())
        if bare.strip():
            found.append(Split(bare.strip(), references, start + leading, offset - trailing))
    return found

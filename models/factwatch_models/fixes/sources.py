"""The notes behind a value: which of them cite a source, and which go when the value does."""

import re
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from ..wikitext.data import table
from ..wikitext.layout import calls
from ..wikitext.references import is_among, outermost
from ..wikitext.values import ValueReader
from .markup import notes, replaced

_BREAK = re.compile(r"<br[^<>]*>(?!\s*\()|\n", re.I)


class Note(NamedTuple):
    """A footnote, a link without a label, or a tag such as {{citation needed}}."""

    start: int
    end: int
    is_source: bool = False
    is_lasting: bool = False  # it explains the measure, and names no figure or date


def notes_in(wikitext: str, reader: ValueReader) -> list[Note]:
    """Each note once, in order."""
    found = [
        Note(note.start, note.end, not note.group, bool(note.group) and not re.search(r"\d", note.content))
        for note in outermost(wikitext)
    ]
    found += (
        Note(*span, is_source="//" in wikitext[slice(*span)]) for span in notes(wikitext, reader.formats)
    )
    apart: list[Note] = []
    for note in sorted(found, key=lambda note: note.start):
        if not apart or apart[-1].end <= note.start:
            apart.append(note)
    return apart


def sources_in(wikitext: str, reader: ValueReader) -> list[str]:
    """The wikitext of each note that cites a source."""
    return [wikitext[note.start : note.end] for note in notes_in(wikitext, reader) if note.is_source]


def has_mark(wikitext: str) -> bool:
    """Whether it points to a footnote that is written by hand, where no fix can follow."""
    marks = table("citations")["footnotes"]["marks"]
    return any(is_among(call.name, marks) for call in calls(wikitext))


def without_notes(old: str, new: str, reader: ValueReader) -> tuple[str, int]:
    """A field's new wikitext without the notes on what changed, and where a reference belongs in it."""
    found, value = notes_in(new, reader), reader.read(new)
    start, end = 0, len(new)
    if len(value.figures) > 1:  # the notes on the other lines stay
        changed = Prefix.similarity(old, new)
        breaks = [match.start() for match in _BREAK.finditer(new)]
        breaks = [at for at in breaks if not any(note.start <= at < note.end for note in found)]
        start = max((at for at in breaks if at < changed), default=0)
        end = min((at for at in breaks if at > changed), default=len(new))
    places = [
        (len(new[: note.start].rstrip(" ")), note.end)
        for note in found
        if start <= note.start < end and not (note.is_lasting and (value.quantity or not value.words))
    ]
    at = places[-1][0] - sum(last - first for first, last in places[:-1]) if places else end
    for place in reversed(places):
        new = replaced(new, place, "")
    return new, at

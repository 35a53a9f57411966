"""Places in an article, named by fingerprints, so that a public page can point at words without showing them.

A passage is a line, or about a sentence of one. An anchor is the fingerprints of a run of passages that the
article has once. script/anchors.js must cut and fingerprint a text exactly as this does.
"""

import re
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, pairwise

from factwatch_models.document import Article, Category, Sentence
from factwatch_models.records import Excerpt, PlaceKind
from factwatch_models.wikitext.scanner import opaque_spans, without

_INERT = r"<!--.*?(?:-->|\Z)|<(nowiki|pre)>.*?(?:</\1>|\Z)"
_PASSAGE_END = re.compile(rf"{_INERT}|(\n|[.>] (?=[^ \n]))", re.S)
_ENDS_FIELD = re.compile(r" *[|}]")
_BETWEEN_NAMES = re.compile(r"[=|<>{}]| (?:group|follow|extends|details|dir) *=")
_NOT_OF_A_NAME = re.compile(r"""[ \t\n"'/_]""")
_BEFORE_NAME = re.compile(r"\b(?:name|n)\s*\Z", re.I)
_VALUE_END = re.compile(r"\s*[|}]")
_MARGINS = 0, 1, 2, 4, 8, 16  # neighbours that are taken in, until a run of passages is the only such one
_MAX_ALIKE = 8  # places that may be the one field


def fingerprint(text: str) -> int:
    """The text's CRC-32: enough to tell a changed value, and too little to recover a hidden one from."""
    return zlib.crc32(text.encode())


def split(wikitext: str) -> list[str]:
    """The passages of the text as an edit form holds it. No comment is cut, so none hides a passage."""
    text = wikitext + "\n"
    ends = [match.end() for match in _PASSAGE_END.finditer(text) if match[2]]
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)])]


def _arguments(wikitext: str) -> list[str]:
    return _BETWEEN_NAMES.split(re.sub(_INERT, "", wikitext, flags=re.S))


def bare_name(written: str) -> str:
    """A reference's or a field's name, without what differs between ways to write it."""
    return _NOT_OF_A_NAME.sub("", written)


def mentions(wikitext: str) -> dict[str, str]:
    """All that a tag or template may mean as a name: by `bare_name`, each mention as it is written.

    So a reference is followed through any template, known or not, and the same word in prose does not count.
    """
    found = defaultdict(list)
    for written in _arguments(wikitext):
        found[bare_name(written)].append(written)
    return {name: "|".join(own) for name, own in found.items()}


def given_names(wikitext: str) -> set[str]:
    """The `bare_name` of all that a tag or a template is named, such as each named reference."""
    pairs = pairwise(_arguments(wikitext))
    return {bare_name(written) for before, written in pairs if _BEFORE_NAME.search(before)} - {""}


class Passages:
    """An article's passages. A range is of their numbers."""

    def __init__(self, article: Article) -> None:
        self.article, self.texts = article, split(article.wikitext)
        self._starts = [0, *accumulate(map(len, self.texts))]
        # A field that has got a further line is no longer the same.
        signed = (text + "|" * bool(_ENDS_FIELD.match(after)) for text, after in pairwise([*self.texts, ""]))
        self._fingerprints = [f"{fingerprint(text):08x}" for text in signed]
        self._whole = " ".join(self._fingerprints)

    def text(self, runs: Iterable[range]) -> str:
        """The runs' wikitext, laid end to end."""
        return "".join(passage for run in runs for passage in self.texts[run.start : run.stop])

    def anchor(self, run: range) -> str:
        """The fingerprints of a run."""
        return " ".join(self._fingerprints[run.start : run.stop])

    def _widened(self, run: range) -> range | None:
        for margin in _MARGINS:
            anchor = self.anchor(wider := range(max(run.start - margin, 0), run.stop + margin))
            if self._whole.find(anchor, self._whole.find(anchor) + 1) < 0:
                return wider
        return None

    def unique(self, runs: Iterable[range]) -> list[range] | None:
        """The runs in order, widened until each occurs once, and joined where they overlap; or None."""
        widened = [self._widened(run) for run in set(runs)]
        joined: list[range] = []
        for run in sorted(filter(None, widened), key=lambda run: run.start):
            if joined and run.start < joined[-1].stop:
                joined[-1] = range(joined[-1].start, max(joined[-1].stop, run.stop))
            else:
                joined.append(run)
        return joined if all(widened) else None

    @cached_property
    def _uncommented(self) -> tuple[str, list[int], list[int]]:
        """The text without comments, where each was, and the length of all before it."""
        comments = [(start, end) for start, end, tag in opaque_spans(self.article.wikitext) if not tag]
        shifts = [0, *accumulate(end - start for start, end in comments)]
        places = [start - shift for (start, _), shift in zip(comments, shifts, strict=False)]
        return without(self.article.wikitext, ""), places, shifts

    def _field_spans(self, name: str, value: str) -> list[tuple[int, int]]:
        text, places, shifts = self._uncommented
        named = list(re.finditer(rf"\|\s*({re.escape(name)})\s*=\s*", text))
        exact = [
            match
            for match in named
            if text.startswith(value, match.end()) and _VALUE_END.match(text, match.end() + len(value))
        ]
        # A value from which an embedded infobox was taken does not stand in the text as it is.
        found = exact or (named if value else [])
        spans = ((match.start(1), match.end() + len(value) - 1 if value else match.end(1)) for match in found)
        return [
            (first + shifts[bisect_right(places, first)], last + shifts[bisect_right(places, last)])
            for first, last in spans
        ]

    def _spans(self, excerpt: Excerpt) -> list[tuple[int, int]] | None:
        """The first and last offset of each place that may be the excerpt's."""
        place, text = excerpt
        if not place.field:
            part = self.article.find(excerpt)
            return [(part.span.start, part.span.stop - 1)] if isinstance(part, Sentence | Category) else None
        values = {text}
        if place.kind is PlaceKind.ARGUMENT:
            values = {
                value for box in self.article.boxes if text in (value := box.wikitexts.get(place.field, ""))
            }
        spans = [span for value in values for span in self._field_spans(place.field, value)]
        return spans if (spans or not text) and len(spans) <= _MAX_ALIKE else None

    def holding(self, excerpts: Iterable[Excerpt]) -> list[range] | None:
        """The `unique` runs in which the excerpts stand. None if one cannot be pinned down."""
        runs: list[range] = []
        for excerpt in excerpts:
            if (spans := self._spans(excerpt)) is None:
                return None
            starts = self._starts
            runs += (
                range(bisect_right(starts, first) - 1, bisect_right(starts, last)) for first, last in spans
            )
        return self.unique(runs)

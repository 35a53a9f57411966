"""What stands at a place of an article, with its typed value."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Protocol

from ..records import Excerpt, Place, PlaceKind, Quote, Source
from ..wikitext import plain
from ..wikitext.formats import spelled_date
from ..wikitext.templates import read_template
from ..wikitext.values import Comparison, Date, FoundDate, Value, ValueReader, compare, own_words
from ..wikitext.values.scanning import masked

if TYPE_CHECKING:
    from .article import Article

MAX_QUOTE = 200  # characters


def quote(value: Value | str, source: Source, until: int | None = None, language: str = "en") -> Quote:
    """A value, or some plain text, as the given revision holds it. `language` is the readers'."""
    text = " ".join((value if isinstance(value, str) else value.text.replace("\n", ", ")).split())
    text = text if len(text) <= MAX_QUOTE else text[: MAX_QUOTE - 1] + "…"
    return Quote(text, "" if isinstance(value, str) else own_words(value, language), source, until)


@lru_cache(maxsize=4096)
def _meaning(reader: ValueReader, text: str) -> object:
    dates = reader.dates_in(text)
    return reader.normal.words(masked(text, dates)), [found.date for found in dates]


def same_meaning(reader: ValueReader, kind: PlaceKind, old: str, new: str) -> bool:
    """Whether two texts of an `Excerpt` differ only in spelling, markup or references: "three" is "3"."""
    if kind is PlaceKind.FIELD:
        return old == new or compare(reader.read(old), reader.read(new)) is Comparison.SAME
    return _meaning(reader, old) == _meaning(reader, new)


class Part(Protocol):
    """A field, a sentence, a category or a template's argument: what evidence can be against."""

    @property
    def excerpt(self) -> Excerpt:
        """Its place, and what stands there."""

    @property
    def value(self) -> Value:
        """What it says."""

    @property
    def quote(self) -> Quote:
        """It as readers see it, with the revision that wrote it or else the newest."""

    @property
    def written_at(self) -> int:
        """When it got its meaning, at the latest."""


@dataclass(eq=False)
class _TextPart:
    """The text has no history, so any part of it may be as new as the article's last edit."""

    article: Article
    span: slice  # of the article's wikitext

    @property
    def written_at(self) -> int:
        return self.article.newest.timestamp

    @property
    def quote(self) -> Quote:
        return self.article.quote(self.excerpt.text)

    @property
    def value(self) -> Value:
        return self.article.reader.read_text(self.excerpt.text)

    @property
    def excerpt(self) -> Excerpt:
        raise NotImplementedError


@dataclass(eq=False)
class Category(_TextPart):
    """A category. Its `span` is the whole link."""

    name: str  # without the namespace

    @property
    def excerpt(self) -> Excerpt:
        """Its name."""
        return Excerpt(Place(PlaceKind.CATEGORY), self.name)


@dataclass(eq=False)
class Sentence(_TextPart):
    """A sentence of the prose. Its `span` takes in its references."""

    wikitext: str  # without comments and references
    references: tuple[str, ...]  # the wikitext of each

    @cached_property
    def _plain(self) -> plain.Plain:
        return plain.read(self.wikitext, self.article.reader.formats)

    @cached_property
    def text(self) -> str:
        """It as readers see it, on one line."""
        text = self._plain.text.replace("\n", " ")
        # Formats are spelled for the middle of a sentence.
        return text[:1].upper() + text[1:] if self.wikitext.startswith("{{") and text[:1].isascii() else text

    @cached_property
    def dates(self) -> list[FoundDate]:
        """The dates in its `text`."""
        return self.article.reader.dates_in(self.text)

    @cached_property
    def _update_requests(self) -> dict[str, Date]:
        """The wikitext of each template that sets a date for its update, with that date."""
        words, read = self.article.profile.language.time, self.article.reader.read
        if not (words and self._plain.tagged):
            return {}
        starts = words.pattern(r"\{\{\s*<update_templates>\s*\|", re.I).finditer(self.wikitext)
        calls = ((found.start(), read_template(self.wikitext, found.start())) for found in starts)
        given = {self.wikitext[start : call.end]: call.positional for start, call in calls if call}
        return {call: date for call, parts in given.items() if (date := read(spelled_date(parts[:3])).date)}

    @property
    def update_after(self) -> Date | None:
        """The first date after which an editor wants it updated."""
        return min(self._update_requests.values(), default=None)

    @cached_property
    def is_tagged(self) -> bool:
        """Whether an editor has tagged it as outdated. To set a date for its update is not that."""
        rest = self.wikitext
        for request in self._update_requests:
            rest = rest.replace(request, "")
        return (plain.read(rest, self.article.reader.formats) if self.update_after else self._plain).tagged

    @property
    def value(self) -> Value:
        """All its figures and dates, and whether it `is_tagged`."""
        return self.article.reader.read_text(self.text)._replace(tagged=self.is_tagged)

    @property
    def excerpt(self) -> Excerpt:
        """Its plain text."""
        return Excerpt(Place(PlaceKind.SENTENCE), self.text)

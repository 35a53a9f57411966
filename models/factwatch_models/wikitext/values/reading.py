"""Wikitext to a typed value."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any

from ...languages import Language
from .. import plain
from ..formats import Formats
from ..scanner import BLANK, opaque_spans
from ..words import words_of
from .figures import spelled_figures
from .lexicon import lexicon
from .lines import LineReader, Links, dated_series
from .normal_words import NormalWords
from .numerals import normalized
from .scanning import Scanner
from .types import FoundDate, FoundFigure, Kind, Value

MAX_VALUE = 5000  # characters that readers see; a longer value is a table of its own, and is not read
MAX_WIKITEXT = 50_000  # characters, with references
_CACHED_VALUES = 50_000
_CACHED_TEXTS = 512  # what one edit of a page wrote, a later one replaces
_MAX_CACHED = 500  # characters; keeps the cache to some tens of megabytes

_MARKUP = re.compile(r"[\[{<&]|''|^[*#\s]|\s\s|\s$")
_ADDRESS = re.compile(
    r"\d+ ?(?:x\d+)?px$|(?:https?:)?//|www\.|[\w.-]+\.(?:com|org|net|gov|edu)(?:\.\w\w)?(?:/\S*)?$", re.I
)
_SEPARATORS = re.compile(r"\0(?:(?:,? and |[,;/&•·] ?| [/&•·] )\0)+\.?")
# A line goes on after a label, into brackets, and from the start of a span to its end.
_NEXT_ITEM = re.compile(
    r"(?<!:)(?:(?<![-–—])|(?=\n[^\n]*(?:[–—]| - |\d{4}-\d{4}|\d-$))|(?=\n[^\d\n]*$))\n(?![(（])", re.M
)
_ASIDE = re.compile(r" ?\([^()]*\)")
_BRACKETED = re.compile(r"[(（]([^()（）]*)")


class ValueReader:
    """Reads the values of one wiki. Get one from `reader`."""

    def __init__(self, language: Language, formats: Mapping[str, Any] | None = None) -> None:
        self.language, self.lexicon = language.code, lexicon(language)
        self.formats = Formats(language, formats)
        self._cached = lru_cache(maxsize=_CACHED_VALUES)(self._read)
        self._cached_figures = lru_cache(maxsize=_CACHED_TEXTS)(self._figures_in)

    @cached_property
    def _lines(self) -> LineReader:
        return _line_reader(self.lexicon)

    @cached_property
    def normal(self) -> NormalWords:
        """Gives the words of a text as they are compared."""
        return NormalWords(self.lexicon)

    @property
    def scanner(self) -> Scanner:
        """Finds figures and dates in plain text, with the offsets of their parts."""
        return self._lines.scanner

    def read(self, wikitext: str) -> Value:
        """What a field's wikitext says. It never raises: what cannot be read is `Kind.UNREAD`."""
        return self._cached(wikitext) if len(wikitext) <= _MAX_CACHED else self._read(wikitext)

    def read_text(self, text: str) -> Value:
        """The same for plain text, such as a sentence: its `figures` and `dates` are all that it holds."""
        return self._value(text, ()) if text and len(text) <= MAX_VALUE else Value(Kind.UNREAD, text)

    def figures_in(self, text: str, words: bool = False) -> list[FoundFigure]:
        """The figures of a plain sentence, in order; with `words`, also those such as "twenty-five".

        A number that can be a year is a date, unless it has a unit. An `as_of` is only the nearest date.
        """
        return list(self._cached_figures(text[:MAX_VALUE], words))

    def _figures_in(self, text: str, words: bool) -> list[FoundFigure]:
        scan = self.scanner.scan(normalized(text))
        found = [FoundFigure(figure.start, figure.end, figure.quantity) for figure in scan.figures]
        return sorted([*found, *spelled_figures(scan.rest, self.lexicon)]) if words else found

    def dates_in(self, text: str, yearless: bool = False) -> list[FoundDate]:
        """The dates of a plain sentence, in order; with `yearless`, also "6 March", in the year 0."""
        dates = self.scanner.dates(normalized(text[:MAX_VALUE]))
        return [FoundDate(date.start, date.end, date.date) for date in dates if yearless or date.date.year]

    def remarks(self, value: Value) -> list[str]:
        """The words that may narrow what a figure is of: in brackets beside it, or beside a date alone."""
        line = next((item for item in value.items if item.quantity == value.quantity), value)
        bracketed = (
            words_of(" ".join(_BRACKETED.findall(line.text)))
            if line.quantity and not line.date
            else line.words
        )
        known = self.scanner.small_words | self.scanner.neutral_words
        return [
            word for word in line.words if word in bracketed and word not in known and not self.month_of(word)
        ]

    def month_of(self, word: str) -> int:
        """The month that a word names, in full or in short; 0 if none."""
        return self.lexicon.month_names.get(word.lower(), 0)

    def is_number_word(self, word: str) -> bool:
        """Whether a word is an English number or a scale word."""
        return word.lower() in self.lexicon.numerals and not self.month_of(word)

    def _read(self, wikitext: str) -> Value:
        if not _MARKUP.search(wikitext) and wikitext.isprintable():
            return self._shown(plain.Plain(wikitext))
        if len(wikitext) > MAX_WIKITEXT:
            return Value(Kind.UNREAD, "")
        shown = plain.read(wikitext, self.formats)
        value = self._shown(shown)
        spans = opaque_spans(wikitext) if "<" in wikitext else ()
        sources = "".join(wikitext[start:end] for start, end, tag in spans if tag == "ref")
        if sources or shown.unknown or shown.tagged:
            return value._replace(sources=sources, unknown_templates=shown.unknown, tagged=shown.tagged)
        return value

    def _shown(self, shown: plain.Plain) -> Value:
        text = shown.text
        is_address = _ADDRESS.match(text) or ("." in text and plain.MEDIA.search(text))
        if not text or len(text) > MAX_VALUE or is_address:
            return Value(Kind.UNREAD, text)
        value = self._value(text, shown.links)
        if shown.unknown and _is_filled_in(value):
            return Value(Kind.UNREAD, text, dates=value.dates)
        return value

    def _value(self, text: str, links: Links) -> Value:
        if "\n" not in text and len(links) < 2:
            return self._lines.read(text, links)
        items = [self._lines.read(line, its_links) for line, its_links in _items(text, links)]
        if len(items) == 1:
            return items[0]._replace(text=text)
        return _joined(text, items, self.scanner.small_words)


def _is_filled_in(value: Value) -> bool:
    """Whether little is left beside the templates whose output is unknown."""
    outside = words_of(_ASIDE.sub("", value.text).replace(plain.UNKNOWN, " "))
    says_something = value.quantity or value.date or value.entity or (outside and value.links)
    return len(outside) < 2 and not says_something


def _items(text: str, links: Links) -> Iterator[tuple[str, Links]]:
    """The items of a list, each with its links."""
    left = [link for link in reversed(links) if link[0]]
    for line in _NEXT_ITEM.split(text):
        line = line.replace("\n", " ")
        its_links, shape, position = [], "", 0
        while left and (start := line.find(label := " ".join(left[-1][0].split()), position)) >= 0:
            its_links.append((label, left.pop()[1]))
            shape += line[position:start] + BLANK
            position = start + len(label)
        is_row_of_links = _SEPARATORS.fullmatch(shape + line[position:])
        if is_row_of_links and not any(label.isdigit() for label, _ in its_links):
            yield from ((link[0], [link]) for link in its_links)
        else:
            yield line, its_links


def _joined(text: str, items: list[Value], small_words: frozenset[str]) -> Value:
    """Several lines as one value: a figure at several dates, a date and a place, or a list."""
    dates = tuple(chain.from_iterable(item.dates for item in items))
    # A first line of words alone may be a heading.
    has_heading = len(items) > 2 and items[0].kind is Kind.TEXT and not (items[0].figures or items[0].dates)
    first, *others = items[has_heading:]
    kind, quantity, date = Kind.LIST, None, None
    if first.kind is Kind.QUANTITY and first.quantity:
        # A figure with a label of its own, such as a market value beside the revenue, is something else.
        label = small_words.union(first.words)
        alike = [item.quantity for item in items if item.quantity and label.issuperset(item.words)]
        series = dated_series(alike)
        quantity = series or (None if has_heading else first.quantity)
        if len(others) == 1 and others[0].date and not others[0].figures and not first.as_of:
            quantity = first.quantity._replace(as_of=others[0].date)
        if quantity and (series or all(item.kind is not Kind.QUANTITY for item in others)):
            kind = Kind.QUANTITY
    elif items[0].kind is Kind.DATE and len(dates) == len(items[0].dates):
        kind, date = Kind.DATE, items[0].date
    elif all(item.kind is Kind.SPAN for item in items):
        kind = Kind.SPAN
    all_figures = tuple(chain.from_iterable(item.figures for item in items))
    spans = [item.span for item in items if item.span]
    said_as_of = (item.as_of for item in items if item.as_of and not item.quantity)
    return Value(
        kind,
        text,
        quantity=quantity,
        date=date,
        span=max(reversed(spans), key=lambda span: span.is_open, default=None),
        items=tuple(items),
        as_of=quantity.as_of if quantity else max(said_as_of, default=None),
        figures=(quantity,) if quantity and len(all_figures) == 1 else all_figures,
        dates=dates,
        links=tuple(chain.from_iterable(item.links for item in items)),
        uncertain=kind is not Kind.LIST and first.uncertain,
        words=tuple(chain.from_iterable(item.words for item in items)),
    )


_line_reader = cache(LineReader)
_shared = cache(ValueReader)


def reader(language: str | Language, formats: Mapping[str, Any] | None = None) -> ValueReader:
    """The reader for a wiki's language, which may be "" or one that CLDR lacks.

    `formats` maps further templates' names to how they read; see data/formats.toml.
    """
    language = Language(language) if isinstance(language, str) else language
    return ValueReader(language, formats) if formats else _shared(language)

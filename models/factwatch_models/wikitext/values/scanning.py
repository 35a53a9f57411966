"""The figures and dates of one line of plain text, and which date belongs to which figure."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ..scanner import BLANK
from ..words import words_of, years_in
from .dates import DateFinder, DateMatch
from .figures import FigureFinder, FigureMatch
from .lexicon import Lexicon
from .numerals import NUMERAL
from .types import Date, FoundDate, Quantity, Span

DIGIT = re.compile(r"\d")
_DATED_ASIDE = re.compile(r" ?\(([^()\0]{0,30})[\0–/-]+([^()\0]{0,30})\)")
_MAX_FIGURE = 60  # characters
_DASH = "(?:[-–—−~]|--)"


class _SpanMatch(NamedTuple):
    start: int
    end: int
    span: Span

    @property
    def is_season(self) -> bool:
        first, last = self.span
        return bool(first and last and last.year - first.year == 1 and not first.month and not last.month)


class Scan(NamedTuple):
    """All that was found in a line."""

    figures: list[FigureMatch]
    dates: list[DateMatch]
    spans: list[_SpanMatch]
    yearless: list[DateMatch]
    rest: str  # the line with its figures and dates blanked


def masked(text: str, parts: Iterable[DateMatch | FigureMatch | _SpanMatch | FoundDate]) -> str:
    """The text at the same length, with BLANK in place of these parts."""
    kept: list[str] = []
    position = 0
    for part in parts:
        kept += text[position : part.start], BLANK * (part.end - max(position, part.start))
        position = part.end
    return "".join(kept) + text[position:]


class Scanner:
    """Finds the figures, dates and spans in lines of one language."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        present = rf"{lexicon.any_of('present')}(?!\w)"
        between = rf" ?{_DASH} ?| {lexicon.any_of('until')} "
        self._between = re.compile(rf"\.?(?:{between})(?:{lexicon.any_of('about')}\.? ?)?|/", re.I)
        to_present = rf"(?:{between}|(?=[^\0-\x7f])){present}"
        self._open_end = re.compile(rf"\.?(?:{to_present}| ?{_DASH}(?= ?(?:[),;]|$)))", re.I)
        self._since = re.compile(rf"(?<!\w){lexicon.any_of('since')} \Z", re.I)
        self.present = re.compile(rf"\(?{_DASH}? ?{present}\)?", re.I)

    @cached_property
    def _dates(self) -> DateFinder:
        return DateFinder(self.lexicon)

    @cached_property
    def _figures(self) -> FigureFinder:
        return FigureFinder(self.lexicon)

    @cached_property
    def dating_words(self) -> frozenset[str]:
        """Words that go with a date, without case and accents."""
        return frozenset(words_of(" ".join(self.lexicon.dating)))

    @cached_property
    def small_words(self) -> frozenset[str]:
        """Words that are no label of a figure, without case and accents."""
        return frozenset(words_of(" ".join(self.lexicon.fillers)))

    @cached_property
    def neutral_words(self) -> frozenset[str]:
        """Remarks that leave a figure the whole of its measure, without case and accents."""
        return frozenset(words_of(" ".join(self.lexicon.listed("neutral") + self.lexicon.listed("methods"))))

    def dates(self, line: str) -> list[DateMatch]:
        """The dates of a normalized line in order, with those that lack a year."""
        found = list(self._dates.find(line))
        for index, first in enumerate(found[:-1]):  # "22 January – 18 March 1969"
            last = found[index + 1]
            is_earlier = not first.date.year and first.date[1:] < last.date[1:]
            if is_earlier and self._between.fullmatch(line, first.end, last.start):
                found[index] = first._replace(date=first.date._replace(year=last.date.year))
        return [date for date in found if not (date.is_bare and self._is_figure(line, found, date))]

    def scan(self, line: str, found: list[DateMatch] | None = None) -> Scan:
        """What a normalized line holds. `found` are its `dates`, if they are at hand."""
        found = self.dates(line) if found is None else found
        dates = [date for date in found if date.date.year]
        yearless = [date for date in found if not date.date.year]
        rest = masked(line, found) if found else line
        figures = list(self._figures.find(rest)) if DIGIT.search(rest) else []
        spans = self._spans(line, dates) if dates else []
        if figures and dates:
            figures = _dated(figures, dates, spans)
        rest = masked(rest, figures) if figures else rest
        return Scan(figures, dates, spans, yearless, masked(rest, spans) if spans else rest)

    def _is_figure(self, line: str, dates: list[DateMatch], year: DateMatch) -> bool:
        """Whether what looks like a year is an amount: "$1950", "1950 km", "1950 (2022 census)"."""
        if line.startswith(("(", " ("), year.end):
            aside = _DATED_ASIDE.match(masked(line, dates), year.end)
            if aside and BLANK in aside[0]:
                return self.dating_words.issuperset(words_of(f"{aside[1]} {aside[2]}"))
        if not self._figures.may_be_marked(line, year.start, year.end):
            return False
        figure = self.figure_at(line, year.start)
        if not figure or not figure.is_marked or figure.quantity.unit == "duration-year":
            return False
        earlier = self._figures.find(masked(line, dates)[: year.start], max(0, year.start - _MAX_FIGURE))
        if any(other.end > figure.start for other in earlier):
            return False  # the currency of "5 million USD 2019" is taken
        is_range = figure.start and figure.quantity.amount < 0  # "May –2010"
        return not is_range and line[year.end : figure.end].strip(". ") not in self.lexicon.dating

    def lone_number(self, line: str) -> Quantity | None:
        """A short cut for the commonest value: a numeral alone, which cannot hold a year."""
        match = NUMERAL.fullmatch(line)
        return self._figures.count(match[0]) if match and not years_in(line) else None

    def figure_at(self, line: str, start: int) -> FigureMatch | None:
        """The figure whose numeral starts at this offset."""
        match = NUMERAL.match(line, start)
        return self._figures.at(line, match) if match else None

    def _spans(self, line: str, dates: list[DateMatch]) -> list[_SpanMatch]:
        spans: list[_SpanMatch] = []
        for first, last in zip(dates, [*dates[1:], None], strict=True):
            # In "2019–20 – 2021–22" the seasons are the ends of one span.
            start = spans.pop() if spans and spans[-1].end == first.end else None
            begins, since = (start.start, start.span.start) if start else (first.start, first.date)
            if last and self._between.fullmatch(line, first.end, last.start):
                spans.append(_SpanMatch(begins, last.end, Span(since, last.date)))
            elif open_end := self._open_end.match(line, first.end):
                spans.append(_SpanMatch(begins, open_end.end(), Span(since)))
            elif start:
                spans.append(start)
            elif word := self._since.search(line, max(0, first.start - 12), first.start):
                spans.append(_SpanMatch(word.start(), first.end, Span(first.date)))
        return spans


def _dated(figures: list[FigureMatch], dates: list[DateMatch], spans: list[_SpanMatch]) -> list[FigureMatch]:
    """Gives each figure the date after it, or the one before it where the line begins with a date."""
    moments: dict[int, Date] = {date.start: date.date for date in dates}
    for span in spans:
        for date in dates:
            if span.start <= date.start < span.end and not (span.is_season and date.end == span.end):
                del moments[date.start]
    if not moments:
        return figures
    dates_lead = min(moments) < figures[0].start and max(moments) < figures[-1].start
    dated = []
    for figure in figures:
        before = [start for start in moments if start < figure.start][-1:]
        after = [start for start in moments if start > figure.start][:1]
        nearest = before if dates_lead else after or (before if len(moments) == 1 else [])
        as_of = moments[nearest[0]] if nearest else None
        dated.append(figure._replace(quantity=figure.quantity._replace(as_of=as_of)))
    return dated

"""What one line of a value is: a figure, a date, a span, a link or text."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from ..formats import FIRST_PLAIN_YEAR
from ..plain import UNKNOWN
from ..scanner import BLANK
from ..words import words_of
from . import units
from .dates import YEARS, DateMatch
from .figures import FigureMatch, follows_about
from .lexicon import Lexicon
from .numerals import normalized
from .scanning import DIGIT, Scan, Scanner
from .types import Date, Kind, Quantity, Span, Value, is_currency

Links = Sequence[tuple[str, str]]  # label and target

_MAX_OTHER_WORDS = 3  # beside a bare figure or a year; with more, the line is a name or a sentence
_ASIDE = re.compile(r"\([^()]*\)")
_DAY_BEFORE = re.compile(r"(?:3[01]|[12]\d|0?[1-9])\.? (?:[^\s\d()]+ ){1,3}")
_BESIDE_LINK = re.compile(r"[\W_]*\0(?:[^\W\d]{1,3})?[\W_]*")  # a few letters may trail it: [[Democrat]]s


def _outside(text: str) -> str:
    """The text at the same length with its brackets emptied, unless that leaves nothing."""
    if "(" not in text:
        return text
    emptied = text
    for _ in range(2):
        emptied = _ASIDE.sub(lambda aside: " " * len(aside[0]), emptied)
    return emptied if emptied.strip(" .") else text


def _entity(line: str, links: Links) -> str:
    """The target of the link that the line consists of, apart from brackets and punctuation."""
    if not links:
        return ""
    label, target = links[0]
    if line == label:
        return target
    rest = _outside(normalized(line.replace(label, BLANK, 1)))
    return target if _BESIDE_LINK.fullmatch(rest) and rest.count(BLANK) == 1 else ""


class LineReader:
    """Reads single lines of values, in one language."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.scanner = Scanner(lexicon)
        self._doubt = re.compile(rf"\?|(?<!\w){lexicon.any_of('doubts')}(?!\w)|(?<=\d0)'?s\b|\bOS\b", re.I)
        self._loss = re.compile(rf"(?<![a-z]){lexicon.any_of('losses')}(?![a-z])", re.I)

    @cached_property
    def _leading_words(self) -> frozenset[str]:
        listed = words_of(" ".join(self._lexicon.listed("about") + self._lexicon.listed("ranks")))
        return self.scanner.dating_words.union(listed, UNKNOWN)

    def read(self, shown: str, links: Links) -> Value:
        """The value that a line of plain text and its links make."""
        entity = _entity(shown, links)
        targets = tuple(target for _, target in links) if links else ()
        line = normalized(shown)
        if not DIGIT.search(line):
            if self.scanner.present.fullmatch(line):
                return Value(Kind.SPAN, shown, span=Span(None), links=targets)
            kind = Kind.ENTITY if entity else Kind.TEXT
            return Value(kind, shown, entity=entity, links=targets, words=tuple(words_of(line)))
        if not links and (number := self.scanner.lone_number(line)):
            return Value(Kind.QUANTITY, shown, number, figures=(number,))
        found = self.scanner.dates(line)
        if found and found[0][:2] == (0, len(line)) and all(found[0].date[:2]):  # a date alone
            return Value(Kind.DATE, shown, date=found[0].date, dates=(found[0].date,), links=targets)
        scan = self._with_unknown_month(line, self.scanner.scan(line, found))
        scan = self._with_linked_currency(line, scan, links) if links and scan.figures else scan
        outside = _outside(scan.rest)
        figures = [figure for figure in scan.figures if outside[figure.start] == BLANK]
        dates = [date for date in scan.dates if outside[date.start] == BLANK]
        others = [word for word in words_of(outside) if word not in self.scanner.dating_words]
        span = scan.spans[-1] if scan.spans else None
        kind, quantity, date = Kind.TEXT, None, None
        if entity and others:
            kind = Kind.ENTITY
        elif figures and (quantity := self._main_figure(outside, figures, dates, others)):
            kind, date = Kind.QUANTITY, self._as_early_year(line, quantity, links)
            if quantity.is_money and quantity.amount > 0 and self._loss.search(scan.rest):
                quantity = units.scaled(quantity, -1, quantity.unit)
        elif span and outside[span.start] == BLANK and not figures and len(others) <= _MAX_OTHER_WORDS:
            kind, date = Kind.SPAN, span.span.end if span.is_season and len(dates) == 2 else None
        elif dates and self._is_date(outside, figures, dates, others):
            kind, date = Kind.DATE, dates[0].date
            if len(scan.dates) == 1 and (quantity := self._year_as_figure(line, dates[0])):
                kind = Kind.QUANTITY if date.year < FIRST_PLAIN_YEAR and not links else kind
        words = words_of(scan.rest) + [f"{day.date.month}-{day.date.day}" for day in scan.yearless]
        said_as_of = (found.date for found in scan.dates if line[: found.start].lower().endswith("as of "))
        return Value(
            kind,
            shown,
            quantity=quantity,
            date=date,
            span=span.span if span else None,
            entity=entity if kind is Kind.ENTITY else "",
            as_of=quantity.as_of if quantity else next(said_as_of, None),
            figures=tuple(figure.quantity for figure in scan.figures),
            dates=tuple(found.date for found in scan.dates),
            links=targets,
            uncertain=self._is_uncertain(line, kind, quantity, dates),
            words=tuple(words),
            date_readings=dates[0].readings if kind is Kind.DATE else (),
        )

    def _with_linked_currency(self, line: str, scan: Scan, links: Links) -> Scan:
        """A sign that several currencies share means the one that it links to: [[Canadian dollar|$]]."""
        figures, known = scan.figures, self._lexicon.units
        for label, target in links:
            if is_currency(shown := known.get(label) or "") and is_currency(meant := known.get(target) or ""):
                figures = [
                    figure._replace(quantity=figure.quantity._replace(unit=meant))
                    if figure.quantity.unit == shown and label in line[figure.start : figure.end]
                    else figure
                    for figure in figures
                ]
        return scan._replace(figures=figures)

    def _with_unknown_month(self, line: str, scan: Scan) -> Scan:
        """In "28 xyz 1937" the number is a day, and no figure. It stays among the words."""
        if self._lexicon.is_english or not (scan.figures and scan.dates and scan.dates[0].is_bare):
            return scan
        day = scan.figures[0]
        if day.is_marked or not _DAY_BEFORE.fullmatch(line, day.start, scan.dates[0].start):
            return scan
        if self.scanner.dating_words.issuperset(words_of(line[day.end : scan.dates[0].start])):
            return scan
        rest = scan.rest[: day.start] + line[day.start : day.end] + scan.rest[day.end :]
        dates = [scan.dates[0]._replace(is_bare=False), *scan.dates[1:]]
        return scan._replace(figures=scan.figures[1:], dates=dates, rest=rest)

    def _main_figure(
        self, outside: str, figures: list[FigureMatch], dates: list[DateMatch], others: list[str]
    ) -> Quantity | None:
        """The figure that the line is about: it comes first, or after a label, and is not one of a row."""
        first = figures[0]
        if not self._leads(outside, first.start):
            return None
        if dates and dates[0].start < first.start and units.measures(first.quantity.unit) == "duration":
            return None  # a date, and how long ago it was
        if len(figures) == 2 and figures[1].quantity.is_money and not first.is_marked:
            counted = first.quantity.unit
            if others == [counted] and outside[first.end : figures[1].start].lower() == f" {counted}, ":
                return figures[1].quantity  # "2 divisions, $349 million": the sum has no label of its own
        if len(figures) > 1:
            row = [first.quantity]
            for before, figure in pairwise(figures):
                if not self.scanner.small_words.issuperset(words_of(outside[before.end : figure.start])):
                    break  # it has a label of its own
                row.append(figure.quantity)
            if series := dated_series(row):
                return series
            if self._is_row(first, figures[1], outside[first.end : figures[1].start]):
                return None
        quantity = first.quantity
        is_plain = first.is_marked or quantity.as_of or quantity.amount >= 1000
        has_known_unit = not quantity.unit or quantity.is_money or units.measures(quantity.unit)
        return quantity if len(others) <= _MAX_OTHER_WORDS or (is_plain and has_known_unit) else None

    def _leads(self, line: str, start: int) -> bool:
        """Whether only a label, or words such as "about", stand before this offset."""
        return self._leading_words.issuperset(words_of(line[:start].rpartition(":")[2]))

    def _is_row(self, first: FigureMatch, second: FigureMatch, between: str) -> bool:
        """Whether two figures belong together, as in a range, a score or a telephone number."""
        if first.is_marked and second.is_marked and first.quantity.unit != second.quantity.unit:
            return False  # the same in another unit
        words = words_of(between)
        if between.startswith(", ") or (words and words[0] not in self._lexicon.listed("until")):
            is_remark = between.startswith(", ") or not self._lexicon.fillers.issuperset(words)
            return not (first.quantity.is_money or (words and is_remark))
        return True

    def _year_as_figure(self, line: str, year: DateMatch) -> Quantity | None:
        if not year.is_bare or year.date.year < 0 or not self._leads(line, year.start):
            return None
        figure = self.scanner.figure_at(line, year.start)
        is_dated = self.scanner.dating_words.intersection(words_of(line))
        return figure.quantity if figure and not (figure.is_marked or is_dated) else None

    @staticmethod
    def _as_early_year(line: str, quantity: Quantity, links: Links) -> Date | None:
        """The year that "c. 873" or "[[873]]" may be."""
        is_year = quantity.approximate or any(target == line for _, target in links)
        if is_year and not quantity.unit and not quantity.as_of and quantity.amount in range(1, YEARS.start):
            return Date(int(quantity.amount))
        return None

    def _is_date(
        self, outside: str, figures: list[FigureMatch], dates: list[DateMatch], others: list[str]
    ) -> bool:
        if any(units.measures(figure.quantity.unit) != "duration" for figure in figures):
            return False
        if len(dates) > 1 and not self._doubt.search(outside, dates[0].end, dates[1].start):
            return False
        is_first = not words_of(outside[: dates[0].start])
        return len(others) <= _MAX_OTHER_WORDS or (is_first and not dates[0].is_bare)

    def _is_uncertain(self, line: str, kind: Kind, quantity: Quantity | None, dates: list[DateMatch]) -> bool:
        if quantity and (quantity.approximate or kind is Kind.QUANTITY):
            return quantity.approximate or "?" in line
        if kind not in (Kind.DATE, Kind.SPAN):
            return False
        is_about = (follows_about(self._lexicon, line, date.start) for date in dates)
        return bool(self._doubt.search(line)) or any(is_about)


def dated_series(figures: Sequence[Quantity]) -> Quantity | None:
    """The latest figure, if these give the first one at several dates."""
    alike = [figure for figure in figures if figure.unit == figures[0].unit]
    dates = [figure.as_of for figure in alike if figure.as_of]
    if not figures[0].as_of or len(set(dates)) < 2:
        return None
    return next(figure for figure in alike if figure.as_of == max(dates))

"""What the fields of one template hold, from a fair sample of their values."""

from collections.abc import Callable, Collection, Container, Sequence
from functools import cached_property
from statistics import median
from typing import TypeVar

from ...document import Box, Field
from ...findings.evidence import MIN_PAGES, Sample
from ...history.timeline import Step
from ...records import year_of
from ...wikitext.values import Date, Quantity, Value
from ...wikitext.words import years_in
from ..dating import latest_date

T = TypeVar("T")

MOST = 0.8
MIN_DATED = 1 / 4  # of the pages with a figure must date it in the same way
MAX_PAGES = 200  # that are read of one field
CLOSE_LOOK = 24  # pages, where one is costly
_MAX_DATES = 30  # date fields of one template, the commonest: each is tried against all its other fields
_PROBES = 6  # values that are read before a field is given up
_RECENT = 15  # years; editors write changing figures when they are fresh, but records and events at any time
_USUAL_COUNT, _MAX_RANK = 100, 300  # head counts are mostly above the first, and ranks below the second


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """At most so many, evenly spaced."""
    return items[:: -(-len(items) // count) or 1]


def share(cases: Collection[T], test: Callable[[T], object]) -> float:
    """The share of the cases that pass a test; 0 of none."""
    return sum(map(bool, map(test, cases))) / len(cases) if cases else 0


def at_least(needed: float, cases: Sequence[T], test: Callable[[T], object]) -> bool:
    """Whether so many of the cases pass a costly test. It stops as soon as that is decided."""
    for left, case in zip(range(len(cases), 0, -1), cases, strict=True):
        if not 0 < needed <= left:
            break
        needed -= bool(test(case))
    return needed <= 0


def _own_date(value: Value) -> Date | None:
    """Of a figure that dates itself."""
    return value.as_of if value.quantity and not value.date else None


def _plain_date(value: Value) -> Date | None:
    """Of a date, or of a note that holds one date and no figure."""
    is_note = len(value.dates) == 1 and not value.quantity and not value.span
    return latest_date(value) if value.date or is_note else None


def _plain_number(value: Value) -> Quantity | None:
    """A figure that is no year, no money and no measure such as a height or a time."""
    found = value.quantity
    return found if found and not (value.date or found.is_money or "-" in found.unit) else None


def _was_recent(field: Field, year: int) -> bool:
    return -1 <= year_of(field.changes[-1].timestamp) - year <= _RECENT


class SurveyedField:
    """One field of a template, on all the pages that fill it."""

    def __init__(self, name: str, fields: Sequence[Field]) -> None:
        self.name, self.profile = name, fields[0].profile
        self.filled = [field for field in fields if field.raw]
        given = self.profile
        is_fixed = given and (not given.varies or given.record or given.stamp or given.holder)
        self.may_vary = len(self.filled) >= MIN_PAGES and not is_fixed
        self.years: dict[Box, int] = {}  # on each page, if it is a recent date or a figure with one
        self.is_date = False
        if self.may_vary:
            self._read_years(spread(self.filled, MAX_PAGES))

    def _read_years(self, filled: Sequence[Field]) -> None:
        some = spread(filled, 2 * _PROBES)
        recent = [field for field in some if any(_was_recent(field, year) for year in field.years)]
        probes = [field.value for field in recent[:_PROBES]] if len(recent) > 1 else []
        for date_of, needed in (_own_date, MIN_DATED), (_plain_date, 2 / 3):
            if share(probes, date_of) >= 1 / 2:
                years = {field: date.year for field in filled if (date := date_of(field.value))}
                is_usual = len(years) >= max(MIN_PAGES, needed * len(filled))
                if is_usual and share(years.items(), lambda dated: _was_recent(*dated)) >= MOST:
                    self.years = {field.box: year for field, year in years.items()}
                    self.is_date = date_of is _plain_date
                    return

    def moves(self) -> list[tuple[Box, Step]]:
        """The updates that brought a later year; none unless several pages moved on and few went back."""
        later, earlier, date_of = [], 0, _plain_date if self.is_date else _own_date
        for box in self.years:
            for step in box.fields[self.name].updates:
                old, new = step.before and date_of(step.before), date_of(step.value)
                if old and new and new.year > old.year:
                    later.append((box, step))
                earlier += bool(old and new and new.year < old.year)
        is_habit = len({box for box, _ in later}) >= MIN_PAGES and len(later) >= MOST * (len(later) + earlier)
        return later if is_habit else []

    def is_event(self) -> bool:
        """Whether its year is mostly in the title, a category or the first sentence, as a founding's is."""

        def is_named(box: Box) -> bool:
            article, year = box.article, self.years[box]
            names = " ".join((article.title, *(category.name for category in article.categories)))
            return year in years_in(names) or year in years_in(article.first_sentence)

        boxes = spread(list(self.years), CLOSE_LOOK)
        return at_least(len(boxes) // 2 + 1, boxes, is_named)

    @cached_property
    def values(self) -> list[Value]:
        """A few of its values, evenly spaced."""
        return [field.value for field in spread(self.filled, CLOSE_LOOK)]

    @cached_property
    def is_money(self) -> bool:
        """Whether it often holds a sum in a currency."""
        return share(self.values, lambda value: value.quantity and value.quantity.is_money) >= 1 / 3

    @cached_property
    def is_number(self) -> bool:
        """Whether it holds figures that are no measures and no years."""
        return share(self.values, _plain_number) > 2 / 3

    @cached_property
    def is_count(self) -> bool:
        """Whether it holds whole numbers of some size."""
        whole = [found.amount for found in map(_plain_number, self.values) if found and found.amount % 1 == 0]
        is_usual = len(whole) > 2 / 3 * len(self.values)
        return is_usual and median(whole) >= _USUAL_COUNT and max(whole) > _MAX_RANK

    @property
    def is_sizeable(self) -> bool:
        """Whether it holds money or counts."""
        return self.is_money or self.is_count


class Survey:
    """A template's `fields` by name. `figures` date themselves, and `dates` are a date; all are recent."""

    def __init__(self, sample: Sample) -> None:
        self.fields = {name: SurveyedField(name, found) for name, found in sorted(sample.fields.items())}
        self.figures = [field for field in self.fields.values() if field.years and not field.is_date]
        dates = (field for field in self.fields.values() if field.is_date)
        self.dates = sorted(dates, key=lambda field: -len(field.years))[:_MAX_DATES]

    def money(self, among: Container[SurveyedField] | None = None) -> list[SurveyedField]:
        """The fields that hold sums of money. A revenue comes first: it is common, and never a loss."""

        def place(field: SurveyedField) -> tuple[bool, int]:
            sums = (value.quantity.amount for value in field.values if value.quantity)
            return min(sums) < 0, -len(field.filled)

        candidates = (field for field in self.fields.values() if among is None or field in among)
        return sorted((field for field in candidates if field.may_vary and field.is_money), key=place)

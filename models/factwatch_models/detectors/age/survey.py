"""What the fields of one template hold, from a fair sample of their values."""

from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple, TypeVar

from ...document import Box, Field
from ...findings.evidence import MIN_PAGES, Sample
from ...profile import FieldProfile
from ...records import year_of
from ...wikitext.values import Date, News, Quantity, Value
from ...wikitext.words import years_in
from ..dating import latest_date

T = TypeVar("T")

MOST = 0.8
MIN_DATED = 1 / 4  # of the pages with a figure must date it in the same way
MAX_PAGES = 200  # that are read of one field
CLOSE_LOOK = 24  # pages, where one is costly
_GLANCE = 6  # values that are read before a field is given up
_RECENT = 15  # years; editors write changing figures when they are fresh, but records and events at any time
_USUAL_COUNT, _MAX_RANK = 100, 300  # head counts are mostly above the first, and ranks below the second

DateOf = Callable[[Value], Date | None]


class Dated(NamedTuple):
    box: Box
    field: Field
    date: Date


class Move(NamedTuple):
    """An update that brought a later year."""

    box: Box
    revision: int
    news: News | None


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """At most so many, evenly spaced."""
    return items[:: -(-len(items) // count) or 1]


def share(items: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(bool(test(one)) for one in items) / len(items) if items else 0


def own_date(value: Value) -> Date | None:
    """Of a figure that dates itself."""
    return value.as_of if value.quantity and not value.date else None


def plain_date(value: Value) -> Date | None:
    """Of a date, or of a note that holds one date and no figure."""
    is_note = len(value.dates) == 1 and not value.quantity and not value.span
    return latest_date(value) if value.date or is_note else None


def _plain_number(value: Value) -> Quantity | None:
    """A figure that is no year, no money and no measure such as a height or a time."""
    found = value.quantity
    return found if found and not (value.date or found.is_money or "-" in found.unit) else None


def moves(found: Sequence[Dated], date_of: DateOf) -> list[Move]:
    """None at all, unless several pages moved on and hardly any went back."""
    later, earlier = [], 0
    for box, field, _ in found:
        for step in field.updates:
            old, new = step.before and date_of(step.before), date_of(step.value)
            if old and new and new.year > old.year:
                later.append(Move(box, step.revision, step.news))
            earlier += bool(old and new and new.year < old.year)
    is_habit = len({move.box for move in later}) >= MIN_PAGES and len(later) >= MOST * (len(later) + earlier)
    return later if is_habit else []


def is_event(found: Sequence[Dated]) -> bool:
    """The year of a release or a founding is in the title, the categories or the first sentence."""

    def is_named(one: Dated) -> bool:
        article = one.box.article
        text = " ".join(
            (article.title, *(category.name for category in article.categories), article.first_sentence)
        )
        return one.date.year in years_in(text)

    return share(spread(found, CLOSE_LOOK), is_named) > 1 / 2


def _was_recent(field: Field, year: int) -> bool:
    return -1 <= year_of(field.changes[-1].timestamp) - year <= _RECENT


def _recently_dated(filled: Sequence[tuple[Box, Field]], date_of: DateOf, needed: float) -> list[Dated]:
    """The values that have such a date, if the needed share has, and if their dates were recent."""
    found = [Dated(box, field, date) for box, field in filled if (date := date_of(field.value))]
    is_usual = len(found) >= max(MIN_PAGES, needed * len(filled))
    return (
        found if is_usual and share(found, lambda one: _was_recent(one.field, one.date.year)) >= MOST else []
    )


class Survey:
    """`figures` are the fields that date themselves, `dates` those that are a date; all recent."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.filled = {
            name: filled
            for name, found in sorted(sample.fields.items())
            if (filled := [(box, field) for box, field in found if field.raw])
        }
        self._candidates = [
            name for name, filled in self.filled.items() if len(filled) >= MIN_PAGES and self._may_vary(name)
        ]
        self.figures: dict[str, list[Dated]] = {}
        self.dates: dict[str, list[Dated]] = {}
        for name in self._candidates:
            self._sort(name, spread(self.filled[name], MAX_PAGES))

    def given(self, name: str) -> FieldProfile | None:
        return self.sample.boxes[0].article.profile.field(self.sample.template, name)

    def _may_vary(self, name: str) -> bool:
        given = self.given(name)
        return not given or (given.varies and not given.record and not given.stamp and not given.holder)

    def _sort(self, name: str, filled: Sequence[tuple[Box, Field]]) -> None:
        some = (field for _, field in spread(filled, 2 * _GLANCE))
        recent = [field for field in some if any(_was_recent(field, year) for year in field.years)]
        glance = [field.value for field in recent[:_GLANCE]] if len(recent) > 1 else []
        if share(glance, own_date) >= 1 / 2 and (found := _recently_dated(filled, own_date, MIN_DATED)):
            self.figures[name] = found
        elif share(glance, plain_date) >= 1 / 2 and (found := _recently_dated(filled, plain_date, 2 / 3)):
            self.dates[name] = found

    def _values(self, name: str) -> list[Value]:
        return [field.value for _, field in spread(self.filled.get(name, ()), CLOSE_LOOK)]

    def is_money(self, name: str) -> bool:
        return share(self._values(name), lambda value: value.quantity and value.quantity.is_money) >= 1 / 3

    def is_number(self, name: str) -> bool:
        """Whether it holds figures that are no measures and no years."""
        return share(self._values(name), _plain_number) > 2 / 3

    def is_count(self, name: str) -> bool:
        """Whether these are whole numbers of some size."""
        values = self._values(name)
        whole = [one.amount for one in filter(None, map(_plain_number, values)) if one.amount % 1 == 0]
        return len(whole) > 2 / 3 * len(values) and median(whole) >= _USUAL_COUNT and max(whole) > _MAX_RANK

    def is_sizeable(self, name: str) -> bool:
        return self.is_money(name) or self.is_count(name)

    @cached_property
    def money(self) -> list[str]:
        """The fields that hold sums of money. A revenue comes first: it is common, and never a loss."""

        def place(name: str) -> tuple[bool, int]:
            sums = (value.quantity.amount for value in self._values(name) if value.quantity)
            return min(sums) < 0, -len(self.filled[name])

        return sorted(filter(self.is_money, self._candidates), key=place)

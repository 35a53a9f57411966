"""What a value says, apart from how it is written."""

from datetime import date as calendar_date
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ...records import DAY

# The Gregorian calendar repeats every 400 years, which carries `datetime` to any year.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
_EPOCH = calendar_date(1970, 1, 1).toordinal()


@lru_cache(maxsize=4096)
def _first_day(year: int, month: int) -> int:
    """Days from 1970 to the first of a month; month 13 is the next January."""
    cycles, year_in_cycle = divmod(year + (year < 0) + (month - 1) // 12 - 1, _CYCLE_YEARS)
    first = calendar_date(year_in_cycle + 1, (month - 1) % 12 + 1, 1)
    return first.toordinal() + cycles * _CYCLE_DAYS - _EPOCH


class Date(NamedTuple):
    """A Gregorian date, as far as it is known. 44 BC is the year -44. Dates sort by time."""

    year: int
    month: int = 0  # 0 where it is not given, or could be the day
    day: int = 0

    @classmethod
    def from_time(cls, seconds: int) -> "Date":
        """The day in UTC of a time in seconds since 1970."""
        cycles, ordinal = divmod(seconds // DAY + _EPOCH - 1, _CYCLE_DAYS)
        day = calendar_date.fromordinal(ordinal + 1)
        year = day.year + cycles * _CYCLE_YEARS
        return cls(year - (year <= 0), day.month, day.day)

    @classmethod
    def from_iso(cls, text: str) -> "Date":
        """The inverse of `iso`. Raises ValueError for other text."""
        year, *rest = map(int, text.removeprefix("-").split("-", 2))
        return cls(-year - 1 if text.startswith("-") or not year else year, *rest)

    @property
    def iso(self) -> str:
        """ISO 8601, such as "2019" or "2019-12". It has a year 0, so 44 BC is "-0043"."""
        year = self.year + (self.year < 0)
        rest = "".join(f"-{part:02}" for part in self[1:] if part)
        return f"{'-' * (year < 0)}{abs(year):04}{rest}"

    @property
    def start(self) -> int:
        """The first second that the date can mean."""
        return (_first_day(self.year, self.month or 1) + (self.day or 1) - 1) * DAY

    @property
    def end(self) -> int:
        """The last second that the date can mean."""
        if self.day:
            return self.start + DAY - 1
        return _first_day(self.year, (self.month or 12) + 1) * DAY - 1

    def agrees(self, other: "Date") -> bool:
        """Whether both can name the same day."""
        if self.year != other.year and self.year and other.year:  # the commonest case, at little cost
            return False
        return self == other or all(a == b or not a or not b for a, b in zip(self, other, strict=True))


def is_currency(unit: str) -> bool:
    """Whether a unit has the form of an ISO 4217 code."""
    return len(unit) == 3 and unit.isascii() and unit.isupper()


class Quantity(NamedTuple):
    """A figure. `unit` is an ISO 4217 code ("USD"), a CLDR unit ("length-meter"), "" for a bare
    count, or else the unknown words that stood beside the number, in lower case.
    """

    amount: float
    unit: str = ""
    precision: float = 1.0  # one unit of the last digit
    as_of: Date | None = None
    approximate: bool = False
    alternative: float | None = None  # the less likely reading of "1.234"

    @property
    def readings(self) -> tuple[float, ...]:
        """The amounts that it may mean, the likelier first."""
        return (self.amount,) if self.alternative is None else (self.amount, self.alternative)

    @property
    def is_money(self) -> bool:
        """Whether its unit is a currency."""
        return is_currency(self.unit)

    def is_later_than(self, other: "Quantity") -> bool:
        """Whether its date is known to be after the other's. December 2020 is not after 2020."""
        return bool(self.as_of and other.as_of and self.as_of.start > other.as_of.end)


class Span(NamedTuple):
    """A stretch of time. A lone "present" is open and has no start."""

    start: Date | None
    end: Date | None = None

    @property
    def is_open(self) -> bool:
        """Whether it has no end yet."""
        return self.end is None


class Kind(StrEnum):
    """What a value mainly is."""

    QUANTITY = "quantity"
    DATE = "date"
    SPAN = "span"
    ENTITY = "entity"
    LIST = "list"
    TEXT = "text"
    UNREAD = "unread"  # a picture, an address, or what a template fills in


class Value(NamedTuple):
    """A field's value. A bare "1850" has both `quantity` and `date`: only the field can tell which."""

    kind: Kind
    text: str  # plain, as readers see it; list items are on their own lines
    quantity: Quantity | None = None  # the main figure
    date: Date | None = None  # if the value is little more than a date; of a season, its end
    span: Span | None = None  # of several, the last
    entity: str = ""  # the link's target, or the country of a flag
    items: tuple["Value", ...] = ()
    as_of: Date | None = None  # the date that the value itself says it holds for
    figures: tuple[Quantity, ...] = ()
    dates: tuple[Date, ...] = ()
    links: tuple[str, ...] = ()  # targets
    sources: str = ""  # the wikitext of its references
    unknown_templates: tuple[str, ...] = ()  # the wikitext of each whose output cannot be known
    tagged: bool = False  # an editor has marked it as outdated, or set a date for its update
    uncertain: bool = False  # "c.", "or", "?", Old Style
    words: tuple[str, ...] = ()  # what is left beside figures and dates, without case and accents
    date_readings: tuple[Date, ...] = ()  # of "04/05/2025" in order, where `date` can give only the year

    @property
    def filled_by_template(self) -> bool:
        """Whether a template fills in all of it, or a part."""
        return bool(self.unknown_templates)

    @classmethod
    def of_quantity(cls, quantity: Quantity) -> "Value":
        """A value that is only this figure, without a text."""
        dates = (as_of,) if (as_of := quantity.as_of) else ()
        return cls(Kind.QUANTITY, "", quantity=quantity, as_of=as_of, figures=(quantity,), dates=dates)

    @classmethod
    def of_date(cls, date: Date, text: str = "") -> "Value":
        """A value that is only this date, by default without a text."""
        return cls(Kind.DATE, text, date=date, dates=(date,))

    @classmethod
    def of_entity(cls, title: str) -> "Value":
        """A value that is only a link to this page."""
        return cls(Kind.ENTITY, title, entity=title, links=(title,))


class FoundFigure(NamedTuple):
    """A figure in plain text. The offsets take in its sign, scale word and known unit."""

    start: int
    end: int
    quantity: Quantity


class FoundDate(NamedTuple):
    """A date in plain text, with its offsets."""

    start: int
    end: int
    date: Date

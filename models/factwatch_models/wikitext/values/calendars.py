"""Dates of other calendars as Gregorian ones. A year alone becomes the year in which most of it lies."""

from ...records import DAY
from .types import Date

# The years that a wiki which uses the calendar means in it, and not as Gregorian ones.
YEARS = {"solar-hijri": range(1250, 1480), "buddhist": range(2300, 2650)}
_OFFSETS = {"solar-hijri": 621, "buddhist": -543}
_NOWRUZ_1400 = Date(2021, 3, 21)


def gregorian_year(year: int, calendar: str) -> int:
    return year + _OFFSETS[calendar] if year in YEARS.get(calendar, ()) else year


def _days_before(year: int) -> int:
    """By the cycle of 33 years with 8 leap days, which matches the Iranian calendar from 1178 to 1633."""
    return 365 * year + (8 * year + 21) // 33


def from_solar_hijri(year: int, month: int, day: int) -> Date:
    """Without a day, the Gregorian month that holds most of the month."""
    in_year = 30 * (month - 1) + min(month - 1, 6) + (day or 16) - 1
    date = Date.from_time(_NOWRUZ_1400.start + (_days_before(year) - _days_before(1400) + in_year) * DAY)
    return date if day else date._replace(day=0)

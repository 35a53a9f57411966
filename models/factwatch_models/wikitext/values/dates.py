"""Dates in plain text with ASCII digits, in one language. Those of other calendars become Gregorian."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...languages import alternatives
from ...records import DAY
from .lexicon import Lexicon
from .types import Date

YEARS = range(1000, 2101)  # a number that stands alone may be a year

_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?!\d)"
_MONTH = r"(?:1[0-2]|0?[1-9])(?!\d)"
_MONTH_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_DIGITS_SPAN = re.compile(r"[0-9](?:.*[0-9])?", re.S)
_REACH = 30  # characters from a date's first word to its first digit
_CLOCK = r"\d\d?:\d\d(?::\d\d)?"
_MAX_SHORT_SPAN = 15  # years; "2002-08" is a span, and "2019-12" a month
# The years that a wiki which uses the calendar means in it, and not as Gregorian ones.
_CALENDAR_YEARS = {"solar-hijri": range(1250, 1480), "buddhist": range(2300, 2650)}
_OFFSETS = {"solar-hijri": 621, "buddhist": -543}
_NOWRUZ_1400 = Date(2021, 3, 21)


class DateMatch(NamedTuple):
    """A date with its offsets in a line."""

    start: int
    end: int
    date: Date  # its year is 0 where only a day and a month are given
    is_bare: bool = False  # a number alone, which may also be a figure
    readings: tuple[Date, ...] = ()  # of "04/05/2025" in order, where `date` can give only the year


def _valid(year: int, month: int, day: int) -> Date:
    return Date(year, month, day if month and day <= _MONTH_LENGTHS[month - 1] else 0)


def _gregorian_year(year: int, calendar: str) -> int:
    """The Gregorian year in which most of a calendar's year lies."""
    return year + _OFFSETS[calendar] if year in _CALENDAR_YEARS.get(calendar, ()) else year


def _days_before(year: int) -> int:
    """By the cycle of 33 years with 8 leap days, which matches the Iranian calendar from 1178 to 1633."""
    return 365 * year + (8 * year + 21) // 33


def _from_solar_hijri(year: int, month: int, day: int) -> Date:
    """Without a day, the Gregorian month that holds most of the month."""
    in_year = 30 * (month - 1) + min(month - 1, 6) + (day or 16) - 1
    date = Date.from_time(_NOWRUZ_1400.start + (_days_before(year) - _days_before(1400) + in_year) * DAY)
    return date if day else date._replace(day=0)


def _readings(date: Date, match: re.Match[str]) -> tuple[Date, ...]:
    """The two days that a numeric date can mean, if either of its numbers may be the month."""
    if date.month or not match["last_year"]:
        return ()
    low, high = sorted((int(match["first"]), int(match["second"])))
    return (Date(date.year, low, high), Date(date.year, high, low)) if high <= 12 else ()


def _pattern(lexicon: Lexicon, month_names: list[str]) -> re.Pattern[str]:
    month = alternatives(month_names) + r"(?![^\W\d])"
    era = rf"(?-i:{alternatives([*lexicon.eras])})(?!\w)"
    join = rf"(?:{alternatives(lexicon.listed('joins') + lexicon.date_literals)}\.? ?)?"
    ordinal = rf"(?:{lexicon.any_of('ordinals')}|[.°])?"
    day_end = rf"{ordinal}(?: ?[-–—/] ?{_DAY}{ordinal})?"  # of "8–14 May", the first day counts
    last_day = rf"(?:{ordinal} {lexicon.any_of('until')} (?:[^\W\d]{{2,3}} )?{_DAY})?"  # "13 to the 15 July"
    year = rf"\d{{3,4}}|\d\d?(?= {era})|(?<=AD )\d\d?"
    number_end = r"(?![.,]?\d)"
    from_digit = (
        # 2021-03-01
        rf"(?P<iso_year>\d{{4}})(?P<mark>[-/]|\. ?)(?P<iso_month>{_MONTH})(?P=mark)(?P<iso_day>{_DAY})"
        rf"(?:[T ]{_CLOCK}Z?)?",
        # 2021年3月1日, but not "100 years ago"
        r"(?P<east_year>\d{3,4}) ?[年년](?!前| 전)"
        rf"(?: ?(?P<east_month>{_MONTH}) ?[月월](?: ?(?P<east_day>{_DAY}) ?[日일])?)?",
        # 01.03.2021 and 03/2021
        rf"(?P<first>{_DAY})(?P<between>[-/]|\. ?)(?P<second>{_DAY})(?P=between)(?P<last_year>[12]\d{{3}})",
        r"(?P<slash_month>0[1-9]|1[0-2])/(?P<slash_year>(?:19|20)\d\d)",
        # 1 March 2021
        rf"(?P<day>{_DAY}){last_day}{day_end} ?{join}(?P<name>{month})"
        rf"(?:\.?,? ?{join}(?:AD )?(?P<year>{year}){number_end})?",
        # 2021. március 1.
        rf"(?P<lead_year>\d{{4}})\.? {join}(?P<lead_name>{month}) (?P<lead_day>{_DAY})(?!,? \d{{4}})",
        # 2021, 2021–22 and 1990s
        r"(?P<alone>[12]\d{3})(?:(?P<dash>[-–—−/])(?P<to>\d\d)(?![-/]?\d)|(?<=0)'?s\b)?"
        rf"(?:{number_end}|(?=,\d{{4}}(?!\d)))",
        # 44 BC
        rf"(?P<era_year>\d{{1,4}})(?= ?{era})",
    )
    from_letter = (
        # March 2021 and March 1, 2021
        rf"(?<!\w)(?P<us_name>{month})\.?(?:,? ?{join}(?:AD )?(?P<month_year>\d{{4}}|(?<=AD )\d{{1,3}})"
        rf"| (?P<us_day>{_DAY}){day_end}(?:,? ?(?:AD )?(?P<us_year>{year}))?){number_end}",
        # FY2021, FY2020–21 and FY21
        r"(?-i:FY) ?(?:(?P<fiscal>(?:19|20)\d\d)(?P<fiscal_to>[-–/]\d\d(?:\d\d)?)?|'?(?P<short>\d\d))(?!\d)",
        r"(?-i:AD) (?P<ad_year>\d{1,4})(?!\d)",
    )
    # Trying every form at every word is most of the cost, so first see that one can begin there.
    initials = re.escape("".join(sorted({name[0] for name in (*month_names, "FY", "AD")})))
    near_number = rf"(?=[^0-9]{{1,{_REACH}}}+\d)"
    number_start = r"(?=\d)(?:(?<!\d[.,])|(?<=\d{4},))"
    after_digit, after_letter = "|".join(from_digit), "|".join(from_letter)
    date = rf"{number_start}(?:{_CLOCK},? )?(?:{after_digit})|{near_number}(?:{after_letter})"
    start = rf"(?=[0-9{initials}])(?<![0-9A-Za-z_])"
    return re.compile(rf"{start}(?:{date})(?: ?(?P<era>{era}))?(?: \(UTC\))?", re.I)


class DateFinder:
    """Finds the dates of one language."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._solar_months = {name: month for month, name in enumerate(lexicon.listed("calendar_months"), 1)}
        self._gregorian = re.compile(rf" ?{lexicon.any_of('gregorian')}\b")
        self._pattern = _pattern(lexicon, [*lexicon.month_names, *self._solar_months])

    def find(self, text: str) -> Iterator[DateMatch]:
        """The dates in order. A season such as 2019–20 gives both its years."""
        if not (digits := _DIGITS_SPAN.search(text)):
            return
        for match in self._pattern.finditer(text, max(digits.start() - _REACH, 0), digits.end() + 2 * _REACH):
            if match["alone"]:
                yield from self._years(match)
            elif (date := self._date(match)).year or self._is_day_and_month(match):
                yield DateMatch(*match.span(), self._in_era(date, match), readings=_readings(date, match))

    def _is_day_and_month(self, match: re.Match[str]) -> bool:
        """In English, "12 may" and "march 5" are not."""
        return not (self._lexicon.is_english and (match["name"] or match["us_name"] or "").islower())

    def _in_era(self, date: Date, match: re.Match[str]) -> Date:
        return date._replace(year=date.year * self._lexicon.eras[match["era"]]) if match["era"] else date

    def _year(self, match: re.Match[str], group: str) -> int:
        if not self._lexicon.calendar or self._gregorian.match(match.string, match.end()):
            return int(match[group])
        return _gregorian_year(int(match[group]), self._lexicon.calendar)

    def _years(self, match: re.Match[str]) -> Iterator[DateMatch]:
        year, (start, end) = self._year(match, "alone"), match.span()
        if year not in YEARS and not match["era"]:
            return
        if not match["to"]:
            is_bare = end - start == 4 and match.string[start - 1 : start] != ","
            yield DateMatch(start, end, self._in_era(Date(year), match), is_bare)
            return
        to = int(match["to"])
        ahead = (to - int(match["alone"])) % 100
        if match["dash"] == "-" and 1 <= to <= 12 and not 0 < ahead < _MAX_SHORT_SPAN:
            yield DateMatch(start, end, Date(year, to))
        else:
            yield DateMatch(start, match.end("alone"), Date(year))
            yield DateMatch(match.start("to"), end, Date(year + ahead))

    def _date(self, match: re.Match[str]) -> Date:
        if name := match["name"] or match["us_name"] or match["lead_name"]:
            year = match["year"] or match["us_year"] or match["month_year"] or match["lead_year"]
            day = int(match["day"] or match["us_day"] or match["lead_day"] or 0)
            return self._named(int(year or 0), name.lower(), day)
        if match["iso_year"]:
            return self._numbered(int(match["iso_year"]), int(match["iso_month"]), int(match["iso_day"]))
        if match["east_year"]:
            return _valid(int(match["east_year"]), int(match["east_month"] or 0), int(match["east_day"] or 0))
        if match["last_year"]:
            return self._numbered(int(match["last_year"]), *self._month_and_day(match))
        if match["slash_year"]:
            return Date(int(match["slash_year"]), int(match["slash_month"]))
        if match["fiscal"]:
            return Date(int(match["fiscal"]) + bool(match["fiscal_to"]))
        return Date(int(match["era_year"] or match["ad_year"] or 2000 + int(match["short"])))

    def _named(self, year: int, name: str, day: int) -> Date:
        if name in self._solar_months:
            return _from_solar_hijri(year, self._solar_months[name], day) if year else Date(0)
        if self._lexicon.calendar == "buddhist":
            year = _gregorian_year(year, "buddhist")
        # Matching without case is looser than `lower` for a few letters, such as the Turkish İ.
        return _valid(year, self._lexicon.month_names.get(name.replace("i̇", "i"), 0), day)

    def _numbered(self, year: int, month: int, day: int) -> Date:
        if self._solar_months and month and year in _CALENDAR_YEARS["solar-hijri"]:
            return _from_solar_hijri(year, month, day)
        return _valid(_gregorian_year(year, self._lexicon.calendar), month, day)

    def _month_and_day(self, match: re.Match[str]) -> tuple[int, int]:
        """Both are 0 if either could be the month: English writes 04/05 in both orders."""
        first, second = int(match["first"]), int(match["second"])
        if max(first, second) > 12 or first == second:
            return (min(first, second), max(first, second)) if min(first, second) <= 12 else (0, 0)
        is_day_first = "." in match["between"] or (self._lexicon.code and not self._lexicon.is_english)
        return (second, first) if is_day_first else (0, 0)

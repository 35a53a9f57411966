"""Dates and years in plain text with ASCII digits.

Month names are known in English. In other languages a date is read as its year.
"""

import calendar
import re
from typing import NamedTuple

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_YEAR = r"(?:1[5-9]|20)\d\d"
_DAY = r"\d\d?(?!\d)"
_ORDINAL = "(?:st|nd|rd|th)?"
DATE = re.compile(
    r"(?<![\w.,])(?:"
    rf"(?P<y1>{_YEAR})[-/](?P<m1>\d\d?)[-/](?P<d1>{_DAY})"
    rf"|(?P<a>\d\d?)[./-](?P<b>\d\d?)[./-](?P<y2>{_YEAR})"
    rf"|(?:(?P<d2>{_DAY}){_ORDINAL}\.? (?:of )?)?(?P<name>{_MONTH})"
    rf"(?: (?P<d3>{_DAY}){_ORDINAL})?,? (?P<y3>{_YEAR})"
    rf"|(?P<y4>{_YEAR})(?:[-–—−/](?P<to>\d\d)(?!\d))?"
    r")(?![.,]?\d)",
    re.I,
)


class Date(NamedTuple):
    year: int
    month: int = 0  # 0 where it is not given, or could be the day
    day: int = 0

    def agrees(self, other: "Date") -> bool:
        """Whether both can name the same day."""
        return all(mine == theirs or not mine or not theirs for mine, theirs in zip(self, other, strict=True))

    @property
    def start(self) -> int:
        return calendar.timegm((self.year, self.month or 1, self.day or 1, 0, 0, 0))

    @property
    def end(self) -> int:
        month = self.month or 12
        return calendar.timegm(
            (self.year, month, self.day or calendar.monthrange(self.year, month)[1], 23, 59, 59)
        )


def dates(match: re.Match[str]) -> list[Date]:
    """The date that DATE matched; both years of a season such as 2019–20."""
    year = int(match["y1"] or match["y2"] or match["y3"] or match["y4"])
    month, day = int(match["m1"] or 0), int(match["d1"] or match["d2"] or match["d3"] or 0)
    if match["name"]:
        month = _MONTHS.find(match["name"][:3].casefold()) // 4 + 1
    elif match["a"]:
        month, day = sorted((int(match["a"]), int(match["b"])))
        if month != day and day <= 12:
            month = day = 0
    elif match["to"]:
        ahead = (int(match["to"]) - year) % 100
        if ahead == 1 or int(match["to"]) > 12 or ahead < 15:
            return [Date(year), Date(year + ahead)]
        month = int(match["to"])
    return [Date(year, month, day) if 0 < month <= 12 and day <= 31 else Date(year)]

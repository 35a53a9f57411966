"""Where a text states a value. A date is one value, however it is written."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..document.mentions import mentions as stated_at
from ..wikitext.values import Date, FoundDate, Kind, Quantity, Value, ValueReader, own_words
from ..wikitext.values.normal_words import MONTHS
from .words import FUNCTION_WORDS, READER, word_pattern, words

Span = tuple[int, int]

_DIGIT = re.compile(r"\d")
_ISO = re.compile(r"\b\d{4}-\d\d?-\d\d?\b")
_PERIOD = word_pattern(r"\d+0'?s\b|\S+[ -]<periods>")
_DATING = word_pattern(r"\b<before_date> $", re.I)
_COUNTED = word_pattern(r" (?!<not_plurals>\b)<counted>\b")


@lru_cache(maxsize=2048)
def dates(text: str, reader: ValueReader = READER) -> list[FoundDate]:
    """The dates in a text. A day without its year is in the year 0."""
    return reader.dates_in(text, yearless=True) if _DIGIT.search(text) else []


def figures(text: str) -> list[Quantity]:
    """The numbers in a text, in digits or in words. A year that stands alone is one too."""
    found = [figure.quantity for figure in READER.figures_in(text, words=True)]
    return found or [Quantity(int(word)) for word in words(text) if word.isdecimal() and len(word) < 20]


def as_date(value: str) -> Date | None:
    """The date, if the value is one and nothing else. A decade is none."""
    found = dates(value)
    is_whole = len(found) == 1 and found[0].end - found[0].start >= len(value.rstrip("."))
    return found[0].date if is_whole and not _PERIOD.match(value) else None


def spell_dates(text: str) -> str:
    """The text with its ISO dates spelled out, since other spellings are found by the month's name."""
    return _ISO.sub(lambda iso: own_words(Value.of_date(date)) if (date := as_date(iso[0])) else iso[0], text)


def shown(value: Value) -> str:
    """An infobox value on one line."""
    return spell_dates(value.text.replace("\n", ", "))


def dates_at(sentence: str, start: int, end: int, reader: ValueReader = READER) -> list[FoundDate]:
    """The dates that these characters are part of."""
    return [date for date in dates(sentence, reader) if date.start < end and start < date.end]


def widen(sentence: str, start: int, end: int, reader: ValueReader = READER) -> Span:
    """The whole of the date that these characters are part of; or else just them."""
    for date in dates_at(sentence, start, end, reader):
        start, end = min(start, date.start), max(end, date.end)
    return start, end


def is_date(value: str) -> bool:
    """Whether the value is a date or a month's name, and nothing else."""
    return bool(as_date(value) or READER.month_of(value))


def is_time(sentence: str, start: int, end: int, reader: ValueReader = READER) -> bool:
    """Whether the characters are a date, a decade or a century, and not "1200 people"."""
    value = sentence[start:end]
    if value.isdecimal() and _COUNTED.match(sentence, end) and not _DATING.search(sentence[:start]):
        return False
    return bool(dates_at(sentence, start, end, reader) or is_date(value) or _PERIOD.match(sentence, start))


def typed(sentence: str, span: Span, reader: ValueReader, *, is_date: bool) -> Date | Quantity | None:
    """The one date, or else the one figure, that these characters are part of. A decade is neither."""
    if is_date:
        found = [] if _PERIOD.match(sentence, span[0]) else dates_at(sentence, *span, reader)
        return found[0].date if len(found) == 1 and found[0].date.year else None
    near = [
        own for own in reader.figures_in(sentence, words=True) if own.start < span[1] and span[0] < own.end
    ]
    return near[0].quantity if len(near) == 1 else None


def years(text: str) -> set[int]:
    """The years of the dates in a text."""
    return {found.date.year for found in dates(text)} - {0}


def telling_words(value: str, other: str) -> set[str]:
    """The words of a value that set it apart from the other one; of a date, its largest part that does."""
    if (mine := as_date(value)) and (theirs := as_date(other)) and not mine.agrees(theirs):
        parts = str(abs(mine.year)), MONTHS[mine.month - 1] if mine.month else "", str(mine.day)
        return {next(part for part, a, b in zip(parts, mine, theirs, strict=True) if a and b and a != b)}
    own = set(words(value)) - FUNCTION_WORDS
    return own.difference(words(other)) or own or set(words(value))


def mentions(text: str, value: str, other: str) -> Iterator[Span]:
    """Where the text states `value`. A date may say more or less, if it still differs from `other`."""
    if not telling_words(value, other).issubset(words(spell_dates(text))):
        return
    if date := as_date(value):
        rival = as_date(other)
        found_at = {(start, end): found for start, end, found in dates(text)}
        for start, end in stated_at(READER, text, Value.of_date(date)):
            found = found_at[start, end]
            differs = not found.agrees(rival) if rival and not rival.agrees(date) else found.year == date.year
            if differs and not _PERIOD.match(text, start):
                yield start, end
        # "1500" may also be a figure, as in "1500 metres".
        if not value.isdecimal() or date.year in years(text):
            return
    yield from stated_at(READER, text, Value(Kind.TEXT, value))


def states(text: str, value: str, other: str) -> bool:
    """Whether the text has any mention of `value`."""
    return any(mentions(text, value, other))


def vote(text: str, wrong: str, right: str) -> int:
    """1 if the text has only the right value, -1 if only the wrong one, and otherwise 0."""
    return states(text, right, wrong) - states(text, wrong, right)

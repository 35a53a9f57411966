"""Where a text states a value. A date is one value, in whatever order its parts come."""

import re
from collections.abc import Iterator

from ..wikitext.values import Date, Quantity, Value, reader
from .words import FUNCTION_WORDS, MONTHS, spell_dates, tokens, words

Span = tuple[int, int]

# Wider than the dates of infobox values: prose leaves out the year, and goes back further.
_MONTH = "(?:" + "|".join(f"{name[:3].title()}(?:{name[3:]}|t?\\.?)" for name in MONTHS) + r")(?![^\W\d])"
_DAY = r"\d\d?(?:st|nd|rd|th)?(?!\w)"
_YEAR = r"(?:1\d|20)\d\d(?!\w|[.,]\d)"
_DATE = re.compile(
    rf"(?<![\w.,$£€])(?:(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY})(?: ?,? {_YEAR})?"
    rf"|(?:{_MONTH} ?,? (?:of )?)?{_YEAR})"
)
_PERIOD = re.compile(r"\d+0'?s\b|\S+[ -](?:centur|millenni|B\.?C|A\.?D\b|CE\b)")
_COUNTED = re.compile(r" (?:people|men|k?m|[a-z]+[^s\W]s)\b(?<! was)(?<! has)(?<! as)(?<! is)(?<! his)")


ENGLISH = reader("en")


def shown(value: Value) -> str:
    """An infobox value on one line."""
    return spell_dates(value.text.replace("\n", ", "))


def as_date(value: str) -> Date | None:
    return ENGLISH.read_text(value).date


def figures(text: str) -> list[Quantity]:
    """The numbers in a text, in digits or in words."""
    spelled = re.sub(
        r"\b(?:a|one) hundred\b", "100", re.sub(r"^a (?=thousand|[mb]illion)", "1 ", text.lower())
    )
    return list(ENGLISH.read_text(" ".join(words(spelled))).figures)


def widen(sentence: str, start: int, end: int) -> Span:
    """The whole of the date that these characters are part of; or else just them."""
    for date in _DATE.finditer(sentence):
        if date.start() < end and start < date.end():
            start, end = min(start, date.start()), max(end, date.end())
    return start, end


def is_date(value: str) -> bool:
    return bool(_DATE.fullmatch(value)) or value.lower() in MONTHS


def is_time(sentence: str, start: int, end: int) -> bool:
    """Whether the characters are a date, a decade or a century, and not "1200 people"."""
    value = sentence[start:end]
    if value.isdecimal() and _COUNTED.match(sentence, end) and not sentence[:start].lower().endswith("in "):
        return False
    return is_date(value) or bool(_PERIOD.match(sentence, start))


def years(text: str) -> set[int]:
    return {
        int(word)
        for date in _DATE.findall(text)
        for word in words(date)
        if len(word) == 4 and word.isdecimal()
    }


def _parts(date: str) -> set[str]:
    return set(words(date)) - FUNCTION_WORDS


def telling_words(value: str, other: str) -> set[str]:
    """The words of a value that set it apart from the other one."""
    return _parts(value) - _parts(other) or _parts(value) or set(words(value))


def mentions(text: str, value: str, other: str) -> Iterator[Span]:
    """Where the text states `value`. A date may say more or less, if it still differs from `other`."""
    if _DATE.fullmatch(value):
        telling, whole = telling_words(value, other), _parts(value)
        for date in _DATE.finditer(text):
            parts = _parts(date[0])
            if telling <= parts and (parts <= whole or whole <= parts):
                yield date.span()
        return
    wanted, found = words(value), tokens(text)
    for index, first in enumerate(found):
        if wanted and first.word == wanted[0]:
            run = found[index : index + len(wanted)]
            if tuple(token.word for token in run) == wanted:
                yield first.start, run[-1].end


def states(text: str, value: str, other: str) -> bool:
    return any(mentions(text, value, other))


def vote(text: str, wrong: str, right: str) -> int:
    """1 if the text has only the right value, -1 if only the wrong one, and otherwise 0."""
    return states(text, right, wrong) - states(text, wrong, right)

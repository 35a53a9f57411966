"""What an infobox value says, apart from how it is written."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from . import plain
from .dates import DATE, Date, dates
from .numbers import NUMBER, Number, ascii_digits, number
from .scanner import opaque_spans
from .templates import read_template

MAX_VALUE = 5000  # characters; a longer value is a table or a list of its own, and is not read

_WORD = re.compile(r"[^\s\d!-/:-@\[-`{-~–—−‑·•“”‘’«»]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gav]|webm|pdf)\b|^\d+ ?px$|^https?://|^www\.", re.I)
_CODE = re.compile(r"_|[^\W\d]{4}$|^[^\W\d]$")
_ASIDE = re.compile(r"\([^()]*\)")
_TAG = re.compile(r"\{\{\s*(?:update|needs[ _]update|out[ _]?(?:of[ _])?date|outdated|obsolete)", re.I)
_MAX_UNIT_WORDS = 3
_NO_LINKS: frozenset[str] = frozenset()  # shared: each empty set would take 200 bytes


class Value(NamedTuple):
    text: str  # plain
    words: tuple[str, ...]  # folded and sorted, without numbers and dates
    numbers: tuple[Number, ...]  # without dates
    dates: tuple[Date, ...]
    links: frozenset[str]
    quantity: Number | None  # if the value is one number, perhaps with a unit and an aside
    date: Date | None  # if the value is little more than a date; of a season, its end
    sources: str  # the references
    readable: bool  # False for pictures, addresses and what a template fills in


def _words(text: str) -> list[str]:
    folded = text.casefold()
    return _WORD.findall(
        folded if folded.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", folded))
    )


def _quantity(text: str) -> Number | None:
    head = (_ASIDE.sub("", text) if "(" in text else text).replace("km2", "km").replace("m2", "m")
    found = list(NUMBER.finditer(head))
    if len(found) != 1 or len(_words(head)) > _MAX_UNIT_WORDS:
        return None
    # A currency may stand before the number, but not a name or a code.
    before = head[: found[0].start()]
    return None if len(_words(before)) > 1 or _CODE.search(before) else number(found[0])


def _read(wikitext: str) -> Value:
    shown = plain.read(wikitext) if len(wikitext) <= MAX_VALUE else plain.Plain(plain.UNKNOWN, ())
    text = ascii_digits(shown.text)
    found = [date for match in DATE.finditer(text) for date in dates(match)]
    rest = DATE.sub(" ", text) if found else text
    numbers = tuple(map(number, NUMBER.finditer(rest)))
    words = _words(NUMBER.sub(" ", rest) if numbers else rest)
    # A number beside the year may be the day, in a language whose months we do not know.
    day_only = not numbers or (
        len(numbers) == 1 and words and 1 <= numbers[0].value <= 31 and "(" not in text
    )
    is_season = len(found) == 2 and found[1].year - found[0].year == 1
    is_date = (len(found) == 1 or is_season) and day_only and len(words) <= _MAX_UNIT_WORDS
    return Value(
        shown.text,
        tuple(sorted(words)),
        numbers,
        tuple(found),
        frozenset(target for _, target in shown.links) or _NO_LINKS,
        _quantity(text) if numbers or found else None,
        found[-1] if is_date else None,
        "".join(wikitext[a:b] for a, b, tag in opaque_spans(wikitext) if tag == "ref")
        if "<" in wikitext
        else "",
        bool(text) and plain.UNKNOWN not in text and not _FILE.search(text),
    )


_cached = lru_cache(maxsize=10_000)(_read)


def read_value(wikitext: str) -> Value:
    """A bare "1850" is both a quantity and a date: only the field's other values can tell."""
    return _cached(wikitext) if len(wikitext) < 300 else _read(wikitext)


def is_tagged(wikitext: str) -> bool:
    """Whether an editor has marked the value as outdated, or has set a date for its update."""
    return any(read_template(wikitext, tag.start()) for tag in _TAG.finditer(wikitext))

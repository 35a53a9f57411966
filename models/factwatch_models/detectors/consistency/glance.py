"""A glance at the wikitext, which spares most articles the reading of any sentence."""

import re
from collections.abc import Sequence

from ...document.document import PageFacts
from ...wikitext.values import Date, Quantity, Value, own_words
from . import statements
from .restatements import Form, Place

OPENING = 400  # characters of the lead
_AROUND_CUE = 30  # characters
_GROUPING = re.compile(r"(?<=\d)(?:[.,\s]|&nbsp;)(?=\d{3}(?!\d))")
_NUMBER = re.compile(r"\d{1,18}")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")


def _spellings(page: PageFacts, value: Value) -> list[str]:
    """A date as the field writes it, as the language does, and with the month first."""
    date = value.dates[0]
    if not date.month:
        return [str(date.year)]
    usual = own_words(Value.of_date(date), page.reader.language)
    day, _, month = usual.removesuffix(f" {date.year}").partition(" ")
    return [value.text, usual, f"{month} {day}, {date.year}"]


def _holds(text: str, spellings: Sequence[str]) -> bool:
    text = text.replace("[[", "").replace("]]", "").replace("&nbsp;", " ")
    return any((start := text.find(one)) >= 0 and not text[start - 1 : start].isdigit() for one in spellings)


def _may_slip(text: str, date: Date) -> bool:
    is_near = any(abs(int(year) - date.year) <= statements.SLIP for year in statements.YEAR.findall(text))
    return is_near and bool(_DAY.search(text))


def repeats(wikitext: str, figure: Quantity) -> bool:
    """Whether a sentence plainly has a figure, and no later year."""
    numbers = [int(number) for number in _NUMBER.findall(_GROUPING.sub("", wikitext))]
    years = map(int, statements.YEAR.findall(wikitext))
    return figure.amount in numbers and not (figure.as_of and max(years, default=0) > figure.as_of.year)


def may_differ(page: PageFacts, value: Value, places: Sequence[Place]) -> bool:
    """False if the prose plainly repeats a date in these places, or has none like it there."""
    spellings = _spellings(page, value)
    if any(place.form is Form.FIRST_SENTENCE for place in places):
        opening = page.article.lead_wikitext[:OPENING]
        if statements.YEAR.search(opening) and not _holds(opening, spellings):
            return True
    for search in {statements.search_for(place.cue) for place in places if place.form is Form.SENTENCE}:
        text = page.article.wikitext
        windows = (
            text[max(0, one.start() - _AROUND_CUE) : one.end() + _AROUND_CUE] for one in search.finditer(text)
        )
        if any(_may_slip(window, value.dates[0]) and not _holds(window, spellings) for window in windows):
            return True
    return False

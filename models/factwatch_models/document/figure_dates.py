"""The date that the text gives to a figure of the infobox."""

import re
from collections.abc import Iterator

from ..wikitext.values import Date, FoundDate, FoundFigure, Quantity, same_amount
from .fields import Field
from .parts import Sentence

_MIN_DIGITS = 3  # that are no trailing zeros; a rounder figure recurs by chance
_NUMBER = re.compile(r"\d[\d,.]*\d")
_AFTER_FIGURE = r"(?: [a-z-]+){0,2}(?: \(| <dating_link> )(?:<dating_filler> )*"
_BEFORE_DATE = r"\b<dating_opener> (?:<dating_filler> )*(?:\d{4}[-–/])?$"


def _dates(sentence: Sentence, figure: FoundFigure, date: FoundDate) -> bool:
    """Whether the date is said of the figure, and not of a founding that the sentence also tells of."""
    words, text = sentence.article.profile.language.restating, sentence.text
    if words.pattern(_AFTER_FIGURE).fullmatch(text, figure.end, date.start):
        return True
    is_only = len({found.date.year for found in sentence.dates}) == 1
    is_nearest = is_only or (date.date == figure.quantity.as_of and date.start < figure.start)
    is_census = words.pattern("<census_year>").match(text, date.start)
    return is_nearest and bool(is_census or words.pattern(_BEFORE_DATE).search(text[: date.start]))


def _in_sentence(sentence: Sentence, own: Quantity) -> Iterator[Date]:
    for figure in sentence.article.reader.figures_in(sentence.text):
        if same_amount(own._replace(unit=""), figure.quantity._replace(unit="")):
            yield from (date.date for date in sentence.dates if _dates(sentence, figure, date))


def date_in_text(field: Field) -> Date | None:
    """The latest date for which a sentence gives the field's figure."""
    article, own, number = field.box.article, field.value.quantity, _NUMBER.search(field.value.text)
    digits = re.sub(r"\D", "", number[0]) if number else ""
    if not (own and article.profile.language.restating) or len(digits.strip("0")) < _MIN_DIGITS:
        return None
    # Most figures are not repeated, which a plain search shows.
    prose = article.wikitext[article.text.lead.start :]
    if not (number and any(form in prose for form in (number[0], digits, f"{int(digits):,}"))):
        return None
    sentences = article.sentences(re.compile("[,.]?".join(digits)))
    return max((date for sentence in sentences for date in _in_sentence(sentence, own)), default=None)

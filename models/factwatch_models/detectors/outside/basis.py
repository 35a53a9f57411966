"""How a figure was found, and for which period. Only a figure on the same basis can replace it."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from ...document import Box, Field
from ...findings.evidence import Context
from ...findings.outside_facts import NEVER, Mark, OutsideFigure
from ...languages import Language, alternatives, cldr, phrase_pattern
from ...records import DAY
from ...wikitext.values import Date, Quantity, Span
from ...wikitext.values.lexicon import lexicon
from ...wikitext.words import words_of, written_words, years_in
from ..age import cohorts, dated_fields
from .amounts import agree

_SHORTEST_YEAR = 350 * DAY  # a fiscal year can be 52 weeks
_WEEK = 7  # days
_DOLLAR = "USD"  # what a bare "$" is read as


def marks_in(language: Language, *texts: str) -> tuple[Mark, ...]:
    """What the words of some texts, such as a value and its field's name, say of a figure."""
    text = "\n".join(texts).replace("_", " ")
    return tuple(mark for mark in Mark if language.pattern(mark).search(text))


def marks_of(field: Field, figure: Quantity | None = None) -> tuple[Mark, ...]:
    """What a field says of its figure or its date. In a list, only that figure's line counts."""
    value = field.value
    lines = (item for item in value.items if figure and item.quantity == figure and item.as_of)
    value, reader = next(lines, value), field.box.article.reader
    marks = marks_in(language := field.box.article.profile.language, field.name, value.text, *value.links)
    months = [month for word in written_words(value.text) if (month := reader.month_of(word))]
    if len(months) == 2 and len(set(years_in(value.text))) == 1:
        marks += (Mark.PART_OF_YEAR,) * ((months[1] - months[0]) % 12 not in (0, 11))
    if figure and not figure.is_money and len(value.figures) == 1 and not value.filled_by_template:
        marks += (Mark.ONE_COUNTRY,) * bool(_countries(language).search(value.text))
    if (figure or not marks) and (remarks := reader.remarks(value)):
        known = " ".join(said for mark in marks for said in language.pattern(mark).findall(value.text))
        marks += (Mark.NARROWED,) * (not set(remarks) <= set(words_of(known)))
    return marks


@cache
def _countries(language: Language) -> re.Pattern[str]:
    names = cldr.locale_or_english(language.code).territories.items()
    return phrase_pattern(tuple(name for code, name in names if code.isalpha()))


def is_census(marks: Collection[Mark]) -> bool:
    """Whether they tell of a count. A "census estimate" is an estimate."""
    return Mark.CENSUS in marks and Mark.ESTIMATE not in marks


def _holds_census(field: Field, own: OutsideFigure, others: Sequence[OutsideFigure]) -> bool:
    """As the page says; or estimates have their own field, which is filled or which a source rules out."""
    if is_census(own.marks) or not (field.profile and field.profile.estimated_in):
        return is_census(own.marks)
    is_counted = any(is_census(other.marks) and agree(other.quantity, own.quantity) for other in others)
    return is_counted or bool(field.box.named(field.profile.estimated_in))


def _census_years(field: Field, context: Context) -> Sequence[int]:
    dated = dated_fields.figure(field, context)
    return country.censuses if dated and (country := cohorts.country(dated, context)) else ()


def _is_next_year(own: OutsideFigure, other: OutsideFigure) -> bool:
    """Whether accounts are for a whole year, which lies mostly after ours. "FY2023" may end in 2024."""
    if Mark.PART_OF_YEAR in own.marks + other.marks:
        return False
    start, end = other.period or (None, None)
    if not (start and end):
        return not _closes_our_year(own, other)
    was = own.quantity.as_of or NEVER
    overlaps = (start.start + end.end) // 2 <= was.end < end.start
    return end.end - start.start >= _SHORTEST_YEAR and not overlaps


def _closes_our_year(own: OutsideFigure, other: OutsideFigure) -> bool:
    """A fiscal year of 53 weeks ends in the first days of the next year, and is named after the old one."""
    was, date = own.quantity.as_of or NEVER, other.quantity.as_of or NEVER
    return not was.month and date[:2] == (was.year + 1, 1) and 1 < date.day <= _WEEK


def on_same_basis(
    field: Field, own: OutsideFigure, others: Sequence[OutsideFigure], context: Context
) -> list[bool]:
    """For each outside figure, whether its method and its period allow it to stand where ours does."""
    if own.quantity.is_money:
        return [
            _is_next_year(own, other) and (Mark.ESTIMATE in own.marks or Mark.ESTIMATE not in other.marks)
            for other in others
        ]
    if _holds_census(field, own, others):
        years = _census_years(field, context)
        return [
            is_census(other.marks)
            or (Mark.ESTIMATE not in other.marks and (other.quantity.as_of or NEVER).year in years)
            for other in others
        ]
    is_domestic = Mark.ONE_COUNTRY in own.marks
    is_for_estimates = Mark.ESTIMATE in marks_in(field.box.article.profile.language, field.name)
    return [
        not (_closes_our_year(own, other) or (is_for_estimates and is_census(other.marks)))
        and is_domestic == (Mark.ONE_COUNTRY in other.marks)
        for other in others
    ]


@cache
def _us_dollars(language: Language) -> re.Pattern[str]:
    """The names that no other dollar has: those with a capital."""
    names = (name for name, code in lexicon(language).currencies.items() if code == _DOLLAR)
    return re.compile(alternatives(name for name in names if name != name.lower()))


def is_bare_dollar(field: Field, figure: Quantity) -> bool:
    """Whether a figure was read as US dollars, though its field does not say which dollar it means."""
    is_named = _us_dollars(field.box.article.profile.language).search
    return figure.unit == _DOLLAR and not is_named(" ".join((field.value.text, *field.value.links)))


def has_other_dollars(box: Box) -> bool:
    """Whether its first sentence or a field puts the subject in a country that writes its currency "$"."""
    profile = box.article.profile
    countries = (box.fields[name].value.text for name in box.named(profile.template(box.family).country))
    return any(
        map(profile.language.pattern("other_dollars").search, (box.article.first_sentence, *countries))
    )


def may_be_other_dollars(field: Field, own: Quantity) -> bool:
    """Whether a bare "$" stands on the page of a subject whose own country writes its currency so."""
    return is_bare_dollar(field, own) and has_other_dollars(field.box)


def season_of(field: Field, figure: Quantity) -> Span | None:
    """The two years, such as "2020/21", that date a count. Its own date is the second."""
    spans = field.box.article.reader.scanner.scan(field.value.text).spans if not figure.is_money else ()
    return next((found.span for found in spans if found.is_season and found.span.end == figure.as_of), None)


def in_years_of(own: OutsideFigure, other: OutsideFigure) -> OutsideFigure:
    """The other figure, dated as ours is. Beside plain years, a count of "2020/21" is of autumn 2020."""
    start, end = other.period or (None, None)
    is_season = start and end and (start, end) == (Date(end.year - 1), other.quantity.as_of)
    return other.dated(start, ()) if is_season and not (own.period or own.quantity.is_money) else other

"""A term that the infobox leaves open, though the article says that it is over.

That a successor is named shows nothing: they may be only elected, or the seats were renumbered.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from ...document import Box, Field
from ...document.subject import Ending
from ...findings.evidence import Context
from ...profile import NUMBER, keys
from ...wikitext.values import Date, Kind, Span, Value
from ...wikitext.words import years_in
from ..dating import ending
from . import statements

_DIGITS = re.compile(r"\d+")
_OF_AGE = 16  # years
_DASHES = ("-", "–", "—")


def partner(field: Field, pairs: Mapping[str, str]) -> str | None:
    """The field that `pairs` couples with this one, by its number: "" if it is empty, None if unknown."""
    if (other := next(filter(None, map(pairs.get, keys(field.name))), None)) is None:
        return None
    wanted = other.replace(NUMBER, "".join(_DIGITS.findall(field.name)[:1]))
    return next(iter(field.box.named([wanted])), "")


def term(field: Field) -> Span | None:
    """The span that a field holds, or that it starts and another field ends."""
    value, end_field = field.value, partner(field, field.box.article.profile.restated.terms)
    if end_field is None or not value.date:
        # "War in Afghanistan (2001–present)" is a name.
        return None if any(years_in(link) for link in value.links if "(" in link) else value.span
    if not end_field:
        return Span(value.date)
    end = field.box.filled[end_field].value
    if end.dates:
        return Span(value.date, max(end.dates))
    return Span(value.date) if end.span else None


def _own_spans(box: Box) -> list[str]:
    return box.named(box.article.profile.template(box.family).spans)


def _is_election_day(field: Field) -> bool:
    names = field.box.article.profile.restated.candidacies
    return any(partner(field, dict.fromkeys(keys(field.name), name)) for name in names)


def _is_anothers_birth(field: Field, start: Date) -> bool:
    """After a name, years that start in the subject's childhood or before are that person's life."""
    if field.value.kind is Kind.SPAN and not (field.value.words or field.value.links):
        return False
    born = field.box.article.subject.life_dates.born if field.is_open_span else None
    return bool(born and start.year < born.date.year + _OF_AGE)


def open_terms(box: Box) -> dict[Field, Date]:
    """The fields that hold a term of the subject's with no end, each with its start."""
    given = box.article.profile.restated
    fields = [box.filled[name] for name in box.named(given.terms) if not _is_election_day(box.filled[name])]
    if spans := [field for field in box.filled.values() if field.is_open_span]:
        own = {*box.named(given.lifelong), *_own_spans(box)}
        # A child's years or a record's may go on without the subject, but bare years are its own.
        bare = {field for field in spans if field.value.kind is Kind.SPAN and not field.value.words}
        fields += (field for field in spans if field.name in own or field in bare)
    starts = {field: span.start for field in fields if (span := term(field)) and span.start and span.is_open}
    latest = ((field, start) for field, start in starts.items() if start == max(field.value.dates))
    return {field: start for field, start in latest if not _is_anothers_birth(field, start)}


def outlived(field: Field, start: Date, context: Context) -> Ending | None:
    """The end of an open term's subject, if that closes the term."""
    end = ending(box := field.box, context)
    # After a later start, it has re-formed.
    if not (end and end.date) or end.date.start > context.clock.now or start.start > end.date.end:
        return None
    # A firm's or band's end closes only its own span, and not while it still "is".
    is_over = end.is_death or (field.name in _own_spans(box) and box.article.subject.by_first_sentence)
    return end if is_over else None


def lasted_until_death(field: Field) -> bool:
    """Whether it is written as going on, and the text tells of no retirement, divorce or the like."""
    article = field.box.article
    words = article.profile.language.restating
    return field.is_open_span and not (words and words.words("earlier_end").search(article.prose))


@lru_cache(maxsize=4)
def _years(box: Box) -> set[int]:
    fields = filter(statements.is_dated, box.filled.values())
    return {date.year for field in fields for date in field.value.dates}


def closed_in_first_sentence(field: Field, start: Date, context: Context) -> Value | None:
    """An open term's end, if the first sentence tells of just one span, from the same start."""
    box, article = field.box, field.box.article
    # While a band still "is", a span in that sentence is of something else than its own years.
    if len(article.first_dates) < 2 or (
        field.name in _own_spans(box) and not article.subject.by_first_sentence
    ):
        return None
    text, life = article.first_sentence, article.subject.life_dates.dates
    if len(dates := [found for found in article.first_dates if found not in life]) != 2:
        return None
    first, last = dates
    between = text[first.end : last.start].strip().lower()
    if between not in (*_DASHES, *article.profile.restated.until) or not first.date.agrees(start):
        return None
    # A term may be given its planned end; and one that goes on under another name has the year again.
    is_over = start < last.date and last.date.end < min(article.newest.timestamp, context.clock.now)
    is_repeated = article.lead.count(str(last.date.year)) > 1 or last.date.year in _years(box)
    return statements.date_value(text, last) if is_over and not is_repeated else None

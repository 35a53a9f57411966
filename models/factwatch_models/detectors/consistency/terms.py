"""A term that the infobox leaves open, though the article says that it is over.

That a successor is named shows nothing: they may be only elected, or the seats were renumbered.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...document import Box, Field
from ...document.subject import Ending
from ...findings.evidence import Context
from ...profile import NUMBER, keys
from ...wikitext.values import Date, Kind, Span, Value
from ...wikitext.words import years_in
from ..dating import ending
from . import statements

_DIGITS = re.compile(r"\d+")
_DASHES = ("-", "–", "—")


class OpenTerm(NamedTuple):
    """A field that starts a term which has no end."""

    field: Field
    start: Date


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


def open_terms(box: Box) -> list[OpenTerm]:
    """The subject's own. A child's years or a record's may go on without it, but bare years are its own."""
    given = box.article.profile.restated
    fields = [box.filled[name] for name in box.named(given.terms)]
    for field in (field for field in box.filled.values() if field.is_open_span):
        is_bare = field.value.kind is Kind.SPAN and not field.value.words
        if is_bare or field.name in (*box.named(given.lifelong), *_own_spans(box)):
            fields.append(field)
    spans = ((field, term(field)) for field in dict.fromkeys(fields))
    return [
        OpenTerm(field, span.start)
        for field, span in spans
        if span and span.start and span.is_open and span.start == max(field.value.dates)
    ]


def outlived(term: OpenTerm, context: Context) -> Ending | None:
    """The end of its subject. A firm's or band's closes only its own span, and not while it still "is"."""
    box = term.field.box
    end = ending(box, context)
    # After a later start, it has re-formed.
    if not (end and end.date) or end.date.start > context.clock.now or term.start.start > end.date.end:
        return None
    is_over = end.is_death or (term.field.name in _own_spans(box) and box.article.subject.by_first_sentence)
    return end if is_over else None


def closed_in_first_sentence(term: OpenTerm, context: Context) -> Value | None:
    """The term's end, if the first sentence tells of just one span, from the same start."""
    article = term.field.box.article
    if len(article.first_dates) < 2:
        return None
    text, life = article.first_sentence, article.subject.life_dates.dates
    if len(dates := [found for found in article.first_dates if found not in life]) != 2:
        return None
    first, last = dates
    between = text[first.end : last.start].strip().lower()
    if between not in (*_DASHES, *article.profile.restated.until) or not first.date.agrees(term.start):
        return None
    # A term may be given its planned end; and one that goes on under another name has the year again.
    is_over = term.start < last.date and last.date.end < min(article.newest.timestamp, context.clock.now)
    elsewhere = (field.value.dates for field in term.field.box.filled.values() if statements.is_dated(field))
    is_repeated = article.lead.count(str(last.date.year)) > 1 or any(
        date.year == last.date.year for dates in elsewhere for date in dates
    )
    return statements.date_value(text, last) if is_over and not is_repeated else None

"""A term that the infobox leaves open, though the article says that it is over.

That a successor is named shows nothing: they may be only elected, or the seats were renumbered.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...document.document import Box
from ...findings.evidence import Context
from ...profile import NUMBER, keys
from ...wikitext.values import Date, Span, Value
from ..dating import fields_named
from ..ended import Ending, by_first_sentence, ending
from . import statements
from .known import known

_DIGITS = re.compile(r"\d+")
_MAY_BE_OPEN = re.compile(r"\d{4}[\]}]*\s*(?:[-–—]|&[mn]dash;|\{\{|to\b)(?!\s*\[*\d)")
_BARE_AND_OPEN = re.compile(r"(?:[\d\W]|<br ?/?>){0,80}?\d{4}\W{0,3}(?:[-–—]|&[mn]dash;) ?[^\W\d]{0,15}")
_DASHES = ("-", "–", "—")


class OpenTerm(NamedTuple):
    field: str
    start: Date


def partner(box: Box, name: str, pairs: Mapping[str, str]) -> str | None:
    """The field that `pairs` couples with this one, by its number: "" if it is empty, None if unknown."""
    if (other := next(filter(None, map(pairs.get, keys(name))), None)) is None:
        return None
    wanted = other.replace(NUMBER, "".join(_DIGITS.findall(name)[:1]))
    return next(iter(fields_named(box, [wanted])), "")


def term(box: Box, name: str) -> Span | None:
    """The span that a field holds, or that it starts and another field ends."""
    value = box.filled[name].value
    end_field = partner(box, name, known(box.page.profile).terms)
    if end_field is None or not value.date:
        # "War in Afghanistan (2001–present)" is a name.
        return (
            None if any(statements.YEAR.search(link) for link in value.links if "(" in link) else value.span
        )
    if not end_field:
        return Span(value.date)
    end = box.filled[end_field].value
    if end.dates:
        return Span(value.date, max(end.dates))
    return Span(value.date) if end.span else None


def open_terms(box: Box) -> list[OpenTerm]:
    """The subject's own. A child's years or a record's may go on without it, but bare years are its own."""
    given = known(box.page.profile)
    names = [name for name in box.filled if not given.terms.keys().isdisjoint(keys(name))]
    if maybe := [name for name, one in box.filled.items() if _MAY_BE_OPEN.search(one.raw)]:
        own = fields_named(box, (*given.lifelong, *box.page.profile.template(box.family).spans))
        names += (name for name in maybe if name in own or _BARE_AND_OPEN.fullmatch(box.filled[name].raw))
    spans = ((name, term(box, name)) for name in dict.fromkeys(names))
    return [
        OpenTerm(name, span.start)
        for name, span in spans
        if span and span.start and span.is_open and span.start == max(box.filled[name].value.dates)
    ]


def outlived(box: Box, terms: list[OpenTerm], context: Context) -> Iterator[tuple[OpenTerm, Ending]]:
    """A firm's or band's end closes only its own span, and not if it is still spoken of in the present."""
    if not (end := ending(box, context)) or not end.date or end.date.start > context.clock.now:
        return
    own_spans = fields_named(box, box.page.profile.template(box.family).spans)
    for one in terms:
        if one.start.start > end.date.end:  # it re-formed, or this came after the death
            continue
        if end.is_death or (one.field in own_spans and any(by_first_sentence(box.page))):
            yield one, end


def closed_in_first_sentence(box: Box, one: OpenTerm, context: Context) -> Value | None:
    """The term's end, if the first sentence tells of just one span, from the same start."""
    page = box.page
    text = page.article.first_sentence
    found = statements.beyond_life_dates(text, statements.dates_in(page.reader, text))
    if len(found) != 2:
        return None
    first, last = found
    between = text[first.end : last.start].strip().lower()
    if between not in (*_DASHES, *known(page.profile).until) or not first.date.agrees(one.start):
        return None
    # A term may be given its planned end; and one that goes on under another name has the year again.
    is_over = one.start < last.date and last.date.end < min(page.newest.timestamp, context.clock.now)
    elsewhere = (value.dates for value in statements.dated_fields(box, box.filled).values())
    is_repeated = page.article.lead.count(str(last.date.year)) > 1 or any(
        date.year == last.date.year for dates in elsewhere for date in dates
    )
    return statements.date_value(text, last) if is_over and not is_repeated else None

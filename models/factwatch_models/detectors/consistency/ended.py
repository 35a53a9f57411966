"""The article says that its subject is over, while a field still speaks of the present."""

import re
from collections.abc import Iterator

from ...document import Box, Field
from ...document.subject import Sign
from ...findings.evidence import Context, Evidence
from ...fixes import Proposal
from ...records import EMPTIED, YEAR
from ...wikitext.values import Date, Kind, Span, Value
from ...wikitext.words import words_of, years_in
from . import terms

_REUNION = 5 * YEAR  # for so long, a group that met again may do so once more

MESSAGES = {
    "contradiction-past-tense": "This is left open, but the first sentence is in the past tense.",
    "contradiction-members": "The article ends the group in {end}, so these are its past members.",
}


def _is_in_past_tense(box: Box) -> bool:
    """Of a group or a thing. Of a person it would hint at a death, which takes more proof."""
    subject, profile = box.article.subject, box.article.profile
    if not (said := subject.by_first_sentence) or said.sign is not Sign.PAST_TENSE:
        return False
    has_members = box.named(profile.restated.members + profile.restated.past_members)
    words = profile.language.restating
    return bool(
        has_members or subject.is_known_thing or (words and subject.is_called(words.listed("groups")))
    )


def _last_year(years: Field, context: Context) -> Date | None:
    """The last of a group's years, unless they tell of a pause, or of a recent appearance after its end."""
    value, words = years.value, years.box.article.profile.language.restating
    if not (value.span and value.span.end) or words.words("pause").search(value.text.lower()):
        return None
    last = max(value.dates)
    return last if last.end + _REUNION * (last != value.span.end) < context.clock.end else None


def _has_dated_end(field: Field, context: Context) -> bool:
    """Then `terms` has more to say."""
    start = terms.open_terms(field.box).get(field)
    return bool(
        start
        and (terms.outlived(field, start, context) or terms.closed_in_first_sentence(field, start, context))
    )


def _is_placeholder(field: Field) -> bool:
    """Whether it says "None" or "Disbanded", and so names nobody."""
    endings = field.box.article.profile.endings
    return field.value.text.strip("().").lower() in (*endings.over, *endings.going) or not words_of(
        field.value.text
    )


def _came_back(box: Box, end: Date) -> bool:
    """Whether the lead tells of a reunion that the years lack."""
    article, is_comeback = box.article, box.article.profile.language.restating.words("comeback").search
    told = (sentence for sentence in re.split(r"\.\s", article.lead) if is_comeback(sentence))
    return any(year > end.year for sentence in told for year in years_in(sentence))


def _move(box: Box) -> Proposal | None:
    """The infobox lists all members of a group that has ended as past ones."""
    past = box.article.profile.restated.past_members
    into = next(iter((*box.named(past), *past)), "")
    if not into or (into in box.filled and _is_placeholder(box.filled[into])):
        return None
    return Proposal(value=Value(Kind.TEXT, EMPTIED), source=box.article.newest, moves_to=into)


def still_current(box: Box, context: Context) -> Iterator[Evidence]:
    """Evidence against open years, and against the current members of a group that has ended."""
    profile = box.article.profile
    spans = [box.fields[name] for name in box.named(profile.template(box.family).spans)]
    for field in *spans, *map(box.fields.__getitem__, box.named(profile.restated.running)):
        is_open = field.is_open_span if field in spans else field.value.span == Span(None)
        if is_open and _is_in_past_tense(box) and not _has_dated_end(field, context):
            yield Evidence(
                part=field,
                case="open in the past tense",
                message="contradiction-past-tense",
                since=field.written_at,
            )
    for name in box.named(profile.restated.members) if spans and profile.language.restating else ():
        end = _last_year(spans[0], context) if _is_in_past_tense(box) else None
        if end and not (_is_placeholder(box.fields[name]) or _came_back(box, end)):
            yield Evidence(
                part=box.fields[name],
                case="members after the end",
                message="contradiction-members",
                facts={"end": end.year},
                since=end.end,
                premises=spans[:1],
                proposal=_move(box),
            )

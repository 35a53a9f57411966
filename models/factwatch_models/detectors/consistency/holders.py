"""A holder, such as a mayor or a manager, whose own article says that they died or left."""

from collections.abc import Iterator
from typing import NamedTuple

from ...document.document import Box, PageFacts
from ...findings.evidence import Context
from ...profile import key
from ...wikitext.plain import LINK, link_target
from ...wikitext.values import Date, Kind, Span, Value
from ..dating import varies
from ..ended import ending
from . import statements, terms
from .known import known

_MAX_LINKS = 4  # in a field; more are a list of past holders


class Departure(NamedTuple):
    field: str
    holder: PageFacts
    date: Date
    is_death: bool


def _may_be_holder(box: Box, name: str, context: Context) -> bool:
    given = box.page.profile.field(box.family, name)
    return given.holder if given else varies(box, name, context)


def _was_holder(box: Box, departure: Departure) -> bool:
    """A field that was only learned to vary must be a bare name, which was written before the departure."""
    field = box.filled[departure.field]
    value = field.value
    if value.span and value.span.start:
        return value.span.start <= departure.date
    if box.page.profile.field(box.family, departure.field):
        return True
    return value.kind is Kind.ENTITY and field.steps[-1].time < departure.date.start


def _role(box: Box, name: str) -> set[str]:
    """The words that name the post: in the field's own name, or in the field that gives its title."""
    title = terms.partner(box, name, known(box.page.profile).titles)
    return set(statements.words_of(box.filled[title].value.text if title else key(name)))


def _is_the_post(post: Value, box: Box, name: str) -> bool:
    """Whether a field of the holder's own infobox names the place that they hold here."""
    title = box.page.title
    words = set(statements.words_of(" ".join((post.text, *post.links))))
    if not words >= set(statements.words_of(title.partition(",")[0].partition(" (")[0])):
        return False
    # "Deputy Mayor of X" is not "Mayor of X": nothing may be said but the role and the place.
    rest = words - set(statements.words_of(title)) - set(known(box.page.profile).fillers)
    role = _role(box, name)
    return bool(rest & role) and rest <= role if rest else title in post.links


def _terms_here(holder: Box, box: Box, name: str) -> list[Span | None]:
    posts = known(holder.page.profile).posts
    spans = []
    for field, one in holder.filled.items():
        when = terms.partner(holder, field, posts)
        if when is not None and _is_the_post(one.value, box, name):
            spans.append(terms.term(holder, when) if when else None)
    return spans


def _departure(box: Box, name: str, holder: PageFacts, context: Context) -> Departure | None:
    boxes = [one for one in holder.boxes if one.filled]
    spans = [span for one in boxes for span in _terms_here(one, box, name)]
    ends = [span.end for span in spans if span and span.end]
    if ends and len(ends) == len(spans):
        # Whoever passed straight to another post may hold the same one under a new name or number.
        later = (
            one.start
            for own in boxes
            for one in terms.open_terms(own)
            if _is_renamed(own, one.field, box, name)
        )
        if not any(start.year >= max(ends).year for start in later):
            return Departure(field=name, holder=holder, date=max(ends), is_death=False)
    if boxes and (end := ending(boxes[0], context)) and end.is_death and end.date:
        return Departure(field=name, holder=holder, date=end.date, is_death=True)
    return None


def _is_renamed(holder: Box, start_field: str, box: Box, name: str) -> bool:
    """Whether an open term of the holder's is in a post that is unnamed, or also mentions this place."""
    posts = known(holder.page.profile).posts
    named = [
        one.value
        for field, one in holder.filled.items()
        if terms.partner(holder, field, posts) == start_field
    ]
    place = set(statements.words_of(box.page.title.partition(",")[0]))
    return not named or any(
        place <= set(statements.words_of(" ".join((one.text, *one.links)))) for one in named
    )


def departures(box: Box, context: Context) -> Iterator[Departure]:
    for name, field in box.filled.items():
        if not 0 < field.raw.count("[[") <= _MAX_LINKS or not _may_be_holder(box, name, context):
            continue
        if not any(context.library.page(link_target(link[1])) for link in LINK.finditer(field.raw)):
            continue
        value = field.value
        # A closed span or a dagger shows that the editors know.
        if not value.links or "†" in value.text or (value.dates and not (value.span and value.span.is_open)):
            continue
        holder = context.library.page(value.links[-1] if value.span and value.items else value.links[0])
        found = _departure(box, name, holder, context) if holder and holder.id != box.page.id else None
        if (
            found
            and found.date.end < context.clock.now
            and _was_holder(box, found)
            and not ending(box, context)
        ):
            yield found

"""A holder, such as a mayor or a manager, whose own article says that they died or left."""

from collections.abc import Iterator
from typing import NamedTuple

from ...document import Article, Box, Field
from ...findings.evidence import Context
from ...profile import key
from ...wikitext.values import Date, Kind, Span
from ..dating import ending, varies
from . import terms
from .statements import cue_words

_MAX_LINKS = 4  # in a field; more are a list of past holders


class Departure(NamedTuple):
    """When the holder that a field names died or left."""

    field: Field
    holder: Article
    date: Date
    is_death: bool


def _was_holder(departure: Departure) -> bool:
    """A field that was only learned to vary must be a bare name, which was written before the departure."""
    field, value = departure.field, departure.field.value
    if value.span and value.span.start:
        return value.span.start <= departure.date
    return bool(field.profile) or (value.kind is Kind.ENTITY and field.written_at < departure.date.start)


def _words(field: Field) -> set[str]:
    return set(cue_words(" ".join((field.value.text, *field.value.links))))


def _is_the_post(post: Field, field: Field) -> bool:
    """Whether a field of the holder's own infobox names the place that they hold here."""
    title, restated = field.box.article.title, field.box.article.profile.restated
    if not _words(post) >= set(cue_words(title.partition(",")[0].partition(" (")[0])):
        return False
    # "Deputy Mayor of X" is not "Mayor of X": nothing may be said but the role and the place.
    rest = _words(post).difference(cue_words(title), restated.fillers)
    titled = terms.partner(field, restated.titles)
    role = set(cue_words(field.box.filled[titled].value.text if titled else key(field.name)))
    return rest <= role if rest else title in post.value.links


def _terms_here(holder: Article, field: Field) -> Iterator[Span | None]:
    for post in holder.fields:
        when = terms.partner(post, holder.profile.restated.posts)
        if when is not None and _is_the_post(post, field):
            yield terms.term(post.box.filled[when]) if when else None


def _is_renamed(start: Field, title: str) -> bool:
    """Whether an open term of the holder's is in a post that is unnamed, or also mentions this place."""
    posts = start.box.article.profile.restated.posts
    named = [post for post in start.box.filled.values() if terms.partner(post, posts) == start.name]
    return not named or any(_words(post).issuperset(cue_words(title.partition(",")[0])) for post in named)


def _departure(field: Field, holder: Article, context: Context) -> Departure | None:
    spans = list(_terms_here(holder, field))
    ends = [span.end for span in spans if span and span.end]
    if ends and len(ends) == len(spans):
        # Whoever passed straight to another post may hold the same one under a new name or number.
        later = (
            term
            for box in holder.boxes
            for term in terms.open_terms(box)
            if term.start.year >= max(ends).year
        )
        if not any(_is_renamed(term.field, field.box.article.title) for term in later):
            return Departure(field, holder, max(ends), is_death=False)
    end = next((ending(box, context) for box in holder.main_boxes.values()), None)
    return Departure(field, holder, end.date, is_death=True) if end and end.is_death and end.date else None


def departures(box: Box, context: Context) -> Iterator[Departure]:
    """For each field that names a holder who is gone."""
    for name, field in box.filled.items():
        if not (given.holder if (given := field.profile) else varies(box, name, context)):
            continue
        if len(targets := field.link_targets) > _MAX_LINKS or not any(map(context.library.article, targets)):
            continue
        value = field.value
        # A closed span or a dagger shows that the editors know.
        if not value.links or "†" in value.text or (value.dates and not (value.span and value.span.is_open)):
            continue
        holder = context.library.article(value.links[-1] if value.span and value.items else value.links[0])
        found = _departure(field, holder, context) if holder and holder.id != box.article.id else None
        if found and found.date.end < context.clock.now and _was_holder(found) and not ending(box, context):
            yield found

"""A holder, such as a mayor or a manager, whose own article says that they died or left."""

from collections.abc import Iterator

from ...document import Article, Box, Field
from ...findings.evidence import Context, Evidence
from ...profile import key
from ...wikitext.values import Date, Kind, Span
from .. import people
from ..age.dated_fields import in_words
from ..dating import ending, known_fields
from . import terms
from .statements import cue_words

_MAX_LINKS = 4  # in a field; more are a list of past holders


def _was_holder(field: Field, left: Date) -> bool:
    """A field that was only learned to vary must be a bare name, which was written before the departure."""
    value = field.value
    if value.span and value.span.start:
        return value.span.start <= left
    return bool(field.profile) or (value.kind is Kind.ENTITY and field.written_at < left.start)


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


def _left(field: Field, holder: Article) -> Date | None:
    """When the holder's last term in this post ended, if all of them have."""
    spans = list(_terms_here(holder, field))
    ends = [span.end for span in spans if span and span.end]
    if not ends or len(ends) < len(spans):
        return None
    # Whoever passed straight to another post may hold the same one under a new name or number.
    open_terms = (term for box in holder.boxes for term in terms.open_terms(box).items())
    later = (post for post, start in open_terms if start.year >= max(ends).year)
    return None if any(_is_renamed(post, field.box.article.title) for post in later) else max(ends)


def _gone(field: Field, holder: Article, now: int) -> tuple[Date | None, bool]:
    """When the holder left or died, and whether they left."""
    left = _left(field, holder)
    return left or people.death_of_holder(field, holder, now), bool(left)


def departures(box: Box, context: Context) -> Iterator[Evidence]:
    """Evidence against each field that names a holder who is gone."""
    for field, known in known_fields(box, context).items():
        if not (known.holder if field.profile else known.varies):
            continue
        if len(targets := field.link_targets) > _MAX_LINKS or not any(map(context.library.article, targets)):
            continue
        value = field.value
        # A closed span or a dagger shows that the editors know.
        if not value.links or "†" in value.text or (value.dates and not (value.span and value.span.is_open)):
            continue
        holder = context.library.article(value.links[-1] if value.span and value.items else value.links[0])
        if not holder or holder.id == box.article.id:
            continue
        # No sync keeps an article outside the projects up to date, so what it tells is looked up afresh.
        if not _gone(field, holder, context.clock.now)[0] or not (
            fresh := context.library.holder(holder.title)
        ):
            continue
        date, left = _gone(field, fresh, context.clock.now)
        if date and date.end < context.clock.now and _was_holder(field, date) and not ending(box, context):
            yield Evidence(
                part=field,
                case="holder left" if left else "holder died",
                message="contradiction-holder-left" if left else "contradiction-holder-died",
                facts={"end": in_words(date)},
                since=date.start,
                sources=[holder.newest],
                ready_at=0 if left else people.death_settles(fresh),
            )

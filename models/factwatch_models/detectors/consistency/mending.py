"""Whether a place that the others outvote may be mended without asking, and with what."""

import re
from collections.abc import Iterator, Sequence

from ...document import Article, Category, Field, Sentence
from ...fixes import Proposal
from ...fixes.applying import parameters
from ...fixes.sources import notes_in
from ...records import DAY, Place, PlaceKind, Replacement
from ...wikitext.references import footnotes_in
from ...wikitext.values import Date, Value
from . import statements
from .restatements import Conflict
from .votes import Vote, Where

_BESIDE = 200  # characters
_AGE = re.compile(r"\([^\d()]*\d{1,3}\)")
_COMMENT = re.compile(r"<!--(.*?)-->", re.S)
_OLDEST = 120  # years
_SAME_ERA = 5  # years; further apart, the country in a category's name may not have existed


def _around(part: object, article: Article) -> str:
    """The wikitext at a place, with its comments."""
    if isinstance(part, Category | Sentence):
        return article.wikitext[max(part.span.start - _BESIDE, 0) : part.span.stop + _BESIDE]
    at = parameters(part.box).get(part.name) if isinstance(part, Field) else None
    return article.wikitext[at.start : at.end] if at else ""


def _is_disputed(conflict: Conflict, sides: Sequence[Vote]) -> bool:
    """Whether a footnote, a tag or a comment at one of the places says that sources differ."""
    article = conflict.field.box.article
    texts = " ".join(_around(part, article) for vote in sides for part in vote.parts).lower()
    return conflict.restatement.is_firm and any(words in texts for words in conflict.restatement.fact.unless)


def _is_deliberate(odd: Vote, right: Date, article: Article) -> bool:
    """Whether an editor has explained the odd date, or has named the other year in a comment on it."""
    part = odd.parts[0]
    is_noted = isinstance(part, Field) and any(note.group for note in footnotes_in(part.raw))
    comments = _COMMENT.findall(_around(part, article))
    return is_noted or (odd.date.year != right.year and any(str(right.year) in text for text in comments))


def _is_challenged(others: Sequence[Vote], right: Date, article: Article) -> bool:
    """Whether an editor has tagged the date that would be copied."""
    texts = (
        _around(part, article) for vote in others for part in vote.parts if not isinstance(part, Category)
    )
    notes = ((text, note) for text in texts for note in notes_in(text, article.reader) if not note.is_source)
    return any(text[: note.start].endswith(str(right.year)) and not note.is_lasting for text, note in notes)


def _may_follow_a_source(
    odd: Vote, others: Sequence[Vote], right: Date, conflict: Conflict, now: int
) -> bool:
    """Whether it is cited, or is prose that gives the other day of one night. Then sources may differ."""
    fact, subject = conflict.restatement.fact, conflict.field.box.article.subject
    if odd.is_cited and odd.where is Where.FIRST_SENTENCE:
        # Its reference may be for anything in it. But it is all that a living person's date may rest on.
        if fact.private and subject.may_be_alive(now) and not any(vote.is_cited for vote in others):
            return True
    elif odd.is_cited and odd.where is not Where.ARGUMENT:
        return True
    is_next_day = odd.date.day and right.day and abs(odd.date.start - right.start) == DAY
    return bool(fact.overnight and is_next_day and isinstance(odd.parts[0], Sentence))


def _leaves_an_age(odd: Vote, right: Date) -> bool:
    """Whether an age is written out, which another year would make wrong."""
    if odd.date.year == right.year:
        return False
    if isinstance(part := odd.parts[0], Sentence) and odd.where is Where.SENTENCE:
        figures = (found.quantity for found in part.article.reader.figures_in(part.text))
        return any(0 < figure.amount <= _OLDEST for figure in figures)
    if not isinstance(part, Field):
        return False
    deaths = part.box.named(part.box.article.profile.template(part.box.family).dies)
    return any(_AGE.search(part.box.wikitexts[name]) for name in deaths)


def _leaves_a_category(odd: Vote, right: Date, conflict: Conflict) -> bool:
    """A category "1984 songs" may have to follow "1984 singles". Nothing follows a year of birth."""
    if not isinstance(odd.parts[0], Category) or conflict.restatement.fact.private:
        return False
    dated = (
        said.part for said in statements.in_categories(conflict.field.box.article) if said.date == odd.date
    )
    is_far = len(odd.parts) > 1 and abs(odd.date.year - right.year) > _SAME_ERA
    decade = f"{odd.date.year // 10}0s" if odd.date.year // 10 != right.year // 10 else ""
    if decade and any(decade in category.name for category in conflict.field.box.article.categories):
        return True
    return is_far or any(other not in odd.parts for other in dated)


def _headings(article: Article, odd: Date, right: Date) -> Iterator[Replacement]:
    """A life's first section may be headed by its years."""
    for heading in re.finditer(rf"(?m)^(=+ *){odd.year}(?= ?[-–—] ?\d).*", article.wikitext):
        new = heading[0].replace(str(odd.year), str(right.year), 1)
        if new != heading[0]:
            yield Replacement(Place(PlaceKind.SENTENCE), heading[0], new)


def mending(conflict: Conflict, odd: Vote, others: Sequence[Vote], right: Date, now: int) -> Proposal | None:
    """None if sources may differ, or if part of the fact would be lost or stay wrong."""
    article, (part, *alike) = conflict.field.box.article, odd.parts
    if (odd.date.month and not right.day) or (isinstance(part, Field) and not part.value.date):
        return None
    if odd.where is not Where.ARGUMENT and (
        _is_disputed(conflict, (odd, *others)) or _is_deliberate(odd, right, article)
    ):
        return None
    if conflict.restatement.fact.private and _is_challenged(others, right, article):
        return None
    if (
        _may_follow_a_source(odd, others, right, conflict, now)
        or _leaves_an_age(odd, right)
        or _leaves_a_category(odd, right, conflict)
    ):
        return None
    return Proposal(
        value=Value.of_date(right if odd.date.month else Date(right.year)),
        source=article.newest,
        replaces=Value.of_date(odd.date),
        alike=[category for category in alike if isinstance(category, Category)],
        beside=list(_headings(article, odd.date, right)) if conflict.restatement.fact.private else (),
    )

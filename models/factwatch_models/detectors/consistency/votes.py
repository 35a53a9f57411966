"""Counts the places that take each side of a disagreement about a date. Two outvote one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import NamedTuple

from ...document import Article, Category, Field, Part, Sentence
from ...findings.evidence import Context
from ...profile import Aspect, KnownFact
from ...records import Source
from ...wikitext.values import Date, Value
from ..people import is_of_the_living
from . import date_conflicts, statements
from .restatements import Conflict, Form, Restatement, Statement

_OPENING = 3  # sentences into which the first one may have been split, as at "b." or "Jr."


class Where(StrEnum):
    """A place that can state a date, as the bot calls it."""

    INFOBOX = "the infobox"
    FIRST_SENTENCE = "the first sentence"
    CATEGORY = "a category"
    FIELD = "another field"
    ARGUMENT = "the template for the age"
    SENTENCE = "the text"
    DESCRIPTION = "the short description"
    METADATA = "the metadata"
    WIKIDATA = "Wikidata"


class Vote(NamedTuple):
    """What one place says. Categories that say the same are one place."""

    where: Where
    value: Value
    parts: Sequence[Part] = ()  # none where no fix can reach it
    source: Source | None = None  # on another wiki

    @property
    def date(self) -> Date:
        """The date that it states."""
        return self.value.dates[0]

    @property
    def is_cited(self) -> bool:
        """Whether a reference stands there."""
        references = (
            part.references if isinstance(part, Sentence) else part.value.sources for part in self.parts
        )
        return bool(self.source) or any(references)


class Tally(NamedTuple):
    """The sides of a conflict. A place that fits both, as a year does two of its days, takes none."""

    ours: Sequence[Vote]  # the field's own comes first
    theirs: Sequence[Vote]
    neither: Sequence[Vote]

    @property
    def verdict(self) -> tuple[Vote, Sequence[Vote]] | None:
        """The one place that all the others agree against, and those others; None for a tie."""
        odd, others = sorted((self.ours, self.theirs), key=_weight)
        # A copy can stand in a fix's way, but decides nothing. Bots filled the metadata from the other
        # places, and the template for the age is typed in from the infobox that holds it.
        has_infobox = any(vote.where is Where.INFOBOX for vote in others)
        copies = {Where.METADATA, Where.ARGUMENT} if has_infobox else {Where.METADATA}
        deciding = {vote.where for vote in others} - copies  # so the sentences of the text are one place
        # The metadata backs a place that editors read, but not against three.
        if odd[0].where in (Where.CATEGORY, Where.ARGUMENT) or len(deciding) > 2:
            odd = _without_metadata(odd)
        is_alone = len(odd) == 1 < len(deciding) and odd[0].parts and not self.neither
        is_agreed = all(date_conflicts.fits(most_exact(others).value, vote.date) for vote in others)
        return (odd[0], others) if is_alone and is_agreed else None


def _without_metadata(votes: Sequence[Vote]) -> list[Vote]:
    return [vote for vote in votes if vote.where is not Where.METADATA]


def _weight(side: Sequence[Vote]) -> int:
    return len(_without_metadata(side))


def most_exact(votes: Sequence[Vote]) -> Vote:
    """The first of those that give the most parts of a date."""
    return max(votes, key=lambda vote: sum(map(bool, vote.date)))


def _opening(article: Article, said: Statement) -> Sentence | None:
    return next(
        (found for found in islice(article.sentences(), _OPENING) if said.value.text in found.text), None
    )


def _stated(field: Field, restatements: Sequence[Restatement], days: Iterable[Date]) -> list[Statement]:
    """A sentence that gives one of the disputed days tells of this event, whatever its words."""
    article = field.box.article
    found = [said for restatement in restatements for said in date_conflicts.stated(field, restatement)]
    for day in days:
        for sentence in date_conflicts.telling(article, day):
            own = statements.dates_of(sentence.text, Form.SENTENCE, sentence.dates)
            found += (said._replace(part=sentence) for said in own if said.date == day)
    return sorted(found, key=lambda said: list(Form).index(said.form))


def _in_article(article: Article, stated: Iterable[Statement]) -> Iterator[Vote]:
    seen, categories = set[object](), dict[Date, list[Part]]()
    for said in stated:
        part = said.part or said.field or _opening(article, said)
        if (place := (part and part.excerpt, said.date)) in seen:
            continue
        seen.add(place)
        parts = categories.setdefault(said.date, []) if isinstance(part, Category) else []
        parts += filter(None, [part])
        if len(parts) <= 1:
            yield Vote(Where[said.form.name], said.value, parts)


def _in_metadata(article: Article, fact: KnownFact) -> Iterator[Vote]:
    for name in fact.metadata:
        found = re.search(rf"\| *{re.escape(name)} *=([^|\n]*)\n", article.wikitext)
        if found and (value := article.reader.read(found[1])).date and not statements.is_doubtful(value):
            yield Vote(Where.METADATA, Value.of_date(value.date))


def _in_description(article: Article, restatements: Sequence[Restatement]) -> Iterator[Vote]:
    """It gives life dates as a first sentence does."""
    dates = article.reader.dates_in(text := article.description)
    found = statements.dates_of(text, Form.FIRST_SENTENCE, dates, life=dates if "(" in text else ())
    own = (said for said in found if any(restatement.shows(said) for restatement in restatements))
    return (Vote(Where.DESCRIPTION, said.value) for said in islice(own, 1))


def _on_wikidata(article: Article, fact: KnownFact, context: Context) -> Iterator[Vote]:
    """Only if it has one date, which has settled. Of the living, that must cite a source."""
    if (facts := context.library.outside(article.id)) and (
        given := facts.statements.dates.get(fact.property)
    ):
        best = [claim for claim in given if claim.preferred] or given
        claim = max(best, key=lambda claim: sum(map(bool, claim.date)))
        may_vote = claim.citation or not is_of_the_living(article, facts, context.clock.now)
        if may_vote and claim.standing.settled and all(claim.date.agrees(other.date) for other in best):
            yield Vote(Where.WIKIDATA, Value.of_date(claim.date), source=facts.source)


def count(conflict: Conflict, restatements: Sequence[Restatement], context: Context) -> Tally:
    """Every place that states the conflict's fact. `restatements` are all of its field's."""
    field, restatement, statement = conflict
    article, value = field.box.article, field.value
    own = [other for other in restatements if other.aspect is restatement.aspect]
    date = (max if restatement.aspect is Aspect.END else min)(value.dates)
    ours, theirs, neither = [Vote(Where.INFOBOX, Value.of_date(date), [field])], list[Vote](), list[Vote]()
    stated = _stated(field, own, days=(day for day in (date, statement.date) if day.day))
    doubted = [said for said in stated if statements.is_doubted(article.reader, said)]
    votes = chain(
        _in_article(article, (said for said in stated if said not in doubted)),
        _in_description(article, own),
        _in_metadata(article, restatement.fact),
        _on_wikidata(article, restatement.fact, context),
    )
    for vote in votes:
        is_ours, is_theirs = date_conflicts.fits(value, vote.date), vote.date.agrees(statement.date)
        if is_ours != is_theirs:
            (ours if is_ours else theirs).append(vote)
        elif not is_ours and vote.where is not Where.SENTENCE:  # the text tells of many people's dates
            neither.append(vote)
    if not theirs:
        theirs.append(Vote(Where[statement.form.name], statement.value))
    # "About 1215" decides nothing, but shows that a lone 1215 is no slip.
    lone, others = sorted((ours, theirs), key=_weight)
    backing = (said for said in doubted if said.date.agrees(lone[0].date) > said.date.agrees(others[0].date))
    if _weight(lone) < _weight(others):
        lone += _in_article(article, islice(backing, 1))
    return Tally(ours, theirs, neither)

"""Finds known mistakes in a text, also in other words.

A sentence is parsed only if it has a claim's wrong value and the text has its subject. Its own triple
about that value then decides.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..document import Sentence
from .candidates import field_number
from .claims import Claim
from .english import subjects, triples
from .english.paraphrase import has_a_chance, says_the_same
from .english.sides import denies, telling
from .english.topic import Topic
from .index import Index
from .judging import Parser
from .mentions import Span, dates, mentions, shown, spell_dates, states, vote, years
from .words import content, holds, names, words

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_SENTENCE = 1000  # characters; a longer one is not parsed
_NEIGHBOUR = re.compile(r"[A-Z]\w+ $"), re.compile(r" [A-Z]\w+")


class Match(NamedTuple):
    entry: int
    text: str  # a plain sentence, or the wikitext of an infobox value
    template: str = ""
    field: str = ""


def _is_at_another_time(claim: Claim, sentence: str) -> bool:
    """Another year's figure, or another day's event. The topic's own year tells nothing."""
    given = {found.date for found in dates(claim.topic)}
    mine, theirs = ({found.date for found in dates(text)} - given for text in (sentence, claim.sentence))
    return bool(mine and theirs) and not any(one.agrees(other) for one in mine for other in theirs)


def _spans(claim: Claim, sentence: str) -> Iterator[Span]:
    """Where the sentence has the wrong value, if nothing in it speaks against the claim."""
    if denies(sentence, claim.sentence):
        return
    # Where a correction made two values change places, only the very sentence is the mistake.
    if states(sentence, claim.right, claim.wrong) and words(sentence) != words(claim.sentence):
        return
    if not years(claim.wrong) and _is_at_another_time(claim, sentence):
        return
    known = set(words(f"{claim.sentence} {claim.topic}"))
    for start, end in mentions(sentence, claim.wrong, claim.right):
        beside = _NEIGHBOUR[0].search(sentence, 0, start), _NEIGHBOUR[1].match(sentence, end)
        # "Virginia" is not meant in "West Virginia".
        if not names(claim.wrong) or all(
            known.issuperset(telling(content(word[0]))) for word in beside if word
        ):
            yield start, end


def _is_home(claim: Claim, topic: Topic) -> bool:
    return content(claim.topic) == content(topic.name)


def _makes(claim: Claim, topic: Topic, place: Sentence, parse: Callable[[str], Doc]) -> bool:
    sentence, is_home = spell_dates(place.text), _is_home(claim, topic)
    is_on_topic = is_home or holds(sentence, claim.topic)
    if claim.is_local and not is_on_topic:
        return False
    verbatim = words(sentence) == words(claim.sentence)
    for span in _spans(claim, sentence):
        if (
            verbatim
            and is_home
            and (claim.is_local or subjects.antecedent(topic, place) in (None, topic.name))
        ):
            return True
        if not verbatim and not has_a_chance(claim, sentence, topic):
            return False
        reading = triples.read(parse(sentence), span)
        frame = subjects.resolve(reading, sentence, topic, place, guess=True)
        if verbatim and words(frame.subject) == words(claim.frame.subject):
            return True
        is_named = is_on_topic or set(claim.anchors) <= set(words(f"{sentence} {frame.subject}"))
        if is_named and says_the_same(claim, frame, reading, sentence, topic):
            return True
    return False


def in_fields(topic: Topic, index: Index, claim_of: Callable[[int], Claim]) -> Iterator[Match]:
    """Where an infobox on a claim's own topic has its wrong value, in the same field."""
    for entry in index.of_topic(topic.name):
        claim = claim_of(entry)
        for field in topic.fields_like(claim.field):
            # Of numbered fields, each tells of another office or club.
            is_same = field_number(claim.field) == field_number(field.name)
            if is_same and vote(shown(field.value), claim.wrong, claim.right) < 0:
                yield Match(entry, field.raw, field.box.template, field.name)


def candidate_sentences(
    topic: Topic, index: Index, admits: Callable[[int, Set[str]], bool] = lambda entry, present: True
) -> Iterator[tuple[Sentence, int]]:
    """Each sentence that may speak of a claim, with its id. `admits` is asked with the article's words."""
    title, present = set(words(topic.name)), topic.article.vocabulary
    present |= title
    if not (found := {entry for entry in index.find(present, present) if admits(entry, present)}):
        return
    for sentence in topic.article.sentences_where(
        lambda own: not found.isdisjoint(index.find(own | title, own))
    ):
        if len(sentence.text) <= MAX_SENTENCE:
            said = set(words(spell_dates(sentence.text)))
            near = said | title
            if subjects.refers_back(sentence.text):
                near.update(words(subjects.antecedent(topic, sentence) or ""))
            yield from ((sentence, entry) for entry in index.find(near, said) if entry in found)


def in_sentences(
    topic: Topic,
    spoken: Iterable[tuple[Sentence, int]],
    claim_of: Callable[[int], Claim],
    parse: Parser,
) -> Iterator[Match]:
    """Those of `candidate_sentences` that make their claim."""
    parse_once = lru_cache(maxsize=256)(lambda sentence: next(iter(parse([sentence]))))
    for sentence, entry in spoken:
        if _makes(claim_of(entry), topic, sentence, parse_once):
            yield Match(entry, sentence.text)


def find(topic: Topic, index: Index, claim_of: Callable[[int], Claim], parse: Parser) -> Iterator[Match]:
    """Where the article makes one of the claims."""
    yield from in_fields(topic, index, claim_of)
    yield from in_sentences(topic, candidate_sentences(topic, index), claim_of, parse)

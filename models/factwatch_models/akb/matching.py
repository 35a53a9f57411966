"""Finds known mistakes in a text, also in other words.

A sentence is parsed only if it has a claim's wrong value and the text has its subject. Its own triple
about that value then decides.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from . import subjects, triples
from .articles import Article
from .candidates import field_words
from .claims import Claim
from .index import Index
from .judging import Parser
from .mentions import spell_dates, Span, mentions, states, vote, years
from .paraphrase import denies, says_the_same, telling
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


def _spans(claim: Claim, sentence: str) -> Iterator[Span]:
    """Where the sentence has the wrong value, if nothing in it speaks against the claim."""
    if denies(sentence, claim.sentence):
        return
    # Where a correction made two values change places, only the very sentence is the mistake.
    if states(sentence, claim.right, claim.wrong) and words(sentence) != words(claim.sentence):
        return
    own = years(claim.wrong)
    mine, theirs = (years(text) - own - years(claim.topic) for text in (sentence, claim.sentence))
    if mine and theirs and mine.isdisjoint(theirs) and not own:
        return  # another year's figure or event
    known = set(words(f"{claim.sentence} {claim.topic}"))
    for start, end in mentions(sentence, claim.wrong, claim.right):
        beside = _NEIGHBOUR[0].search(sentence, 0, start), _NEIGHBOUR[1].match(sentence, end)
        # "Virginia" is not meant in "West Virginia".
        if not names(claim.wrong) or all(
            known.issuperset(telling(content(word[0]))) for word in beside if word
        ):
            yield start, end


def _is_home(claim: Claim, article: Article) -> bool:
    return content(claim.topic) == content(article.name)


def _makes(claim: Claim, article: Article, position: int, parse: Callable[[str], Doc]) -> bool:
    sentence, is_home = spell_dates(article.sentences[position]), _is_home(claim, article)
    is_on_topic = is_home or holds(sentence, claim.topic)
    if claim.is_local and not is_on_topic:
        return False
    verbatim = words(sentence) == words(claim.sentence)
    for span in _spans(claim, sentence):
        if (
            verbatim
            and is_home
            and (claim.is_local or subjects.antecedent(article, position) in (None, article.name))
        ):
            return True
        reading = triples.read(parse(sentence), span)
        frame = subjects.resolve(reading, sentence, article, position, guess=True)
        if verbatim and words(frame.subject) == words(claim.frame.subject):
            return True
        is_named = is_on_topic or set(claim.anchors) <= set(words(f"{sentence} {frame.subject}"))
        if is_named and says_the_same(claim, frame, reading, sentence, article.wordnet):
            return True
    return False


def _in_fields(article: Article, index: Index, claim_of: Callable[[int], Claim]) -> Iterator[Match]:
    if not index.is_topic(article.name):
        return
    for field in article.fields:
        for entry in index.find(set(words(article.name)), set(words(field.text))):
            claim = claim_of(entry)
            is_same = field_words(claim.field) == field_words(field.name) != "" and _is_home(claim, article)
            # Of numbered fields, each tells of another office or club.
            is_same &= re.findall(r"\d+", claim.field) == re.findall(r"\d+", field.name)
            if is_same and vote(field.text, claim.wrong, claim.right) < 0:
                yield Match(entry, field.wikitext, field.template, field.name)


def spoken_of(article: Article, index: Index) -> Iterator[tuple[int, int]]:
    """The position of each sentence that may speak of a claim, with that claim's id."""
    title = set(words(article.name))
    for position, sentence in enumerate(article.sentences):
        if len(sentence) <= MAX_SENTENCE:
            present = set(words(spell_dates(sentence)))
            near = present | title
            if subjects.refers_back(sentence):
                near.update(words(subjects.antecedent(article, position) or ""))
            yield from ((position, entry) for entry in index.find(near, present))


def find(
    article: Article,
    index: Index,
    claim_of: Callable[[int], Claim],
    parse: Parser,
    spoken: Iterable[tuple[int, int]] | None = None,
) -> Iterator[Match]:
    """Where the article makes one of the claims. `spoken` is what `spoken_of` gave, if it was asked already."""
    yield from _in_fields(article, index, claim_of)
    parse_once = lru_cache(maxsize=256)(lambda sentence: next(iter(parse([sentence]))))
    for position, entry in spoken_of(article, index) if spoken is None else spoken:
        if _makes(claim_of(entry), article, position, parse_once):
            yield Match(entry, article.sentences[position])

"""Finds known mistakes in a text, also in other words.

A sentence is parsed only if it has a claim's wrong value and the text has its subject. Its own triple
about that value then decides.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..document import Field, Sentence
from . import facts, hits
from .candidates import field_number
from .claims import Claim
from .english import subjects, triples
from .english.paraphrase import has_a_chance, says_the_same
from .english.sides import denies, telling
from .english.topic import Topic
from .fixed import dated_fact
from .hits import Hits, Passage
from .index import Index
from .judging import Parser
from .mentions import Span, dates, mentions, shown, spell_dates, states, vote, years
from .words import content, holds, names, words

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_SENTENCE = 1000  # characters; a longer one is not parsed
_NEIGHBOUR = re.compile(r"[A-Z]\w+ $"), re.compile(r" [A-Z]\w+")


class Match(NamedTuple):
    """A place where a text makes the mistake of an entry."""

    entry: int
    text: str  # a plain sentence, or the wikitext of an infobox value
    template: str = ""
    field: str = ""


def _is_at_another_time(claim: Claim, sentence: str) -> bool:
    """Another year's figure, or another day's event. The topic's own year tells nothing."""
    given = {found.date for found in dates(claim.topic)}
    mine, theirs = ({found.date for found in dates(text)} - given for text in (sentence, claim.sentence))
    return bool(mine and theirs) and not any(date.agrees(other) for date in mine for other in theirs)


def _spans(claim: Claim, sentence: str) -> Iterator[Span]:
    """Where the sentence has the wrong value, if nothing in it speaks against the claim."""
    if denies(sentence, claim.sentence, claim.clause):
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
        others = (word for neighbour in beside if neighbour for word in telling(content(neighbour[0])))
        if not names(claim.wrong) or known.issuperset(others):
            yield start, end


def _makes(claim: Claim, topic: Topic, place: Sentence, parse: Callable[[str], Doc]) -> bool:
    sentence, is_home = spell_dates(place.text), content(claim.topic) == content(topic.name)
    is_on_topic = is_home or holds(sentence, claim.topic)
    if claim.is_local and not is_on_topic:
        return False
    verbatim = words(sentence) == words(claim.sentence)
    for span in _spans(claim, sentence):
        if not verbatim and facts.of(claim):
            reading = triples.read(parse(sentence), span)
            frame = subjects.resolve(reading, sentence, topic, place)
            if facts.is_same(claim, facts.stated(frame, reading.verb, claim.topic)):
                return True
        if not claim.sentence:
            continue
        is_original = verbatim and is_home
        if is_original and (claim.is_local or subjects.antecedent(topic, place) in (None, topic.name)):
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


def _fields_of(claim: Claim, topic: Topic) -> list[Field]:
    """The fields that hold what the claim is of: by their name, or by their fact in the subject's infobox."""
    # Of numbered fields, each tells of another office or club.
    number = field_number(claim.field)
    found = [field for field in topic.fields_like(claim.field) if field_number(field.name) == number]
    if found or not facts.of(claim):
        return found
    own = (field for field in topic.article.fields if topic.is_told_of_in(field.box))
    return [field for field in own if facts.is_same(claim, dated_fact(field.name))]


def _in_fields(topic: Topic, index: Index, claim_of: Callable[[int], Claim]) -> Iterator[Match]:
    """Where an infobox on a claim's own topic has its wrong value, in the same field."""
    for entry in index.of_topic(topic.name):
        claim = claim_of(entry)
        for field in _fields_of(claim, topic):
            text = shown(field.value)
            if dated_fact(field.name) == "start" and (found := dates(text)):
                text = text[: found[0].end]
            if vote(text, claim.wrong, claim.right) < 0:
                yield Match(entry, field.raw, field.box.template, field.name)


def _candidate_sentences(
    topic: Topic, index: Index, admits: Callable[[int, Set[str]], bool] = lambda entry, present: True
) -> Iterator[tuple[Sentence, int]]:
    """Each sentence that may speak of a claim, with its id. `admits` is asked with the article's words."""
    title, present = set(words(topic.name)), topic.article.vocabulary
    present |= title
    if not (found := {entry for entry in index.find(present, present) if admits(entry, present)}):
        return
    nearby = topic.article.sentences_where(lambda own: not found.isdisjoint(index.find(own | title, own)))
    for sentence in nearby:
        if len(sentence.text) <= MAX_SENTENCE:
            said = set(words(spell_dates(sentence.text)))
            near = said | title
            if subjects.refers_back(sentence.text):
                near.update(words(subjects.antecedent(topic, sentence) or ""))
            yield from ((sentence, entry) for entry in index.find(near, said) if entry in found)


def _in_sentences(
    topic: Topic, suspects: Iterable[tuple[Sentence, int]], claim_of: Callable[[int], Claim], parse: Parser
) -> Iterator[Match]:
    """Those of `_candidate_sentences` that make their claim."""
    parse_once = lru_cache(maxsize=256)(lambda sentence: next(iter(parse([sentence]))))
    for sentence, entry in suspects:
        if _makes(claim_of(entry), topic, sentence, parse_once):
            yield Match(entry, sentence.text)


def find(topic: Topic, index: Index, claim_of: Callable[[int], Claim], parse: Parser) -> Iterator[Match]:
    """Where the article makes one of the claims."""
    yield from _in_fields(topic, index, claim_of)
    yield from _in_sentences(topic, _candidate_sentences(topic, index), claim_of, parse)


class KnownMistake(NamedTuple):
    """An entry of the anti-knowledge base, as far as articles are searched for it."""

    page: str  # the title of the article where it was corrected
    claim: Claim
    is_listed: bool = True


class Occurrences(NamedTuple):
    """What one article says of the known mistakes."""

    repeats: list[Match]
    hits: dict[int, Hits]  # by entry, of those that have any


def may_mention(topic: Topic, index: Index) -> bool:
    """Whether the article has the words of any claim. It needs no parser."""
    return bool(index.of_topic(topic.name)) or any(_candidate_sentences(topic, index))


def occurrences(
    topic: Topic, index: Index, known: Callable[[int], KnownMistake], parse: Parser
) -> Occurrences:
    """Which listed mistakes the article repeats, and how often it takes each side of any entry."""

    def claim_of(entry: int) -> Claim:
        return known(entry).claim

    def is_namesake(entry: int) -> bool:
        """ "Emma (film)" and "Emma (novel)" both call their subject Emma."""
        page = known(entry).page
        return page != topic.article.title and page.partition(" (")[0] == topic.name

    def admits(entry: int, present: Set[str]) -> bool:
        """An article gives a person's full name before it makes do with the surname."""
        claim = claim_of(entry)
        is_stranger = claim.person and not set(names(claim.frame.subject)[:1]) <= present
        return not is_namesake(entry) and not (is_stranger and known(entry).page != topic.article.title)

    suspects = list(_candidate_sentences(topic, index, admits))
    passages = defaultdict(list)
    for sentence, entry in suspects:
        passages[entry].append(Passage(topic.article.title, sentence.text))
    counts = {
        entry: hits.count(claim_of(entry), known(entry).page, found, topic.wordnet)
        for entry, found in passages.items()
    }
    # Only a listed mistake is worth the parser's time.
    fields = (match for match in _in_fields(topic, index, claim_of) if not is_namesake(match.entry))
    listed = [(sentence, entry) for sentence, entry in suspects if known(entry).is_listed]
    repeats = [match for match in fields if known(match.entry).is_listed]
    repeats += _in_sentences(topic, listed, claim_of, parse)
    return Occurrences(repeats, hits={entry: count for entry, count in counts.items() if any(count)})

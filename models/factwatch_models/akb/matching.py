"""Finds known mistakes in a text, also in other words.

A sentence is parsed only if it has a claim's wrong value and the text has its subject. It then makes
the claim if its own triple about that value says all that the claim does, and nothing else.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..records import Triple
from ..wikitext.values import read_value
from . import subjects, triples
from .articles import Article
from .candidates import field_words
from .claims import LIGHT, Claim
from .judging import Parser
from .mentions import Span, mentions, states, vote, years
from .phrases import SLOT
from .triples import Reading
from .wordnet import WordNet
from .words import content, names, spell_dates, vocabulary, words

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_SENTENCE = 1000  # characters; a longer one is not parsed
_LONG = 5  # words of a claim, from which one may be missing

_DOUBT = vocabulary(
    """myth myths false falsely wrong wrongly mistake mistaken mistakenly erroneous erroneously incorrect
    incorrectly misconception untrue contrary deny denies denied rumour rumor hoax error allegedly supposedly
    claim claims claimed believe believed thought misreported debunked disproved refuted whether if unless"""
)
_DENIAL = re.compile(
    r"\b(?:not|never|no(?! [A-Z])|neither|nor|nobody|none|rather than|instead of)\b|n['’]t\b|\?\W*$", re.I
)
_CLASS = re.compile(r"\b(?:is|was|are|were) an? (?:(?!(?:in|of|on|at|by|for|from|to|with)\b)\S+ ?)*")
_PREPOSITIONS = vocabulary("in of by for from to with until before after since near against")
_NEIGHBOUR = re.compile(r"[A-Z]\w+ $"), re.compile(r" [A-Z]\w+")


class Match(NamedTuple):
    entry: int
    text: str  # a plain sentence, or the wikitext of an infobox value
    template: str = ""
    field: str = ""


def denies(sentence: str, original: str) -> bool:
    """Whether the sentence doubts or negates more than the original did."""
    if not _DOUBT.isdisjoint(set(words(sentence)) - set(words(original))):
        return True
    return len(_DENIAL.findall(sentence)) != len(_DENIAL.findall(original))


def core(frame: Triple) -> list[str]:
    """The words of a triple that make its claim. In "is a small town in", there are none."""
    rest = _CLASS.sub(" ", f"{frame.predicate} {frame.object}")
    return [word for word in content(f"{frame.subject} {rest}") if word not in LIGHT]


def missing(wanted: Iterable[str], among: Iterable[str], wordnet: WordNet) -> list[str]:
    """The wanted words that have no synonym among the others."""
    meanings = set().union(*map(wordnet.meanings, among))
    return [word for word in wanted if meanings.isdisjoint(wordnet.meanings(word))]


def _preposition(frame: Triple) -> str:
    last = frame.predicate.rpartition(" ")[2].replace("on", "in").replace("at", "in")
    return last if last in _PREPOSITIONS else ""


def _subject_fits(claim: Claim, frame: Triple, reading: Reading, wordnet: WordNet) -> bool:
    mine, theirs = (
        [word for word in content(one.subject) if word not in LIGHT] for one in (frame, claim.frame)
    )
    if not mine and frame.subject != SLOT:
        return claim.is_local and not theirs
    if set(names(frame.subject)) - set(words(" ".join((*claim.frame, claim.topic)))) - LIGHT:
        return False
    if missing(mine, [*core(claim.frame), *content(claim.topic)], wordnet):
        return False
    # "A beat B" is not "B beat A", but "A is B" is "B is A".
    turned = claim.passive != reading.passive or "be" in (claim.verb, reading.verb) or reading.verb == "have"
    return turned or not set(mine).isdisjoint(theirs) or frame.subject == claim.frame.subject


def _says_the_same(claim: Claim, frame: Triple, reading: Reading, sentence: str, wordnet: WordNet) -> bool:
    if (
        claim.passive
        and not reading.passive
        and len(frame.predicate.split()) > 2
        and SLOT not in frame.subject
    ):
        # "Lee founded Acme in 1905" says that Acme was founded then.
        verb, *patient, preposition = frame.predicate.split()
        frame, reading = (
            Triple(" ".join(patient), f"was {verb} {preposition}", frame.object),
            reading._replace(passive=True),
        )
    if not _subject_fits(claim, frame, reading, wordnet):
        return False
    prepositions = {_preposition(frame), _preposition(claim.frame)} - {""}
    if len(prepositions) > 1 and claim.passive == reading.passive:
        return False
    mine, theirs = core(frame), core(claim.frame)
    said = [*content(frame.subject), *content(sentence)]
    if not claim.is_local and not set(claim.anchors) <= set(said):
        return False
    if claim.person:
        theirs = [word for word in theirs if word not in words(claim.frame.subject)]
    absent = missing(theirs, said, wordnet)
    if len(absent) > (len(theirs) >= _LONG) or set(absent) & set(names(" ".join(claim.frame))):
        return False
    for verb, own, others in (claim.verb, theirs, mine), (reading.verb, mine, core(claim.frame)):
        # A verb counts only if it is the one that the value belongs to.
        if missing([word for word in own if not missing([word], content(verb), wordnet)], others, wordnet):
            return False
    return not missing(mine, content(f"{claim.sentence} {claim.topic} {claim.frame.subject}"), wordnet)


def _spans(claim: Claim, sentence: str) -> Iterator[Span]:
    """Where the sentence has the wrong value, if nothing in it speaks against the claim."""
    if denies(sentence, claim.sentence):
        return
    if states(sentence, claim.right, claim.wrong) and not states(claim.sentence, claim.right, claim.wrong):
        return
    own = years(claim.wrong)
    mine, theirs = years(sentence) - own, years(claim.sentence) - own
    if mine and theirs and mine.isdisjoint(theirs) and not own and claim.wrong[0].isdigit():
        return  # another year's figure
    known = set(words(f"{claim.sentence} {claim.topic}"))
    for start, end in mentions(sentence, claim.wrong, claim.right):
        beside = _NEIGHBOUR[0].search(sentence, 0, start), _NEIGHBOUR[1].match(sentence, end)
        # "Virginia" is not meant in "West Virginia".
        if not names(claim.wrong) or all(known.issuperset(content(word[0])) for word in beside if word):
            yield start, end


def _full_name(frame: Triple, article: Article) -> Triple:
    """A bare surname stands for whoever the text introduced with it."""
    if len(frame.subject.split()) == 1 and names(frame.subject):
        pattern = rf"\b([A-Z]\w+) {re.escape(frame.subject)}\b"
        if firsts := [first for first in re.findall(pattern, article.text) if content(first)]:
            return frame._replace(subject=f"{firsts[0]} {frame.subject}")
    return frame


Index = Mapping[str, Mapping[str, list[int]]]  # entries by the two words of their key: value, then anchor


def _entries(index: Index, text: str, names_near: str) -> list[int]:
    present = set(words(text))
    near = present.union(words(names_near))
    return sorted(
        entry for value in present & index.keys() for anchor in near for entry in index[value].get(anchor, ())
    )


def _is_home(claim: Claim, article: Article) -> bool:
    return content(claim.topic) == content(article.name)


def _makes(
    claim: Claim, sentence: str, article: Article, about: str | None, parse: Callable[[str], Doc]
) -> bool:
    if claim.is_local and not _is_home(claim, article):
        return False
    verbatim = words(sentence) == words(claim.sentence)
    for span in _spans(claim, sentence):
        if verbatim and _is_home(claim, article) and about in (None, article.name):
            return True
        reading = triples.read(parse(sentence), span)
        frame = subjects.resolve(reading, sentence, article, about, guess=True)
        frame = _full_name(frame, article) if claim.person else frame
        if verbatim and words(frame.subject) == words(claim.frame.subject):
            return True
        if reading.verb and claim.verb and _says_the_same(claim, frame, reading, sentence, article.wordnet):
            return True
    return False


def _in_fields(article: Article, index: Index, claim_of: Callable[[int], Claim]) -> Iterator[Match]:
    for box in article.boxes:
        for field, wikitext in box.fields.items():
            value = spell_dates(read_value(wikitext).text)
            for entry in _entries(index, value, article.name):
                claim = claim_of(entry)
                is_same = field_words(claim.field) == field_words(field) != "" and _is_home(claim, article)
                if is_same and vote(value, claim.wrong, claim.right) < 0:
                    yield Match(entry, wikitext, box.template, field)


def find(
    article: Article, keys: Iterable[tuple[str, str, int]], claim_of: Callable[[int], Claim], parse: Parser
) -> Iterator[Match]:
    """Where the article makes one of the claims. `keys` has the key and the id of each that it may make."""
    index: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for anchor, value, entry in keys:
        index[value][anchor].append(entry)
    if not index:
        return
    yield from _in_fields(article, index, claim_of)
    parse_once = lru_cache(maxsize=256)(lambda sentence: next(iter(parse([sentence]))))
    for position, shown in enumerate(article.sentences):
        sentence = spell_dates(shown)
        if len(sentence) > MAX_SENTENCE or index.keys().isdisjoint(words(sentence)):
            continue
        about = subjects.antecedent(article, position)
        for entry in _entries(index, sentence, f"{article.name} {about or ''}"):
            if _makes(claim_of(entry), sentence, article, about, parse_once):
                yield Match(entry, shown)

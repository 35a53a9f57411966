"""Which passages of other texts state one side of a correction."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from .claims import Claim
from .english.related import unrelated
from .english.sides import core, denies
from .english.wordnet import WordNet
from .mentions import spell_dates, telling_words, vote
from .words import content, names, plain_sentences, tokens, words

_COPY, _OWN_WORDING = 0.8, 12  # a sentence so like the claim's own, if that has so many words, was copied
_MAX_TERMS = 3  # of a long claim, this many words besides its names are enough

Search = Callable[[str], list[tuple[str, str]]]  # gives titles with their texts or snippets


class Passage(NamedTuple):
    """A sentence of another text."""

    title: str  # of its page, or ""
    sentence: str


Find = Callable[[Sequence[str]], list[Passage]]  # gives the passages that have all of some words


class Hits(NamedTuple):
    """How many sentences state each side of a correction."""

    old: int  # sentences that state the mistake
    new: int


def _search_words(claim: Claim) -> list[list[str]]:
    """For the mistake and for the correction, words that a passage must have. None, if it has no subject."""
    sides = (claim.wrong, claim.right), (claim.right, claim.wrong)
    return [claim.anchors and [*claim.anchors, *sorted(telling_words(*side))] for side in sides]


def _search_queries(claim: Claim) -> list[str]:
    """The same for a wiki's search, with the words as written. Quotes keep them from being operators."""
    text = f"{claim.topic} {claim.frame.subject} {claim.sentence} {claim.right}"
    written = {word: text[start:end] for word, start, end in tokens(text)}
    sides = filter(None, _search_words(claim))
    return [" ".join(f'"{written[word]}"' for word in side if word in written) for side in sides]


def _is_copy(claim: Claim, sentence: str) -> bool:
    """An older version of the article has the mistake under any title, and is no second source."""
    own = words(claim.sentence)
    return len(own) >= _OWN_WORDING and Indel.normalized_similarity(own, words(sentence)) >= _COPY


def _without_namesakes(claim: Claim, passages: Iterable[Passage]) -> list[Passage]:
    """A lone sentence cannot show whose surname it has, unless it or its title has the first name too."""
    first = set(names(claim.frame.subject)[:1] if claim.person else ())
    return [passage for passage in passages if first <= set(words(" ".join(passage)))]


def count(claim: Claim, page: str, passages: Iterable[Passage], wordnet: WordNet) -> Hits:
    """How many passages state each side. The claim's own page has no say, nor has a copy of it."""
    anchors = set(claim.anchors)
    subject = words(claim.frame.subject) if claim.person else ()
    terms = [word for word in core(claim.frame) if word not in anchors and word not in subject]
    sides: Counter[int] = Counter()
    for title, sentence in passages:
        if words(title) == words(page) or not anchors <= {*words(title), *words(sentence)}:
            continue
        side = vote(spell_dates(sentence), claim.wrong, claim.right)
        if side and not denies(sentence, claim.sentence, claim.clause) and not _is_copy(claim, sentence):
            present = len(terms) - len(unrelated(terms, content(sentence), wordnet))
            sides[side] += present >= min(len(terms), _MAX_TERMS)
    return Hits(old=sides[-1], new=sides[1])


def in_index(claim: Claim, page: str, find: Find, wordnet: WordNet) -> Hits:
    """The hits among the passages that a corpus's index finds."""
    old, new = (_without_namesakes(claim, find(terms)) if terms else [] for terms in _search_words(claim))
    return Hits(old=count(claim, page, old, wordnet).old, new=count(claim, page, new, wordnet).new)


def by_search(claim: Claim, page: str, search: Search, wordnet: WordNet) -> Hits:
    """The hits in what `search` finds. The search only proposes, and the sentences decide."""
    results = {result for query in _search_queries(claim) for result in search(query)}
    passages = {Passage(title, sentence) for title, text in results for sentence in plain_sentences(text)}
    return count(claim, page, _without_namesakes(claim, passages), wordnet)

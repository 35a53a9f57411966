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

from ..wikitext.old_values import read_value
from . import subjects, triples
from .articles import Article
from .candidates import field_words
from .claims import Claim
from .judging import Parser
from .mentions import Span, mentions, states, vote, years
from .paraphrase import denies, says_the_same
from .words import content, names, spell_dates, words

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
    mine, theirs = years(sentence) - own, years(claim.sentence) - own
    if mine and theirs and mine.isdisjoint(theirs) and not own and claim.wrong[0].isdigit():
        return  # another year's figure
    known = set(words(f"{claim.sentence} {claim.topic}"))
    for start, end in mentions(sentence, claim.wrong, claim.right):
        beside = _NEIGHBOUR[0].search(sentence, 0, start), _NEIGHBOUR[1].match(sentence, end)
        # "Virginia" is not meant in "West Virginia".
        if not names(claim.wrong) or all(known.issuperset(content(word[0])) for word in beside if word):
            yield start, end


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
        if verbatim and words(frame.subject) == words(claim.frame.subject):
            return True
        if reading.verb and claim.verb and says_the_same(claim, frame, reading, sentence, article.wordnet):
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

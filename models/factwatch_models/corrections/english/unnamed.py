"""Whether a sentence may speak of someone without a name, by a word that no list has for people.

A prop, a safety and "the youngest" are people. So a noun counts as one, until it is known to be a thing's.
"""

import re
from collections.abc import Container, Sequence
from itertools import dropwhile, takewhile

from ...wikitext.words import Token
from ..words import FUNCTION_WORDS, tokens, word_pattern, word_set
from .topic import Topic
from .wordnet import PERSON, WordNet

# Lexicographer files that lend no words to people: cognition, event, location, object, phenomenon, plant,
# possession, process, substance and time.
_IMPERSONAL = {9, 11, 15, 17, 19, 20, 21, 22, 27, 28}
_LABEL = re.compile(r"\A[a-z\d ]+: ")  # of an infobox's value
_PREDICATE = word_pattern(r"\b<copulas> \Z")
_IN_PLACE = word_pattern(r"\b<within> (?:<articles> |its )?(?:[a-z]+ )?\Z")
_LONGEST_PHRASE = 8  # words


def _may_be_verb(word: str, wordnet: WordNet) -> bool:
    """Whether it is a verb's inflected form, as "lands" and "left" are."""
    return any(lemma != word for lemma in wordnet.lemmas(word, "v"))


def _may_be_noun(word: str, wordnet: WordNet) -> bool:
    is_participle = word.endswith(("ed", "orn")) and _may_be_verb(word, wordnet)
    is_other = is_participle or word in FUNCTION_WORDS or word in word_set("no_nouns")
    return not is_other and bool(wordnet.lemmas(word, "n"))


def _is_for_things(word: str, topic: Topic) -> bool:
    """Whether a noun is listed for things, or is for a place, a time or a matter and never for a person."""
    wordnet, own = topic.wordnet, () if topic.is_person else topic.nouns
    forms = {word, *wordnet.lemmas(word, "n")}
    if any(
        forms.intersection(nouns)
        for nouns in (word_set("impersonal"), topic.article.profile.things.nouns, own)
    ):
        return True
    common = [sense for sense in wordnet.senses(word, "n") if forms.intersection(sense.lemmas)]
    if not common or wordnet.lemmas(word, "a") or any(sense.category == PERSON for sense in common):
        return False
    return common[0].category in _IMPERSONAL


def _phrase(text: str, following: Sequence[Token]) -> list[str]:
    """The written words up to the next function word or punctuation. "Of the" may come first."""
    phrase: list[Token] = []
    for token in following[:_LONGEST_PHRASE]:
        is_small = token.word in FUNCTION_WORDS
        if phrase and (is_small or text[phrase[-1].end : token.start] not in " -"):
            break
        if not is_small:
            phrase.append(token)
        elif token.word not in word_set("within_phrase"):
            break
    return [text[start:end] for _, start, end in phrase]


def _opening(text: str, found: Sequence[Token], index: int) -> list[str]:
    """The small words that open the phrase in which a word stands, such as "in the"."""
    before = [
        text[start:end].lower() for _, start, end in reversed(found[max(index - _LONGEST_PHRASE, 0) : index])
    ]
    is_small = FUNCTION_WORDS.union(word_set("determiners")).__contains__
    return list(takewhile(is_small, dropwhile(lambda word: not is_small(word), before)))[::-1]


def may_tell_of_unnamed(text: str, topic: Topic, cleared: Container[str]) -> bool:
    """Whether a noun, or a phrase without one, may stand for a person. `cleared` words are for nobody alive.

    Names are not judged here.
    """
    text, wordnet = _LABEL.sub("", text), topic.wordnet
    found = tokens(text)

    def is_known(word: str) -> bool:
        return not word.islower() or word in cleared or _is_for_things(word, topic)

    def is_head(word: str) -> bool:
        """In "the prop lands", the second word is no noun that the first could describe."""
        return word.islower() and (word in cleared or (is_known(word) and not _may_be_verb(word, wordnet)))

    def can_be_person(word: str, index: int) -> bool:
        """A person's noun is plural or has a determiner, unlike "damage"; and nothing lies in a person."""
        if not _may_be_noun(word, wordnet) or is_known(word):
            return False
        opening = _opening(text, found, index)
        is_determined = opening and opening[-1] in word_set("determiners") | word_set("pointers")
        is_plural = any(lemma != word for lemma in wordnet.lemmas(word, "n"))
        return bool(is_plural or is_determined or not opening) and not _IN_PLACE.search(
            text, 0, found[index].start
        )

    for index, (_, start, end) in enumerate(found):
        word, rest = text[start:end], found[index : index + 1 + _LONGEST_PHRASE]
        if word.lower() in word_set("determiners") or (not index and word.isdecimal() and rest[1:]):
            phrase = _phrase(text, rest[1:])
            if not index and phrase and _may_be_verb(phrase[-1], wordnet):  # "The youngest lands in Kent"
                phrase.pop()
            is_headless = not any(is_known(head) or _may_be_noun(head, wordnet) for head in phrase)
            if is_headless and not _PREDICATE.search(text, 0, start):
                return True
        elif can_be_person(word, index) and not any(map(is_head, _phrase(text, rest))):
            return True
    return False

"""Which words say the same, as "founded", "set up" and "establishment" do."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..words import content, word_list, word_set
from .wordnet import Id, WordNet

STEM = 4  # letters
_SENSES = 4  # of a word; the rarer ones relate it to nearly anything


class _Meaning(NamedTuple):
    senses: frozenset[Id | str]  # also its dictionary forms, and those of the words derived from it
    broader: frozenset[Id]  # what its first sense as a verb is a kind of


def terms(text: str) -> list[str]:
    """The content words, with "set up" as one."""
    found: list[str] = []
    for word in content(text):
        if word in word_set("verb_particles") and found:
            found[-1] += f" {word}"
        else:
            found.append(word)
    return found


@lru_cache(maxsize=20_000)
def _meaning(word: str, wordnet: WordNet) -> _Meaning:
    forms = {word, *(lemma for part in "nva" for lemma in wordnet.lemmas(word, part))}
    verb, _, particle = word.partition(" ")
    forms |= {f"{lemma}_{particle}" for lemma in wordnet.lemmas(verb, "v") if particle}
    if not forms.isdisjoint(word_set("vague")):
        return _Meaning(frozenset(forms), frozenset())
    senses = wordnet.senses(word, "nva", _SENSES)
    # WordNet links whole senses, so "founder" leads to "establish" too; only its own kin share its stem.
    kin = (lemma.lower() for sense in senses for link in wordnet.follow(sense, "+") for lemma in link.lemmas)
    forms |= {lemma for lemma in kin if any(lemma[:STEM] == form[:STEM] for form in forms)}
    alike = [group for group in word_list("alike") if not forms.isdisjoint(group.split())]
    broader = wordnet.above(wordnet.senses(word, "v", 1), "@", depth=1)
    return _Meaning(frozenset({*forms, *alike, *(sense.id for sense in senses)}), frozenset(broader))


def forms_of(label: str, wordnet: WordNet) -> set[str]:
    """How the words begin by which a sentence may tell what a label such as "birth place" does."""
    senses = (sense for word in content(label) for sense in _meaning(word, wordnet).senses)
    return {word[:STEM] for sense in senses if isinstance(sense, str) for word in sense.split()}


def is_related(word: str, other: str, wordnet: WordNet) -> bool:
    """Whether two words share a form or a sense, or one verb is a kind of the other."""
    if not word or not other or word == other:
        return bool(word and other)
    mine, theirs = _meaning(word, wordnet), _meaning(other, wordnet)
    return bool(mine.senses & (theirs.senses | theirs.broader) or theirs.senses & mine.broader)


def unrelated(wanted: Iterable[str], among: Iterable[str], wordnet: WordNet) -> list[str]:
    """The wanted words to which none of the others is related."""
    others = set(among)
    missing = (word for word in wanted if word not in others)
    return [word for word in missing if not any(is_related(word, other, wordnet) for other in others)]

"""Which words say the same, as "founded", "set up" and "establishment" do."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..words import content, vocabulary
from .wordnet import Id, WordNet

_PARTICLES = vocabulary("up out off down")
_VAGUE = vocabulary("go come give put get take")  # which WordNet relates to most verbs
STEM = 4  # letters
_SENSES = 4  # of a word; the rarer ones relate it to nearly anything
# What reference works say interchangeably, and WordNet keeps apart.
_ALIKE = (
    "found form create start incorporate foundation launch establish begin originate",
    "release publish premiere debut air broadcast launch issue come_out",
    "write author",
    "tall high height",
    "deep depth",
    "wide width",
    "long length",
    "design architect",
    "open inaugurate",
    "bear born birth birthday birthplace birthdate native",
    "die died death kill pass_away",
    "marry wed wedding marriage husband wife spouse",
    "build built construct erect complete",
    "play star portray act appear",
    "attend study enroll educate",
    "live reside",
    "win winner earn receive award",
    "join sign hire appoint",
)


class _Meaning(NamedTuple):
    senses: frozenset[Id | str]  # also its dictionary forms, and those of the words derived from it
    broader: frozenset[Id]  # what its first sense as a verb is a kind of


def terms(text: str) -> list[str]:
    """The content words, with "set up" as one."""
    found: list[str] = []
    for word in content(text):
        if word in _PARTICLES and found:
            found[-1] += f" {word}"
        else:
            found.append(word)
    return found


@lru_cache(maxsize=20_000)
def _meaning(word: str, wordnet: WordNet) -> _Meaning:
    forms = {word, *(lemma for part in "nva" for lemma in wordnet.lemmas(word, part))}
    verb, _, particle = word.partition(" ")
    forms |= {f"{lemma}_{particle}" for lemma in wordnet.lemmas(verb, "v") if particle}
    if not forms.isdisjoint(_VAGUE):
        return _Meaning(frozenset(forms), frozenset())
    senses = wordnet.senses(word, "nva", _SENSES)
    # WordNet links whole senses, so "founder" leads to "establish" too; only its own kin share its stem.
    kin = (lemma.lower() for sense in senses for one in wordnet.follow(sense, "+") for lemma in one.lemmas)
    forms |= {lemma for lemma in kin if any(lemma[:STEM] == form[:STEM] for form in forms)}
    alike = [group for group in _ALIKE if not forms.isdisjoint(group.split())]
    return _Meaning(
        senses=frozenset({*forms, *alike, *(sense.id for sense in senses)}),
        broader=frozenset(wordnet.above(wordnet.senses(word, "v", 1), "@", depth=1)),
    )


def forms_of(label: str, wordnet: WordNet) -> set[str]:
    """How the words begin by which a sentence may tell what a label such as "birth place" does."""
    found = (
        form for word in content(label) for form in _meaning(word, wordnet).senses if isinstance(form, str)
    )
    return {word[:STEM] for form in found for word in form.split()}


def is_related(word: str, other: str, wordnet: WordNet) -> bool:
    if not word or not other or word == other:
        return bool(word and other)
    mine, theirs = _meaning(word, wordnet), _meaning(other, wordnet)
    return bool(mine.senses & (theirs.senses | theirs.broader) or theirs.senses & mine.broader)


def unrelated(wanted: Iterable[str], among: Iterable[str], wordnet: WordNet) -> list[str]:
    """The wanted words to which none of the others is related."""
    others = set(among)
    return [
        word
        for word in wanted
        if word not in others and not any(is_related(word, one, wordnet) for one in others)
    ]

"""Whether two triples about one value make the same claim."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..records import Triple
from .claims import LIGHT, Claim
from .phrases import SLOT
from .triples import Reading
from .wordnet import Id, WordNet
from .words import content, names, vocabulary, words

_LONG = 5  # words of a claim, from which one may be missing

_DOUBT = vocabulary(
    """myth myths false falsely wrong wrongly mistake mistaken mistakenly erroneous erroneously incorrect
    incorrectly misconception untrue contrary deny denies denied rumour rumor hoax error allegedly supposedly
    claim claims claimed believe believed thought misreported debunked disproved refuted whether if unless"""
)
_DENIAL = re.compile(
    r"\b(?:not|never|no(?! (?-i:[A-Z]))|neither|nor|nobody|none|cannot|rather than|instead of)\b"
    r"|n['’]t\b|\?\W*$",
    re.I,
)
_CLASS = re.compile(r"\b(?:is|was|are|were) an? (?:(?!(?:in|of|on|at|by|for|from|to|with|near)\b)\S+ ?)*")
_PREPOSITIONS = vocabulary("in of by for from to with until before after since near against")
_PARTICLES = vocabulary("up out off down")
_PLACE = re.compile(r"\b(?:in|at) (?:the )?([A-Z]\w+(?:,? [A-Z]\w+)*)")
# What reference works say interchangeably, and WordNet keeps apart.
_ALIKE = (
    "found form create start incorporate foundation",
    "write author",
    "tall high height",
    "open inaugurate",
)


def denies(sentence: str, original: str) -> bool:
    """Whether the sentence doubts or negates more than the original did."""
    if not _DOUBT.isdisjoint(set(words(sentence)) - set(words(original))):
        return True
    return len(_DENIAL.findall(sentence)) != len(_DENIAL.findall(original))


def terms(text: str) -> list[str]:
    """The content words, with "set up" as one."""
    found: list[str] = []
    for word in content(text):
        if word in _PARTICLES and found:
            found[-1] += f" {word}"
        else:
            found.append(word)
    return found


def core(frame: Triple) -> list[str]:
    """The words of a triple that make its claim. In "is a small town in", there are none."""
    rest = _CLASS.sub(" ", f"{frame.predicate} {frame.object}")
    return [word for word in terms(f"{frame.subject} {rest}") if word not in LIGHT]


@lru_cache(maxsize=5000)
def _meanings(word: str, wordnet: WordNet) -> tuple[set[Id | str], set[Id]]:
    """A word's common senses, and those that its first senses as a verb are a kind of."""
    forms = {word, *(lemma for part in "nva" for lemma in wordnet.lemmas(word, part))}
    alike = [group for group in _ALIKE if not forms.isdisjoint(group.split())]
    senses = (sense.id for sense in wordnet.senses(word, "nva", 4))
    return {*forms, *alike, *senses}, wordnet.above(wordnet.senses(word, "v", 1), "@", depth=1)


def missing(wanted: Iterable[str], among: Iterable[str], wordnet: WordNet) -> list[str]:
    """The wanted words that have no synonym among the others."""
    others = [_meanings(word, wordnet) for word in among]

    def is_there(own: set[Id | str], broader: set[Id]) -> bool:
        return any(own & same or own & above or same & broader for same, above in others)

    return [word for word in wanted if not is_there(*_meanings(word, wordnet))]


def _preposition(frame: Triple) -> str:
    last = frame.predicate.rpartition(" ")[2]
    return "in" if last in ("on", "at") else last if last in _PREPOSITIONS else ""


def _is_elsewhere(claim: Claim, sentence: str) -> bool:
    """A triple leaves out where something happened, but two different places mean two events."""
    shared = set(words(f"{claim.wrong} {claim.frame.subject}"))
    mine, theirs = (
        set(names(" ".join(_PLACE.findall(text)))) - shared for text in (sentence, claim.sentence)
    )
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def _subject_fits(claim: Claim, frame: Triple, reading: Reading, wordnet: WordNet) -> bool:
    mine, theirs = (
        [word for word in content(one.subject) if word not in LIGHT] for one in (frame, claim.frame)
    )
    if not mine and frame.subject != SLOT:
        return claim.is_local and not theirs  # "there are", or a pronoun
    if set(names(frame.subject)) - set(words(" ".join((*claim.frame, claim.topic)))) - LIGHT:
        return False
    if missing(mine, [*core(claim.frame), *content(claim.topic)], wordnet):
        return False
    # "A beat B" is not "B beat A", but "A is B" is "B is A".
    turned = claim.passive != reading.passive or "be" in (claim.verb, reading.verb) or reading.verb == "have"
    return turned or not set(mine).isdisjoint(theirs) or frame.subject == claim.frame.subject


def _as_passive(frame: Triple) -> Triple:
    """ "Lee founded Acme in 1905" says that Acme was founded then."""
    verb, *patient, preposition = frame.predicate.split()
    return Triple(" ".join(patient), f"was {verb} {preposition}", frame.object)


def says_the_same(claim: Claim, frame: Triple, reading: Reading, sentence: str, wordnet: WordNet) -> bool:
    """Whether `frame`, read from the sentence, says all that the claim does and nothing else."""
    has_object = len(terms(frame.predicate)) > 1 and reading.verb != "be" and SLOT not in frame.subject
    if claim.passive and not reading.passive and has_object and _preposition(frame):
        frame, reading = _as_passive(frame), reading._replace(passive=True)
    if not _subject_fits(claim, frame, reading, wordnet) or _is_elsewhere(claim, sentence):
        return False
    if len({_preposition(frame), _preposition(claim.frame)} - {""}) > 1 and claim.passive == reading.passive:
        return False
    mine, theirs = core(frame), core(claim.frame)
    said = [*mine, *content(frame.subject), *content(sentence)]
    if not claim.is_local and not set(claim.anchors) <= set(said):
        return False
    needed = [word for word in theirs if not (claim.person and word in words(claim.frame.subject))]
    absent = missing(needed, said, wordnet)
    if len(absent) > (len(needed) >= _LONG) or set(absent) & set(names(" ".join(claim.frame))):
        return False
    for verb, own, others in (claim.verb, needed, mine), (reading.verb, mine, theirs):
        # A verb counts only if it is the one that the value belongs to.
        if missing(
            [word for word in own if not missing(word.split()[:1], content(verb), wordnet)], others, wordnet
        ):
            return False
    return not missing(mine, [*theirs, *content(f"{claim.sentence} {claim.topic}")], wordnet)

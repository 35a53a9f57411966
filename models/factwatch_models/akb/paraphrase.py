"""Whether a sentence says of a value what a known mistake said of it.

It does if it brings no subject, name or event of its own, and has enough of the mistake to be told
from anything else that happened in that year or that place.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..records import Triple
from .claims import LIGHT, Claim
from .phrases import SLOT
from .related import is_related, terms, unrelated
from .triples import Reading
from .wordnet import WordNet
from .words import content, names, vocabulary, words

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
_PLACE = re.compile(r"\b(?:in|at) (?:the )?([A-Z]\w+(?:,? [A-Z]\w+)*)")
_WIDER_PLACE = re.compile(f"(?<={SLOT}),(?: [A-Z]\\w+)+")
# Prepositions that say another thing of a date or a place than "in" does.
_OFFSETS = {"before": "before", "after": "after", "until": "until", "near": "near", "against": "against"}
# What people call the subject of an article, whatever the article does.
_KINDS = vocabulary(
    """film movie album song single band group series show episode season book novel game character team club
    actor actress singer rapper player tv television city town village firm role"""
)
_LINKING = vocabulary("be have become occur happen make take get do serve")
# How a thing comes to be, which is what a bare date or a place beside its name tells.
_ORIGINS = "found release bear build write open"
_AS_WELL = vocabulary("also first originally officially currently later new past known")


def denies(sentence: str, original: str) -> bool:
    """Whether the sentence doubts or negates more than the original did."""
    if unshared := _DOUBT.intersection(words(sentence)).difference(words(original)):
        is_cited = unshared <= {"claim", "claims", "claimed"} and "according" in words(original)
        if not is_cited:
            return True
    return len(_DENIAL.findall(sentence)) > len(_DENIAL.findall(original)) or (
        not _DENIAL.search(sentence) and bool(re.search(r"\b(?:not|never)\b|n['’]t\b", original))
    )


def core(frame: Triple) -> list[str]:
    """The words of a triple that make its claim. In "is a small town in", there are none."""
    rest = _CLASS.sub(" ", f"{frame.predicate} {frame.object}")
    return [word for word in terms(f"{frame.subject} {rest}") if word not in LIGHT]


class _Side(NamedTuple):
    """What one sentence says of the value."""

    frame: Triple
    verb: str  # "" if it only links, as "is" and "became" do
    passive: bool
    sentence: str

    @classmethod
    def of(cls, frame: Triple, verb: str, passive: bool, sentence: str) -> "_Side":
        particle = next((term for term in terms(frame.predicate)[:1] if " " in term), "")
        links = verb in _LINKING or not LIGHT.isdisjoint(content(frame.predicate)[:1])
        return cls(frame, particle or ("" if links else verb), passive, sentence)

    @property
    def subject(self) -> list[str]:
        return _telling(terms(self.frame.subject))

    @property
    def said(self) -> list[str]:
        """The words about the value, besides the subject."""
        return _telling(core(self.frame._replace(subject="")))

    @property
    def offset(self) -> str:
        before = words(" ".join(self.frame).partition(SLOT)[0])
        return next((_OFFSETS[word] for word in before[-2:] if word in _OFFSETS), "")


def _telling(found: Iterable[str]) -> list[str]:
    return [word for word in found if word not in LIGHT and word not in _KINDS and word not in _AS_WELL]


def _is_elsewhere(claim: Claim, sentence: str) -> bool:
    """A triple leaves out where something happened, but two different places mean two events."""
    mine, theirs = (set(names(" ".join(_PLACE.findall(text)))) for text in (sentence, claim.sentence))
    known = set(words(f"{claim.sentence} {claim.topic}"))
    return bool(mine and theirs - set(words(claim.wrong))) and mine.isdisjoint(known)


def _has_other_names(text: _Side, known: Sequence[str], wordnet: WordNet) -> bool:
    """Whether it tells of somebody or something that the mistake's sentence does not."""
    rest = _WIDER_PLACE.sub("", _CLASS.sub(" ", f"{text.frame.predicate} {text.frame.object}"))
    strange = [name for name in names(f"{text.frame.subject} {rest}") if name not in known]
    # A common noun may have its capital from the start of the sentence.
    if strange[:1] == list(words(text.sentence)[:1]) and len(names(text.frame.subject)) == 1:
        strange = [name for name in strange if wordnet.named(name) or not wordnet.senses(name, "n")]
    return bool(_telling(strange))


def _subjects_fit(mistake: _Side, text: _Side, claim: Claim, known: Sequence[str], wordnet: WordNet) -> bool:
    theirs, mine = mistake.subject, text.subject
    if SLOT in mistake.frame.subject and SLOT in text.frame.subject:
        return True
    if not mine and SLOT not in text.frame.subject and not claim.is_local:
        return False  # a pronoun that nothing explains
    same_verb = bool(text.verb) and is_related(text.verb, mistake.verb, wordnet)
    if same_verb and text.passive == mistake.passive:
        # "A beat B" is not "B beat A".
        if (SLOT in mistake.frame.subject) != (SLOT in text.frame.subject):
            return False
        own = theirs or content(claim.topic)
        if mine and len(unrelated(mine, own, wordnet)) == len(mine) and not claim.nested:
            return False
    # "The school" is not the town whose article tells of it, nor is "Lee's father" Lee.
    head = [word for word in theirs if not names(mistake.frame.subject)[-1:] == [word]][-1:]
    is_rename = not claim.nested and theirs and not unrelated(mine, content(claim.topic), wordnet)
    present = terms(f"{text.sentence} {text.frame.subject}")
    if is_rename and mine and SLOT not in mistake.frame.subject:
        if len(unrelated(theirs, present, wordnet)) == len(theirs):
            return False
        if "'s " in mistake.frame.subject and unrelated(head, present, wordnet):
            return False
    return True


def _as_passive(frame: Triple) -> Triple:
    """ "Lee founded Acme in 1905" says that Acme was founded then."""
    verb, *patient, preposition = frame.predicate.split()
    return Triple(" ".join(patient), f"was {verb} {preposition}", frame.object)


def says_the_same(claim: Claim, frame: Triple, reading: Reading, sentence: str, wordnet: WordNet) -> bool:
    """Whether `frame`, which was read from the sentence, makes the claim."""
    if not reading.verb:
        frame = Triple("", "", sentence.replace(claim.wrong, SLOT))
    has_object = len(terms(frame.predicate)) > 1 and reading.verb != "be" and SLOT not in frame.subject
    if claim.passive and not reading.passive and has_object and frame.predicate.endswith((" in", " on")):
        frame, reading = _as_passive(frame), reading._replace(passive=True)
    mistake = _Side.of(claim.frame, claim.verb, claim.passive, claim.sentence)
    if claim.field:
        mistake = mistake._replace(
            verb=next(iter(_telling(content(claim.verb))), ""), passive=reading.passive
        )
    text = _Side.of(frame, reading.verb, reading.passive, sentence)
    known = terms(f"{claim.sentence} {claim.topic} {claim.frame.subject} {claim.frame.predicate}")
    if text.offset != mistake.offset or _is_elsewhere(claim, sentence):
        return False
    if _has_other_names(text, known, wordnet) or not _subjects_fit(mistake, text, claim, known, wordnet):
        return False

    about = {*content(claim.topic), *words(claim.wrong)}
    stated = [word for word in (*text.subject, *text.said) if word not in about]
    new = unrelated(stated, known, wordnet)
    new_verb = [word for word in new if is_related(word, text.verb, wordnet)]
    details = [
        word for word in _telling(terms(sentence)) if word not in about and word not in mistake.subject
    ]
    shared = len(set(details)) - len(set(unrelated(details, known, wordnet)))
    is_name = bool(names(claim.wrong))
    # Each word of the mistake that it repeats makes up for one word of its own.
    if len(new) - len(new_verb) > (shared - 1 if is_name else shared - 2) and len(new) > len(new_verb):
        return False
    if not text.verb:
        needed = [word for word in mistake.said if word not in about]
        is_origin = text.frame.predicate.endswith("from") and not unrelated(
            [mistake.verb], _ORIGINS.split(), wordnet
        )
        return bool(shared or not needed or is_origin or _CLASS.search(" ".join(mistake.frame)))
    if not unrelated([text.verb], [*mistake.said, *mistake.subject, mistake.verb], wordnet):
        return True
    if not mistake.verb:
        is_origin = not unrelated([text.verb], _ORIGINS.split(), wordnet)
        is_other = claim.verb in ("bear", "die")
        return (is_origin and not is_other and (not is_name or shared > 0)) or (is_name and shared > 0)
    # Another verb is another event, unless a name and more of the mistake bear it out.
    return is_name and shared >= (2 if new_verb else 1)

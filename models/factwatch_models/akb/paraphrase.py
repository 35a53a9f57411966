"""Whether a sentence says of a value what a known mistake said of it.

It does if it brings no subject, name or event of its own, and has enough of the mistake to be told
from anything else that happened in that year or that place.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..records import Triple
from .articles import Article
from .claims import LIGHT, Claim
from .mentions import is_date
from .phrases import SLOT
from .related import is_related, terms, unrelated
from .triples import Reading
from .words import content, holds, names, vocabulary, words

_MOSTLY, _NEARLY_ALL = 0.5, 0.8  # shares of a sentence's words
_OWN_WORDS = 2  # that a restatement brings along
_RARE = 3  # mentions of a name in a text
_BORNE_OUT = 2  # words of the mistake, which make up for another verb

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
_NEGATION = re.compile(r"\b(?:not|never)\b|n['’]t\b")
_CLASS = re.compile(r"\b(?:is|was|are|were) an? (?:(?!(?:in|of|on|at|by|for|from|to|with|near)\b)\S+ ?)*")
_PLACE = re.compile(r"\b(?:in|at) (?:the )?([A-Z]\w+(?:,? [A-Z]\w+)*)")
_WIDER_PLACE = re.compile(f"(?<={SLOT}),(?: [A-Z]\\w+)+")
_ASIDE = re.compile(f"\\([^()]*{SLOT}")
# Prepositions that say another thing of a date or a place than "in" does.
_OFFSETS = vocabulary("before after until near against")
_CITING = vocabulary("claim claims claimed")
_LINKING = vocabulary("be have become occur happen make take get do serve")
# How a thing comes to be, which is what a bare date beside its name tells.
_ORIGINS = ("found", "release", "build", "write", "open")
# What people call an article's subject, whatever the article does, and words that add nothing.
_IDLE = LIGHT | vocabulary(
    """film movie album song single band group series show episode season book novel game character team club
    actor actress singer rapper player tv television city town village firm role
    also first originally officially currently later new past known full"""
)


def denies(sentence: str, original: str) -> bool:
    """Whether the sentence doubts or negates what the original did not, or the reverse."""
    doubts = _DOUBT.intersection(words(sentence)).difference(words(original))
    if doubts - _CITING if "according" in words(original) else doubts:
        return True
    mine, theirs = len(_DENIAL.findall(sentence)), len(_DENIAL.findall(original))
    return mine > theirs or (not mine and bool(_NEGATION.search(original)))


def telling(found: Iterable[str]) -> list[str]:
    return [word for word in found if word not in _IDLE]


def _statement(frame: Triple) -> str:
    """What is said of the subject. That it "is a small town" is no part of where it lies."""
    rest = f"{frame.predicate} {frame.object}"
    return rest if SLOT in frame.subject else _CLASS.sub(" ", _WIDER_PLACE.sub("", rest))


def core(frame: Triple) -> list[str]:
    """The words of a triple that make its claim."""
    return [word for word in terms(f"{frame.subject} {_statement(frame)}") if word not in LIGHT]


@dataclass(frozen=True, kw_only=True)
class _Side:
    """What one sentence says of the value."""

    frame: Triple
    verb: str  # its dictionary form
    passive: bool
    sentence: str

    @cached_property
    def action(self) -> str:
        """The verb; "" if it only links, as "is" and "became" do, or if the value stands in brackets."""
        first = "".join(terms(self.frame.predicate)[:1])
        if " " in first:
            return first  # "set up"
        is_idle = self.verb in _LINKING or first in LIGHT or _ASIDE.search(" ".join(self.frame))
        return "" if is_idle else self.verb

    @cached_property
    def subject(self) -> list[str]:
        return telling(terms(self.frame.subject))

    @cached_property
    def said(self) -> list[str]:
        return telling(terms(_statement(self.frame)))

    @property
    def is_about_value(self) -> bool:
        return SLOT in self.frame.subject

    @cached_property
    def before(self) -> str:
        """The word before the value, articles aside."""
        found = words(" ".join(self.frame).partition(SLOT)[0])
        return next((word for word in reversed(found) if word not in ("the", "a", "an")), "")

    @cached_property
    def after(self) -> str:
        return "".join(words(" ".join(self.frame).partition(SLOT)[2])[:1])


def _as_passive(text: _Side) -> _Side:
    """ "Lee founded Acme in 1905" says that Acme was founded then."""
    parts = text.frame.predicate.split()
    if (
        text.passive
        or not text.action
        or text.is_about_value
        or len(parts) < 3
        or parts[-1] not in ("in", "on")
    ):
        return text
    verb, *patient, preposition = parts
    frame = Triple(" ".join(patient), f"was {verb} {preposition}", text.frame.object)
    return replace(text, frame=frame, passive=True)


class _Pair:
    """A mistake, and a sentence that has its wrong value."""

    def __init__(self, claim: Claim, text: _Side, article: Article) -> None:
        self.claim, self.article, self.wordnet = claim, article, article.wordnet
        self.text = _as_passive(text) if claim.passive else text
        self.mistake = _Side(
            frame=claim.frame,
            verb="".join(telling(content(claim.verb))[:1]) if claim.field else claim.verb,
            passive=text.passive if claim.field else claim.passive,
            sentence=claim.sentence,
        )
        self.topic = content(claim.topic)
        self.known = terms(f"{claim.sentence} {claim.topic} {claim.frame.subject} {claim.frame.predicate}")

    def any_of(self, wanted: Sequence[str], among: Iterable[str]) -> bool:
        return len(unrelated(wanted, among, self.wordnet)) < len(wanted)

    def own(self, found: Iterable[str]) -> list[str]:
        """Without the words that any sentence on the topic with this value has."""
        given = {*self.topic, *words(self.claim.wrong)}
        return [word for word in dict.fromkeys(found) if word not in given]

    @cached_property
    def _words(self) -> list[str]:
        return self.own(telling(terms(self.text.sentence)))

    @cached_property
    def shared(self) -> int:
        """How many of the mistake's words the text has."""
        return len(self._words) - len(unrelated(self._words, self.known, self.wordnet))

    @property
    def support(self) -> int:
        """The same, if they make up most of the text. A long sentence shares a few with any other."""
        is_short = len(self._words) - self.shared <= _OWN_WORDS
        return self.shared if is_short and self.shared >= _MOSTLY * len(self._words) else 0

    @cached_property
    def is_specific(self) -> bool:
        """Whether the value is a name that the text seldom has, or a count of the same things. No date is."""
        mine, theirs = self.text, self.mistake
        if names(self.claim.wrong):
            return self.article.text.count(self.claim.wrong) <= _RARE
        beside = [a for a, b in ((mine.before, theirs.before), (mine.after, theirs.after)) if a == b]
        return not is_date(self.claim.wrong) and bool(content(" ".join(beside)))

    def is_elsewhere(self) -> bool:
        """A triple leaves out where something happened, but two different places mean two events."""
        mine, theirs = (
            set(names(" ".join(_PLACE.findall(one.sentence)))) for one in (self.text, self.mistake)
        )
        if mine and theirs.difference(words(self.claim.wrong)) and mine.isdisjoint(self.known):
            return True
        return self.text.before != self.mistake.before and not _OFFSETS.isdisjoint(
            (self.text.before, self.mistake.before)
        )

    def has_other_names(self) -> bool:
        frame = self.text.frame
        strange = [name for name in names(f"{frame.subject} {_statement(frame)}") if name not in self.known]
        # A common noun may have its capital from the start of the sentence.
        if strange[:1] == list(words(self.text.sentence)[:1]) and len(names(frame.subject)) == 1:
            strange = [
                name for name in strange if self.wordnet.named(name) or not self.wordnet.senses(name, "n")
            ]
        return bool(telling(strange))

    def has_other_subject(self) -> bool:
        mine, theirs = self.text, self.mistake
        if not mine.verb or (mine.is_about_value and theirs.is_about_value):
            return False
        if not (mine.is_about_value or self.claim.is_local or content(mine.frame.subject)):
            return True  # a pronoun that nothing explains
        # "A film, titled Emma," is Emma; and a parser finds a wrong subject for many a nested clause.
        is_vague = self.support and (self.claim.nested or not telling(names(theirs.frame.subject)))
        if mine.passive == theirs.passive and is_related(mine.action, theirs.action, self.wordnet):
            if mine.is_about_value != theirs.is_about_value:
                return True
            if mine.subject and not is_vague and not self.any_of(mine.subject, theirs.subject or self.topic):
                return True  # "A beat B" is not "B beat A"
        if not (own := self.own(theirs.subject)) or theirs.is_about_value or mine.is_about_value:
            return False
        if self.own(mine.subject):
            return not (self.is_specific or is_vague or self.any_of(mine.subject, [*own, *theirs.said]))
        # "The school" is not the town whose article tells of it, nor is "Lee's father" Lee.
        return not self.any_of(own, terms(mine.sentence)) and self.support < _BORNE_OUT

    def adds_much(self) -> bool:
        """Each word of the mistake that the text repeats makes up for one of its own, but for the first."""
        text = self.text
        new = unrelated(self.own([*text.subject, *text.said]), self.known, self.wordnet)
        new = [word for word in new if not is_related(word, text.action, self.wordnet)]
        return len(new) > max(self.support - (1 if self.is_specific else 2), 0)

    def is_same_line(self) -> bool:
        """Outside a sentence only the words can tell, so each side must have nearly all of the other's."""
        mine, mistake = set(self._words), self.mistake
        theirs = set(
            self.own([*mistake.subject, *mistake.said] if mistake.verb else telling(terms(mistake.sentence)))
        )
        if any(word[0].isdigit() for word in mine - set(self.known)):
            return False
        is_covered = self.shared >= max(_BORNE_OUT, _NEARLY_ALL * len(mine))
        if self.text.sentence.endswith(".") and mistake.sentence.endswith(".") and self.shared > _BORNE_OUT:
            return is_covered  # whole sentences, which the parser did not follow
        return is_covered and len(theirs - mine) <= (1 - _MOSTLY) * len(theirs)

    def _is_implied(self) -> bool:
        """Whether a text that only says what is so, with "is" or "has", says it of the mistake's event."""
        mine, theirs = self.text, self.mistake
        needed, told = self.own(theirs.said), [*mine.subject, *mine.said]
        if not needed or (mine.before == "from" and theirs.verb in ("bear", "form", "found")):
            return True
        if self.any_of(needed, told):
            return self.support > 0 or not unrelated(needed, told, self.wordnet)
        if self.is_specific or (mine.is_about_value and theirs.is_about_value):
            return self.support > 0
        if mine.said:
            return self.support >= _BORNE_OUT
        # "Emma (1815)"
        is_same_thing = self.any_of(mine.subject, [*theirs.said, *theirs.subject])
        return is_same_thing and self.any_of([theirs.action], _ORIGINS)

    def is_same_event(self) -> bool:
        mine, theirs = self.text, self.mistake
        if not theirs.verb or not mine.verb:
            return self.is_same_line()
        if not self.is_specific and mine.is_about_value != theirs.is_about_value and mine.action:
            return is_related(mine.action, theirs.action, self.wordnet)
        if not mine.action:
            return self._is_implied()
        if self.any_of([mine.action], [*theirs.said, *theirs.subject, theirs.verb]):
            return True
        if not self.is_specific:
            # A work comes out in the year in which someone appears in it.
            if is_related(mine.action, "release", self.wordnet) and self.any_of(
                self.own(mine.subject), theirs.said
            ):
                return self.support > 0
            return not theirs.action and not theirs.said and self.any_of([mine.action], _ORIGINS)
        if not theirs.action:
            is_same_tie = mine.before == theirs.before and mine.before in ("for", "with", "by")
            return self.support > 0 or (is_same_tie and len(self._words) <= 1)
        return self.support >= _BORNE_OUT


def has_a_chance(claim: Claim, sentence: str, article: Article) -> bool:
    """False, without the parser, if the mistake tells of an event and the sentence has no word of it."""
    pair = _Pair(claim, _Side(frame=Triple("", "", ""), verb="", passive=False, sentence=sentence), article)
    if pair.support or (claim.verb and not pair.mistake.action):
        return True
    if holds(sentence, f"from {claim.wrong}") or ("(" in sentence and is_date(claim.wrong)):
        return True
    return pair.any_of([*pair.own(pair.mistake.said), pair.mistake.verb], terms(sentence))


def says_the_same(claim: Claim, frame: Triple, reading: Reading, sentence: str, article: Article) -> bool:
    """Whether `frame`, which was read from the sentence, makes the claim."""
    if not reading.verb:
        frame = Triple("", "", sentence.replace(claim.wrong, SLOT))
    pair = _Pair(
        claim, _Side(frame=frame, verb=reading.verb, passive=reading.passive, sentence=sentence), article
    )
    differs = pair.is_elsewhere() or pair.has_other_names() or pair.has_other_subject() or pair.adds_much()
    return not differs and pair.is_same_event()

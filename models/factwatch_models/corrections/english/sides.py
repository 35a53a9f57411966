"""What one sentence says of a value, in the words by which it is compared with another."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ...records import Triple
from ..claims import LIGHT
from ..words import vocabulary, words
from .phrases import SLOT
from .related import terms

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
_WIDER_PLACE = re.compile(f"(?<={SLOT}),(?: [A-Z]\\w+)+")
_ASIDE = re.compile(f"\\([^()]*{SLOT}")
_CITING = vocabulary("claim claims claimed")
_LINKING = vocabulary("be have become occur happen make take get do serve")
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


def statement(frame: Triple) -> str:
    """What is said of the subject. That it "is a small town" is no part of where it lies."""
    rest = f"{frame.predicate} {frame.object}"
    return rest if SLOT in frame.subject else _CLASS.sub(" ", _WIDER_PLACE.sub("", rest))


def core(frame: Triple) -> list[str]:
    """The words of a triple that make its claim."""
    return [word for word in terms(f"{frame.subject} {statement(frame)}") if word not in LIGHT]


@dataclass(frozen=True, kw_only=True)
class Side:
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

    @property
    def actions(self) -> list[str]:
        """Of "decided to redevelop", both."""
        return [self.action, *re.findall(r"\bto ([a-z]+)", self.frame.predicate)]

    @cached_property
    def subject(self) -> list[str]:
        return telling(terms(self.frame.subject))

    @cached_property
    def said(self) -> list[str]:
        return telling(terms(statement(self.frame)))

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


def as_passive(text: Side) -> Side:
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

"""What one sentence says of a value, in the words by which it is compared with another."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ...records import Triple
from ..words import word_pattern, word_set, words
from .phrases import SLOT
from .related import terms

_DENIAL = word_pattern(r"\b<denials>\b|n['’]t\b|\?\W*$", re.I)
_NEGATION = word_pattern(r"\b<negations>\b|n['’]t\b")
_CLASS = word_pattern(r"\b<copulas> an? (?:(?!<class_ends>\b)\S+ ?)*")
_WIDER_PLACE = re.compile(f"(?<={SLOT}),(?: [A-Z]\\w+)+")
_ASIDE = re.compile(f"\\([^()]*{SLOT}")
_LIGHT = word_set("light")
_IDLE = _LIGHT | word_set("idle")


def denies(sentence: str, original: str, claimed: str) -> bool:
    """Whether the sentence doubts or negates what the original did not, or the reverse.

    `claimed` is the part of the original that makes the claim; another clause may deny something else.
    """
    doubts = word_set("doubting").intersection(words(sentence)).difference(words(original))
    if doubts - word_set("citing") if "according" in words(original) else doubts:
        return True
    mine, theirs = len(_DENIAL.findall(sentence)), len(_DENIAL.findall(original))
    return mine > theirs or (not mine and bool(_NEGATION.search(claimed)))


def telling(found: Iterable[str]) -> list[str]:
    """The words that add to a claim, as "film", "located" and "also" do not."""
    return [word for word in found if word not in _IDLE]


def statement(frame: Triple) -> str:
    """What is said of the subject. That it "is a small town" is no part of where it lies."""
    rest = f"{frame.predicate} {frame.object}"
    return rest if SLOT in frame.subject else _CLASS.sub(" ", _WIDER_PLACE.sub("", rest))


def core(frame: Triple) -> list[str]:
    """The words of a triple that make its claim."""
    return [word for word in terms(f"{frame.subject} {statement(frame)}") if word not in _LIGHT]


@dataclass
class Side:
    """What one sentence says of the value."""

    sentence: str
    frame: Triple
    verb: str  # its dictionary form
    passive: bool

    def __post_init__(self) -> None:
        self.subject = telling(terms(self.frame.subject))
        self.said = telling(terms(statement(self.frame)))
        self.is_about_value = SLOT in self.frame.subject
        # The words on either side of the value; before it, articles aside.
        left, _, right = " ".join(self.frame).partition(SLOT)
        self.before = next((word for word in reversed(words(left)) if word not in word_set("articles")), "")
        self.after = "".join(words(right)[:1])

    @cached_property
    def action(self) -> str:
        """The verb; "" if it only links, as "is" and "became" do, or if the value stands in brackets."""
        first = "".join(terms(self.frame.predicate)[:1])
        if " " in first:
            return first  # "set up"
        is_idle = self.verb in word_set("linking") or first in _LIGHT or _ASIDE.search(" ".join(self.frame))
        return "" if is_idle else self.verb


def as_passive(text: Side) -> Side:
    """The side in the passive, if it has one: "Lee founded Acme in 1905" says when Acme was founded."""
    parts = text.frame.predicate.split()
    has_patient = len(parts) >= 3 and parts[-1] in ("in", "on")
    if text.passive or not text.action or text.is_about_value or not has_patient:
        return text
    verb, *patient, preposition = parts
    frame = Triple(" ".join(patient), f"was {verb} {preposition}", text.frame.object)
    return replace(text, frame=frame, passive=True)

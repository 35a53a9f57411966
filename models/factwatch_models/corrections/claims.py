"""A mistake in the form in which other texts are searched for it."""

import re
from typing import NamedTuple

from ..records import Triple
from .english.phrases import SLOT
from .mentions import is_date, telling_words
from .words import FUNCTION_WORDS, content, holds, names, word_pattern, word_set, words

BACK_REFERENCE = word_pattern(r"\b<back_references>\b|\b[Tt]he [a-z]+(?: <after_bare_noun>\b|$)")


def fill(frame: Triple, value: str) -> Triple:
    """The frame with the value in its gap."""
    if re.match("(?!Eu)[AEIO]", value):
        frame = Triple._make(re.sub(f"^a {SLOT}", f"an {SLOT}", part) for part in frame)
    return Triple._make(part.replace(SLOT, value) for part in frame)


class Cues(NamedTuple):
    """Words without which no text speaks of a claim: all of one group of names, and all of one value."""

    subject: list[str]  # empty if the claim names none
    topic: list[str]
    wrong: list[str]
    right: list[str]


class Claim(NamedTuple):
    """A corrected statement: its triple with a gap, the wrong and the right value, and its grammar."""

    frame: Triple  # with SLOT for the value
    new_frame: Triple  # the same, with what else the edit swapped in the sentence
    wrong: str
    right: str
    sentence: str  # the one with the mistake
    topic: str  # the name of its article's subject
    verb: str = ""  # "" if it stands outside a sentence
    passive: bool = False
    person: bool = False  # whether the subject is one, whom a surname can name
    field: str = ""
    nested: bool = False
    group: str = ""  # which office or club a numbered field tells of

    @property
    def clause(self) -> str:
        """The words of its triple; the whole sentence if it has none."""
        return " ".join(self.frame) if self.verb else self.sentence

    @property
    def _names(self) -> list[str]:
        """The names in its subject; or in the rest, if the value is the subject."""
        subject, *rest = self.frame
        return names(" ".join(rest) if subject == SLOT else subject)

    @property
    def is_local(self) -> bool:
        """Whether it says nothing outside a text on its own topic."""
        text, first = " ".join(self.frame), "".join(words(self.frame.subject)[:1])
        if not self._names or (first in FUNCTION_WORDS and first not in word_set("definite")):
            return True
        if self.field or not set(content(self.topic)).isdisjoint(names(text)):
            return False
        # "Metacritic gave the film 80" and "Metacritic counted 38 reviews" tell of their article's film.
        return bool(BACK_REFERENCE.search(text)) or not (names(self.wrong) or is_date(self.wrong))

    def _shown(self, frame: Triple, value: str) -> Triple:
        """A subject such as "the school" is followed by its article, so that it can be understood alone."""
        if self.group:
            frame = frame._replace(predicate=f"{frame.predicate} ({self.group})")
        is_bare = self.is_local and self.topic and not holds(" ".join(frame), self.topic)
        return fill(frame._replace(subject=f"{frame.subject} (in {self.topic})") if is_bare else frame, value)

    @property
    def mistake(self) -> Triple:
        """The triple with the wrong value."""
        return self._shown(self.frame, self.wrong)

    @property
    def correction(self) -> Triple:
        """The triple with the right value."""
        return self._shown(self.new_frame, self.right)

    @property
    def anchors(self) -> list[str]:
        """The names that a text on another topic must have to make this claim."""
        if self.is_local:
            return content(self.topic)
        found = self._names
        telling = [word for word in found if word not in word_set("light")]
        return found[-1:] if self.person else telling or found

    @property
    def cues(self) -> Cues:
        """The words under which an `Index` files it."""
        wrong, right = telling_words(self.wrong, self.right), telling_words(self.right, self.wrong)
        return Cues(subject=self.anchors, topic=content(self.topic), wrong=sorted(wrong), right=sorted(right))

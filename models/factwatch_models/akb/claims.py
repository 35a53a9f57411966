"""A mistake in the form in which other texts are searched for it."""

from typing import NamedTuple

from ..records import Triple
from .mentions import telling_words
from .phrases import SLOT
from .subjects import stands_alone
from .words import content, names, vocabulary

# Words that carry no claim of their own: "X is located in Y" says what "X is in Y" does.
LIGHT = vocabulary(
    "located situated based lies lie lay sits stands date dates place year name inc ltd co corp plc company"
)


class Claim(NamedTuple):
    frame: Triple
    wrong: str
    right: str
    sentence: str  # the one with the mistake
    topic: str  # the name of its article's subject
    verb: str = ""
    passive: bool = False
    negated: bool = False
    person: bool = False  # whether the subject is one, whom a surname can name
    field: str = ""
    nested: bool = False

    @property
    def is_local(self) -> bool:
        """Whether it says nothing outside a text on its own topic."""
        return not stands_alone(self.frame)

    @property
    def anchors(self) -> list[str]:
        """The names that a text must have to make this claim."""
        if self.is_local:
            return content(self.topic)
        subject = self.frame.subject
        found = names(" ".join(self.frame[1:]) if subject == SLOT else subject)
        return found[-1:] if self.person else [word for word in found if word not in LIGHT] or found

    @property
    def key(self) -> tuple[str, str]:
        """Two words without which no text makes the claim: one of a name and one of the wrong value."""
        groups = self.anchors, telling_words(self.wrong, self.right)
        anchor, value = (max(sorted(group), key=len, default="") for group in groups)
        return anchor, value

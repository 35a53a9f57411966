"""Claims that a sentence makes in passing, without a verb."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...document.life_dates import in_bracket
from ...records import Triple
from ..mentions import Span, is_date
from ..words import ENGLISH
from .phrases import MODIFIERS, SLOT, PhraseCutter, child_of

if TYPE_CHECKING:
    from spacy.tokens import Token

DATES_FROM = "dates from"

_MIN_NAME = 3  # characters; "Adler, A. (1908)" is a citation
_MIN_LIFE = 15  # years
_AFTER_NAME = re.compile(r"(?: ?,? (?![IVX]+\b)[A-Z]{2,4}\b| ?\([^()]*\))+ ?$")  # honours, and other brackets
_NAME = re.compile(
    r"[A-Z][\w.'’-]*(?::? (?:(?:of|the|and|for|to|in|on|&|de|van|von) )*[A-Z][\w.'’-]*)*(?=\W*$)"
)


def _preposition(value: str) -> str:
    return "on" if re.search(r"\b\d\d?(?:st|nd|rd|th)?\b", value) else "in"


def in_parenthesis(text: str, span: Span, around: Span) -> Triple | None:
    """Dates after a name: "Ann Lee (1902–1971)", "Emma (1815)"."""
    name = _NAME.search(_AFTER_NAME.sub("", text[: around[0]]))
    value = text[slice(*span)]
    if not name or len(name[0]) < _MIN_NAME or not is_date(value):
        return None
    life = in_bracket(text, range(*around), ENGLISH.dates_in(text), ENGLISH.lexicon)
    begins, ends = (date and date.start < span[1] and span[0] < date.end for date in (life.born, life.died))
    if (begins or ends) and (life.is_labelled or life.years > _MIN_LIFE):
        predicate = f"{'was born' if begins else 'died'} {_preposition(value)}"
    else:
        predicate = "lasted until" if ends else DATES_FROM
    return Triple(name[0], predicate, SLOT)


def in_attribute(root: Token, phrases: PhraseCutter, value: str) -> Triple | None:
    """A nationality or a year before a name: "the Danish brewer Carlsberg", "the 1815 novel Emma"."""
    noun = root.head
    if root.dep_ not in MODIFIERS or not (root.ent_type_ == "NORP" or is_date(value)):
        return None
    while noun.dep_ in MODIFIERS:
        noun = noun.head
    after = list(noun.doc[phrases.value.end : noun.i + 1])
    apposed = child_of(noun, "appos")
    if apposed is None and noun.i + 1 < len(noun.doc):
        apposed = noun.nbor()
    if apposed is not None and apposed.pos_ == "PROPN" and noun.pos_ == "NOUN":
        name, kind = phrases.tokens(apposed), after
    else:
        first = next((index for index, token in enumerate(after) if token.pos_ == "PROPN"), None)
        if (
            first is None
            or noun.pos_ != "PROPN"
            or not (first or is_date(value) or noun.ent_type_ == "PERSON")
        ):
            return None
        name, kind = after[first:], after[:first]
    if is_date(value):
        if phrases.parenthesis or root.doc[max(phrases.value.start - 1, 0)].is_quote:
            return None  # "(1953 USD)", or the song "2000 Miles"
        return Triple(phrases.text(name), DATES_FROM, SLOT)
    return Triple(phrases.text(name), "is", f"a {SLOT} {phrases.text(kind)}" if kind else SLOT)

"""The short form of a phrase in a dependency parse: what a triple needs of it, and no asides."""

from __future__ import annotations

import re
from collections.abc import Iterable
from copy import copy
from typing import TYPE_CHECKING

from ..words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

SLOT = "\x00"  # stands for the swapped value
MODIFIERS = ("amod", "nummod", "compound", "nmod")

_ASIDES = frozenset({"relcl", "acl", "advcl", "parataxis", "ccomp", "appos", "dep", "intj", "meta"})
_PARENTHESIS = re.compile(r"\([^()]*\)")
_QUOTES = re.compile(r'["“”]|``|\'\'')


def child_of(head: Token, *relations: str) -> Token | None:
    """The first child in one of these dependency relations, or None."""
    return next((child for child in head.children if child.dep_ in relations), None)


class PhraseCutter:
    """Cuts phrases from one sentence, around one value."""

    def __init__(self, value: Span, start: int, end: int) -> None:
        self.value, self._start, self._end = value, start, end
        self.in_value = range(value.start, value.end)  # the indexes of its tokens
        self.path = {token.i for word in value for token in (word, *word.ancestors)}
        asides = [match.span() for match in _PARENTHESIS.finditer(value.doc.text)]
        self.parenthesis = next(((a, b) for a, b in asides if a < start and end < b), None)
        self._skipped = [span for span in asides if span != self.parenthesis]

    def without_value(self) -> PhraseCutter:
        """A copy that does not keep an aside for holding the value."""
        other = copy(self)
        other.path = set()
        return other

    def _wanted(self, child: Token, head: Token) -> bool:
        up_to_child = head.doc[head.i + 1 : child.i + 1]  # all inside one name, if the two are one
        if child.i in self.path or (child.i > head.i and all(token.ent_iob_ == "I" for token in up_to_child)):
            return True
        if child.dep_ == "prep":
            named = any(token.pos_ == "PROPN" for token in child.children) and head.pos_ == "NOUN"
            return child.lower_ in word_set("attached") or named
        if child.dep_ in ("conj", "cc"):
            has_value = any(member.i in self.path for member in head.conjuncts)
            return head.i not in self.path or head.like_num or has_value
        if child.dep_ == "appos":
            return child.pos_ == "PROPN" and head.pos_ == "NOUN"
        if child.is_punct:
            bracket = self.parenthesis and child.idx in (self.parenthesis[0], self.parenthesis[1] - 1)
            return child.text in "-–/" or child.dep_ != "punct" or bool(bracket)
        return child.dep_ not in _ASIDES

    def _member(self, head: Token) -> Token:
        """Of a list, the member with the value; of "the book Emma", the name."""
        for child in head.children:
            if child.dep_ == "conj" and child.i in self.path and not head.like_num:
                return self._member(child)
            is_name = child.dep_ == "appos" and child.pos_ == "PROPN" and head.pos_ == "NOUN"
            if is_name and head.i not in self.path and child_of(head, "poss") is None:
                return child
        return head

    def tokens(self, head: Token) -> list[Token]:
        """The tokens of a head's phrase that a triple needs, in no order."""
        if head.i not in self.in_value:
            head = self._member(head)
        kept = [head]
        for child in head.children:
            if self._wanted(child, head):
                kept += self.tokens(child)
        return kept

    def name(self, head: Token) -> list[Token]:
        """As `tokens`, but of "the Canadian author Ann Lee" only the name."""
        head = self._member(head)
        kept = sorted(self.tokens(head), key=lambda token: token.i)
        if head.pos_ != "PROPN" or head.i in self.path or not head.ent_type_:
            return kept
        first = head.i
        while head.doc[first].ent_iob_ == "I":
            first -= 1
        before = [token for token in kept if token.i < first]
        describes = any(token.pos_ == "NOUN" for token in before) or head.ent_type_ == "PERSON"
        return kept[len(before) :] if describes and all(token.tag_ != "POS" for token in before) else kept

    def text(self, tokens: Iterable[Token]) -> str:
        """The tokens in the sentence's order, with SLOT for the value."""
        doc = self.value.doc
        indexes = {token.i for token in tokens}
        if not indexes.isdisjoint(self.in_value):
            indexes.update(self.in_value)
        parts, previous = [], -2
        for index in sorted(indexes):
            token = doc[index]
            if any(a <= token.idx < b for a, b in self._skipped):
                continue
            if index == previous + 2 and doc[index - 1].text in (",", ":") and index - 1 not in indexes:
                parts.append(doc[index - 1].text)
            if index != previous + 1 or doc[previous].whitespace_:
                parts.append(" ")
            previous = index
            if index == self.value.start:
                # A token can be longer than the value, as "1936-39" is.
                parts.append(doc.text[token.idx : self._start] + SLOT)
                parts.append(doc.text[self._end : self.value.end_char])
            if index not in self.in_value:
                parts.append(token.text)
            elif index > self.value.start and parts[-1] == " ":
                parts.pop()
        text = " ".join(_QUOTES.sub("", "".join(parts)).split()).strip(" ,;:")
        return text if text.count("(") == text.count(")") else " ".join(re.sub("[()]", "", text).split())

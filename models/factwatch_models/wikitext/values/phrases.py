"""Finding a known word or phrase at a given place in a text."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import Generic, TypeVar

from .types import is_currency

T = TypeVar("T")


def is_letter(char: str) -> bool:
    """Whether it is a letter of a script that spaces its words. Thai and East Asian ones may not."""
    if char < "\x80":
        return char.isalpha()
    return char < "\u2e80" and not "\u0e00" <= char <= "\u0eff" and unicodedata.category(char)[0] in "LM"


def _key(phrase: str) -> str:
    """Case matters in a symbol or a code: "m" is not "M", and "all" is not the Albanian lek."""
    is_symbol = phrase.isascii() and phrase.isalpha() and (len(phrase) == 1 or phrase.isupper())
    return phrase if is_symbol else phrase.lower()


class Phrases(Generic[T]):
    """Maps whole words and phrases to meanings. The longest one that fits wins."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {_key(phrase): meaning for phrase, meaning in meanings.items() if phrase}
        # The lengths worth trying, longest first, by the two characters that a phrase begins or ends with.
        self._by_start = _lengths({phrase: phrase[:2] for phrase in self._meanings})
        self._by_end = _lengths({phrase: phrase[-2:] for phrase in self._meanings})

    def get(self, phrase: str) -> T | None:
        """The meaning of a whole phrase; None if it is not known."""
        meaning = self._meanings.get(phrase)
        return self._meanings.get(phrase.lower()) if meaning is None and len(phrase) > 1 else meaning

    def after(self, text: str, start: int) -> tuple[T, int] | None:
        """The meaning and end of the phrase that begins at `start`."""
        edge = text[start : start + 2].lower()
        for length in self._by_start.get(edge) or self._by_start.get(edge[:1], []):
            end = start + length
            meaning = self.get(text[start:end])
            if meaning is not None and end <= len(text) and not _splits_word(text, end):
                return meaning, end
        return None

    def before(self, text: str, end: int) -> tuple[T, int] | None:
        """The meaning and start of the phrase that ends at `end`."""
        edge = text[max(end - 2, 0) : end].lower()
        for length in self._by_end.get(edge) or self._by_end.get(edge[-1:], []):
            start = end - length
            meaning = self.get(text[start:end]) if start >= 0 else None
            if meaning is not None and not _splits_word(text, start):
                return meaning, start
        return None


def _lengths(edges: Mapping[str, str]) -> dict[str, list[int]]:
    lengths: dict[str, set[int]] = defaultdict(lambda: {1})  # its edge may hold a phrase of one character
    for phrase, edge in edges.items():
        lengths[edge.lower()].add(len(phrase))
    return {edge: sorted(found, reverse=True) for edge, found in lengths.items()}


def _splits_word(text: str, offset: int) -> bool:
    """A code may be joined to a word, as in "millionUSD"."""
    if not (0 < offset < len(text) and is_letter(text[offset]) and is_letter(text[offset - 1])):
        return False
    return not (text[offset - 1].islower() and is_currency(text[offset : offset + 3]))

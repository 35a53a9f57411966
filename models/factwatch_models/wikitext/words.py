"""The words and the years of a text, in any script."""

import re
import unicodedata
from typing import NamedTuple

# A letter or digit. `\w` would stop at the vowel signs of Indic scripts.
WORD_CHAR = r"[^\s\x00-/:-@\[-`{-\x7f\u2010-\u206f\u2190-\u2bff\u3000-\u303f«»·×±¹।᱾£¥\u20a0-\u20cf]"
_WORD = re.compile(rf"\d{{1,3}}(?: \d{{3}}(?!\d))+|\d+(?:[.,]\d+)+|{WORD_CHAR}+")
_WORD_OR_MARK = re.compile(rf"(?:{_WORD.pattern}|\S)\s*")
_ACCENTS = re.compile("[\u0300-\u036f]")
# A search skips ahead to a leading \d, but tries \d{4} at every character.
_YEAR = re.compile(r"\d\d\d\d(?<!\d{5})(?<!\d\.\d{4})(?!\d)")


class Token(NamedTuple):
    """A word, with its offsets in the text."""

    word: str
    start: int
    end: int


def fold(text: str) -> str:
    """The text without case and accents."""
    folded = text.casefold()
    return folded if folded.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", folded))


def written_words(text: str) -> list[str]:
    """The words as they are written. A number with its separators is one word."""
    return _WORD.findall(text)


def words_of(text: str) -> list[str]:
    """The words without case and accents."""
    return _WORD.findall(fold(text))


def tokens_of(text: str) -> list[Token]:
    """The words as they are written, with their offsets."""
    return [Token(match[0], *match.span()) for match in _WORD.finditer(text)]


def words_and_marks(text: str) -> list[str]:
    """The words and punctuation marks, each with the space after it, so that they add up to the text."""
    return _WORD_OR_MARK.findall(text)


def years_in(text: str) -> list[int]:
    """The numbers of four digits. A text without one has no date of our era, and need not be read for it."""
    return list(map(int, _YEAR.findall(text)))

"""A text's words in the one spelling by which they are compared: "Twenty-one" is "21", "Feb." "february"."""

import re
from functools import lru_cache

from ...languages import ENGLISH
from ..words import Token, fold, tokens_of
from .lexicon import Lexicon

MONTHS = [name.lower() for name in ENGLISH.listed("months")]

_MAX_CACHED = 2000  # characters
_GROUPED = re.compile(r"\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?")
_AFTER_APOSTROPHE = re.compile(r"(?<=\w['’])")
_TENS = frozenset(map(str, range(20, 100, 10)))
_MARKS = str.maketrans(dict.fromkeys("|=[]{}()\"'\0", " "))


class NormalWords:
    """The normal words of one language. A `ValueReader` has them as `normal`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._runs = re.compile(rf"(\d+(?:[., ]\d+)*)(?:{lexicon.any_of('ordinals')}\Z)?|\D+")
        self._parts = lru_cache(maxsize=100_000)(self._split)
        self._cached = lru_cache(maxsize=100_000)(self._words)

    def _spelling(self, written: str) -> str:
        if written[0].isdigit():
            digits = re.sub("[, ]", "", written) if _GROUPED.fullmatch(written) else written.replace(",", ".")
            return digits.lstrip("0") or "0" if digits.isdecimal() else digits
        if (number := self._lexicon.number_words.get(word := written.lower())) is not None:
            return str(number)
        return MONTHS[month - 1] if (month := self._lexicon.month_names.get(word)) else fold(written)

    def _split(self, written: str) -> list[Token]:
        """ "5km" is two words, and a lone sign is none."""
        runs = (run for run in self._runs.finditer(written) if any(map(str.isalnum, run[0])))
        return [Token(self._spelling(run[1] or run[0]), *run.span()) for run in runs]

    def tokens(self, text: str) -> list[Token]:
        """The words with their offsets, without the "s" of possessives."""
        found: list[Token] = []
        tens_end = -2
        for written, offset, _ in tokens_of(text):
            if len(written) == 1 and written.isalpha() and _AFTER_APOSTROPHE.match(text, offset):
                continue
            for word, start, end in self._parts(written):
                is_spelled, start, end = not written[start].isdigit(), start + offset, end + offset
                if start == tens_end + 1 and is_spelled and len(word) == 1 and word.isdecimal():
                    tens = found.pop()
                    word, start = str(int(tens.word) + int(word)), tens.start
                elif word in _TENS and is_spelled:
                    tens_end = end
                found.append(Token(word, start, end))
        return found

    def _words(self, text: str) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens(text))

    def words(self, text: str) -> tuple[str, ...]:
        """The words in their order."""
        return self._cached(text) if len(text) < _MAX_CACHED else self._words(text)

    def vocabulary(self, wikitext: str) -> set[str]:
        """The words that wikitext can show, and more. A template or an ISO date can show any month."""
        chunks = set(wikitext.replace("]]", "").translate(_MARKS).split())
        return set(MONTHS).union(*map(self.words, chunks))

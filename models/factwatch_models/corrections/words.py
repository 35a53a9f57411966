"""English text as comparable words: "Twenty-one" is "21", and "Feb." is "february"."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from ..languages import cldr
from ..wikitext.scanner import without
from ..wikitext.values import reader
from ..wikitext.values.lexicon import lexicon


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = vocabulary(
    """a an the this that these those some any all most many much more several few other others another each
    every both either neither no none such he she it they we you i him her them us me his hers its their our
    your my who whom whose which what there here of in on at by for from to with without into onto over under
    about around after before during since until till between among against through as than like unlike
    per via and or but nor so yet if then thus also however although though while whereas because when where
    not never be am is are was were been being has have had having do does did will would shall should can
    could might must s only even still just very itself himself herself"""
)
ENGLISH = reader("en")

_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*)(?:(?:st|nd|rd|th)\b)?|(?<!\w['’])[^\W\d_]+|[^\W\d_]{2,}")
_STOP = re.compile(rb"[.,](?!\d)")
# Lowers ASCII's letters and blanks the signs that no number has. A pattern finds words many times slower.
_ASCII_WORDS = bytes(
    code if code > 127 or chr(code).isalnum() or chr(code) in ".," else ord(" ") for code in range(256)
).lower()
_ENTITY = re.compile(r"&#?\w{1,31};")
_MARKUP = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]|''+")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_TENS = frozenset(map(str, range(20, 100, 10)))


class Token(NamedTuple):
    word: str
    start: int
    end: int


def fold(text: str) -> str:
    folded = text.casefold()
    return folded if folded.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", folded))


@cache
def month_name(month: int) -> str:
    return cldr.month_name(month).lower()


@lru_cache(maxsize=100_000)
def _normal(written: str) -> str:
    """A word or a number in the one spelling by which it is compared."""
    if written[0].isdigit():
        digits = written.replace(",", "") if _GROUPED.fullmatch(written) else written
        return digits.lstrip("0") or "0" if digits.isdecimal() else digits
    if (number := ENGLISH.number_of(written)) is not None and number < 100:
        return str(number)
    return month_name(month) if (month := ENGLISH.month_of(written)) else fold(written)


def tokens(text: str) -> list[Token]:
    """The words and numbers of a text, without the "s" of possessives."""
    found: list[Token] = []
    tens_end = -2
    for match in _TOKEN.finditer(text):
        word, (start, end) = _normal(match[1] or match[0]), match.span()
        if start == tens_end + 1 and not match[1] and len(word) == 1 and word.isdecimal():
            tens = found.pop()
            word, start = str(int(tens.word) + int(word)), tens.start
        elif word in _TENS and not match[1]:
            tens_end = end
        found.append(Token(word, start, end))
    return found


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(text))


def words(text: str) -> tuple[str, ...]:
    return _words(text) if len(text) < 2000 else _words.__wrapped__(text)


def _unescaped(wikitext: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), wikitext) if "&" in wikitext else wikitext


def shown_roughly(wikitext: str) -> str:
    """Quickly, the text without references, links' targets and quote marks."""
    return _MARKUP.sub("", _unescaped(without(wikitext, "", "ref")))


@lru_cache(maxsize=1000)
def _spellings(word: str) -> re.Pattern[str] | None:
    """How a month, which a template may name, or a small number can be written; None for other words."""
    if ENGLISH.month_of(word):
        return re.compile(rf"{word[:3]}|\{{\{{|-\d\d?-")
    if not word.isdecimal() or len(word) > 2:
        return None
    numbers = int(word), int(word) // 10 * 10 if int(word) > 20 else None
    spelled = (name for name, number in lexicon("en").number_words.items() if number in numbers)
    return re.compile("|".join([rf"{word}(?!\d)(?<![1-9]{word})", *spelled]))


def may_show(folded: str, word: str) -> bool:
    """Whether a word may be among those of some roughly shown and folded text."""
    if spellings := _spellings(word):
        return bool(spellings.search(folded))
    return (word[-3:] if word[0].isdigit() else word) in folded


_chunk_words = lru_cache(maxsize=50_000)(_words.__wrapped__)


def possible_words(wikitext: str) -> set[str]:
    """Quickly, the words that a text may show. A template can turn a number into a month."""
    text = _unescaped(without(wikitext, "", "ref")).replace("]]", "")
    chunks = set(_STOP.sub(b" ", text.encode().translate(_ASCII_WORDS)).split())
    plain = set(filter(bytes.isalpha, chunks))
    found = set(b" ".join(plain).decode().split())
    spelled = found.intersection(lexicon("en").number_words)
    found.update(map(_normal, spelled), map(month_name, range(1, 13)))
    odd = b" ".join(chunks - plain).decode().split()
    found.update(*map(_chunk_words, odd))
    if tens := [word for word in spelled if _normal(word) in _TENS]:
        found.update(words(" ; ".join(re.findall(f"(?:{'|'.join(tens)}).[a-z]+", text.lower()))))
    return found


def content(text: str) -> list[str]:
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def names(text: str) -> list[str]:
    """The capitalised content words."""
    return [
        word
        for word, start, _ in tokens(text)
        if text[start].isupper()
        and word not in FUNCTION_WORDS
        and not ENGLISH.month_of(word)
        and not word.isdigit()
    ]


def holds(text: str, phrase: str) -> bool:
    """Whether the words of `phrase` stand in `text`, side by side."""
    return bool(words(phrase)) and f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "

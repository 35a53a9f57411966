"""English text as comparable words: "Twenty-one" is "21", and "Feb." is "february"."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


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
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_SMALL = """zero/zeroth one/first two/second three/third four/fourth five/fifth six/sixth seven/seventh
eight/eighth nine/ninth ten/tenth eleven/eleventh twelve/twelfth thirteen/thirteenth fourteen/fourteenth
fifteen/fifteenth sixteen/sixteenth seventeen/seventeenth eighteen/eighteenth nineteen/nineteenth"""
_TENS = "twent thirt fort fift sixt sevent eight ninet"
_SPELLED = {word: str(value) for value, pair in enumerate(_SMALL.split()) for word in pair.split("/")}
_ROUND = {stem + end: 10 * tens for tens, stem in enumerate(_TENS.split(), 2) for end in ("y", "ieth")}
_SPELLED |= {word: str(value) for word, value in _ROUND.items()}
_SPELLED |= {month[:3]: month for month in MONTHS} | {"sept": "september"}

_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*)(?:(?:st|nd|rd|th)\b)?|(?<!\w['’])[^\W\d_]+|[^\W\d_]{2,}")
_DECIMAL = re.compile(r"\d+(?:[.,]\d+)+")
# Lowers ASCII's letters and blanks its other signs, many times faster than a pattern finds words.
_ASCII_WORDS = bytes(code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_ISO = re.compile(r"\b(\d{4})-(0?[1-9]|1[0-2])-([0-3]?\d)\b")


class Token(NamedTuple):
    word: str
    start: int
    end: int


def fold(text: str) -> str:
    folded = text.casefold()
    return folded if folded.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", folded))


def tokens(text: str) -> list[Token]:
    """The words and numbers of a text, without the "s" of possessives."""
    found: list[Token] = []
    tens = 0
    for match in _TOKEN.finditer(text):
        if digits := match[1]:
            word = digits.replace(",", "") if _GROUPED.fullmatch(digits) else digits
            found.append(Token(word.lstrip("0") or "0" if word.isdecimal() else word, *match.span()))
            tens = 0
            continue
        folded = fold(match[0])
        word = _SPELLED.get(folded, folded)
        if tens and len(word) == 1 and word.isdecimal() and match.start() == found[-1].end + 1:
            found[-1] = Token(str(tens + int(word)), found[-1].start, match.end())
        else:
            found.append(Token(word, *match.span()))
        tens = _ROUND.get(folded, 0)
    return found


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(text))


def words(text: str) -> tuple[str, ...]:
    return _words(text) if len(text) < 2000 else _words.__wrapped__(text)


def possible_words(wikitext: str) -> set[str]:
    """Quickly, the words that a text may show. A template can turn a number into a month."""
    text = (html.unescape(wikitext) if "&" in wikitext else wikitext).replace("]]", "")
    chunks = set(b" ".join(set(text.encode().translate(_ASCII_WORDS).split())).decode().split())
    odd = [chunk for chunk in chunks if chunk in _SPELLED or not (chunk.isascii() and chunk.isalpha())]
    odd += _DECIMAL.findall(text)
    for tens in chunks.intersection(_ROUND):
        odd += re.findall(rf"{tens}.[a-z]+", text.lower())
    return {*chunks, *words(" ; ".join(odd)), *MONTHS}


def content(text: str) -> list[str]:
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def names(text: str) -> list[str]:
    """The capitalised content words."""
    return [
        word
        for word, start, _ in tokens(text)
        if text[start].isupper() and word not in FUNCTION_WORDS and word not in MONTHS and not word.isdigit()
    ]


def holds(text: str, phrase: str) -> bool:
    """Whether the words of `phrase` stand in `text`, side by side."""
    return bool(words(phrase)) and f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "


def spell_dates(text: str) -> str:
    return _ISO.sub(lambda iso: f"{int(iso[3])} {MONTHS[int(iso[2]) - 1].title()} {iso[1]}", text)

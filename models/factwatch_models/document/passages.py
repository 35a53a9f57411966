"""The sentences that may speak of time. They are found without reading the rest of an article."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache
from itertools import islice
from typing import NamedTuple

from ..languages import Phrases
from ..wikitext.scanner import without
from .article import Article
from .fields import Box, Field
from .parts import Sentence
from .text import Text

_REACH = 1000  # characters: the most of a sentence
_MAX_PASSAGES = 100  # of one article; each costs a look at its section, and more would help no editor
# A full stop ends it, unless it is in a word, before a digit or after a short capitalised word: "St. Louis".
_NO_STOP = r"\.\w|\. \d|\.(?= )(?:(?<=\b[A-Z]\.)|(?<=\b[A-Z]\w\.)|(?<=\b[A-Z]\w\w\.))"
_REST = re.compile(rf"(?:[^<\n.]++|{_NO_STOP}|<ref[^<>]*/>|<ref[^<]*+</ref>|<(?!/?ref))*+")
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')


class Hint(IntEnum):
    """What a sentence may hold. The language's file has a list of plain strings for each."""

    PROMISE = 0
    AS_OF = 1
    UPDATE = 2


class Passage(NamedTuple):
    """A sentence, in its paragraph."""

    sentence: Sentence
    before: list[Sentence]
    after: list[Sentence]
    own_text: str  # its plain text at the same length, without what it quotes


@cache
def strings(words: Phrases, key: str) -> tuple[str, ...]:
    """An entry that lists plain strings."""
    return tuple(string.replace("_", " ") for string in words.listed(key))


@cache
def _hints(words: Phrases) -> tuple[tuple[str, ...], ...]:
    return tuple(strings(words, f"{hint.name.lower()}_hints") for hint in Hint)


def quotations(text: str) -> list[str]:
    """What plain text has in quotation marks, with the marks."""
    return _QUOTATION.findall(text)


def without_quotations(text: str) -> str:
    """Plain text at the same length, with a meaningless word for whatever is in quotation marks."""
    return _QUOTATION.sub(lambda said: "Q" * len(said[0]), text)


def rest_of_sentence(wikitext: str, offset: int) -> str:
    """Roughly, and without references. It is told without splitting the paragraph."""
    rest = found[0] if (found := _REST.match(wikitext, offset, offset + _REACH)) else ""
    return without(rest, "ref") if "<" in rest else rest


def start_of_sentence(wikitext: str, offset: int) -> str:
    """As `rest_of_sentence`, for the part before an offset."""
    before = wikitext[max(offset - _REACH, 0) : offset]
    return before.rpartition("\n")[2].rpartition(">")[2].rpartition(". ")[2].lstrip("* ")


def passages(article: Article, hint: Hint, is_likely: Callable[[str, int], object]) -> Iterator[Passage]:
    """The sentences with such a hint, in which the article itself speaks of the real world.

    `is_likely` is given the wikitext and the hint's offset. It spares the reading of most.
    """
    if not (words := article.profile.language.time):
        return
    text, done = article.text, 0
    likely = (offset for offset in text.offsets(_hints(words))[hint] if is_likely(text.wikitext, offset))
    for offset in islice(likely, _MAX_PASSAGES):
        if offset < done:
            continue
        # A tag is an editor's own word, wherever it stands.
        is_tag = hint is Hint.UPDATE
        if text.visible[offset] != text.wikitext[offset] or not (is_tag or text.is_own_prose(offset)):
            continue
        is_other = words.pattern("<other_sections>", re.I).fullmatch
        if not is_tag and any(map(is_other, text.section_at(offset).titles)):
            continue
        paragraph = article.paragraph_at(offset)
        for index, sentence in enumerate(paragraph):
            if sentence.span.start <= offset < sentence.span.stop:
                done, own = sentence.span.stop, without_quotations(sentence.text)
                if len(own) <= _REACH and (is_tag or not words.words("speaker").search(own)):
                    yield Passage(sentence, paragraph[:index], paragraph[index + 1 :], own)


def hinted_fields(box: Box) -> list[Field]:
    """The fields that may promise something. Nearly all infoboxes have none, which one search shows."""
    hints = (strings(box.article.profile.language.time, "field_hints"),)

    def has_hint(wikitext: str) -> bool:
        return any(Text(wikitext.lower()).offsets(hints))

    if not has_hint(" ".join(box.wikitexts.values())):
        return []
    return [field for field in box.filled.values() if has_hint(field.raw)]

"""What an article's headings and lists tell: its numbered seasons, and who has left a group."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..languages import alternatives
from ..wikitext import plain
from ..wikitext.values import Date
from ..wikitext.words import words_of
from .article import Article

# A list is also headed by a line in bold, or by the term of a definition list.
_LABEL = re.compile(r"^(?:;|''')(.+)$", re.M)
_ITEM = re.compile(r"^\*(?!\*)(.+)$", re.M)
_AFTER_NAME = re.compile(r"\s[-–—]\s|[–—(,:]")
_LAST_SIMPLE_ORDINAL = 21  # up to here, a word's place in the language's list is its number
_NICKNAME = re.compile(r'"[^"]*"|“[^”]*”')


class Numbered(NamedTuple):
    """A heading such as "Series 3 (2013)"."""

    number: int
    began: Date
    noun: str


def _is_of_other_work(article: Article, offset: int) -> bool:
    """Whether it stands under a heading such as "American remake"."""
    is_other = article.profile.language.restating.pattern(r"\b<other_works>\b", re.I).search
    return any(map(is_other, article.text.section_at(offset).titles))


def numbered_sections(article: Article, nouns: tuple[str, ...]) -> Iterator[Numbered]:
    """The headings that number one of the nouns and date it, unless they say that it never came."""
    reader, words = article.reader, article.profile.language.restating
    numbered = re.compile(rf"(?:^|[:–—] )({alternatives(nouns)}) (\w+)(?= *(?:[(:]|$))", re.I)
    for title, body in article.text.headings():
        text = plain.read(title, reader.formats).text
        if not (found := numbered.search(text)) or _is_of_other_work(article, body.start):
            continue
        opening = article.text.visible[body].partition(".")[0]
        if words.pattern(r"\b<unaired>\b", re.I).search(text) or words.words("called_off").search(opening):
            continue
        dates, numbers = reader.dates_in(text), reader.figures_in(found[2], words=True)
        if dates and numbers:
            yield Numbered(int(numbers[0].quantity.amount), dates[0].date, found[1].lower())


def numbered_in_prose(article: Article, nouns: tuple[str, ...]) -> Iterator[Numbered]:
    """Likewise, the sentences such as "The third series premiered on 4 May 2013"."""
    ordinals = article.profile.language.mapped("numbers")["ordinal"][:_LAST_SIMPLE_ORDINAL]
    numbered = rf"(?:The|A) ({alternatives(ordinals)}) (?:and \w+ )?({alternatives(nouns)})"
    said = article.profile.language.restating.pattern(rf"{numbered} <aired>\b")
    for sentence in article.sentences(
        re.compile(rf" (?<=[eA] ){alternatives(ordinals)} .{{0,30}}{alternatives(nouns)}")
    ):
        found = said.match(sentence.text)
        if found and sentence.dates and not _is_of_other_work(article, sentence.span.start):
            yield Numbered(ordinals.index(found[1]), sentence.dates[0].date, found[2])


def name_in(line: str) -> str:
    """The name that a line of plain text starts with, without its instruments and years."""
    return _AFTER_NAME.split(line, maxsplit=1)[0].strip()


def name_key(line: str) -> tuple[str, ...]:
    """What two spellings of that name share."""
    return tuple(words_of(_NICKNAME.sub("", name_in(line))))


def _lists(article: Article) -> Iterator[tuple[str, str]]:
    """Each heading or label, with the wikitext under it."""
    for title, span in article.text.headings():
        first, *rest = _LABEL.split(article.text.visible[span])
        yield title, first
        yield from zip((label.strip(" ':\0") for label in rest[::2]), rest[1::2], strict=True)


def former_members(article: Article, names: Iterable[str]) -> Iterator[str]:
    """Those of the names that the body lists among the former members, and in no other list.

    One who left and came back is on two lists, or has open years.
    """
    words, reader = article.profile.language.restating, article.reader
    if not words.pattern("<former_hint>").search(article.wikitext):
        return
    is_former = words.pattern("<former_members>", re.I).fullmatch
    items = [(item, is_former(title)) for title, text in _lists(article) for item in _ITEM.findall(text)]
    for name in names if any(former for _, former in items) else ():
        lines = ((reader.read(item), former) for item, former in items if name.rpartition(" ")[2] in item)
        own = [(line, former) for line, former in lines if name_key(line.text) == name_key(name)]
        if own and all(former and not (line.span and line.span.is_open) for line, former in own):
            yield name

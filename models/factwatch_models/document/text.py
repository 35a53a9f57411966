"""An article's current text: its categories, its lead and its prose.

Thousands of these are alive during training, so each keeps its small parts and not the whole text.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..wikitext import plain, sentences
from ..wikitext.scanner import without

_MAX_LEAD = 4000  # characters of wikitext, without references
_OPENING = 600  # of these, the most that a first sentence is taken to need
_MAX_BLOCKS = 100  # templates, pictures and tables above the lead

# The namespace's name differs by language, so a category is known by its shape.
_PREFIXED_LINK = re.compile(r"\[\[(?<![^\n\]}>]\[\[) *([^\[\]|:\n]{2,30}):([^\[\]|\n]+)(?:\|[^\[\]]*)?\]\]")
_INTERWIKI = re.compile(r"[a-z]{2,3}(?:-[a-z-]+)?|simple|wikt|commons")
_FILE = re.compile(r"\.\w{3,4}\s*$")
_NOT_PROSE_LINK = r"\[\[(?=[^\[\]|:]{1,30}:(?:\S|[^\[\]|]*\.\w{3,4} *[|\]]))"
_BLOCK = re.compile(rf"(?:\s|__\w+__|<[^<>]*>|\}}\}})*+(\{{\{{|\{{\||{_NOT_PROSE_LINK}|[:|!*=])?")
_CLOSING = {"{{": "}}", "{|": "\n|}", "[[": "]]"}


class Sentence(NamedTuple):
    wikitext: str  # without references
    sources: str  # the wikitext of its references

    @property
    def text(self) -> str:
        """Plain. It costs more than finding the sentence did."""
        return plain.read(self.wikitext).text


class _Parts(NamedTuple):
    categories: tuple[str, ...]
    lead: str  # wikitext


def _categories(text: str) -> tuple[str, ...]:
    """They stand in the last section, as a rule."""
    for start in dict.fromkeys((max(text.rfind("\n=="), 0), 0)):
        names = [
            " ".join(name.replace("_", " ").split())
            for prefix, name in _PREFIXED_LINK.findall(without(text[start:], "", "nowiki"))
            if not (_INTERWIKI.fullmatch(prefix) or _FILE.search(name))
        ]
        if names:
            return tuple(dict.fromkeys(names))
    return ()


def _block_end(text: str, start: int, opening: str) -> int:
    """By counting brackets, which is many times quicker than parsing them."""
    closing = _CLOSING.get(opening, "\n")
    position, depth = start + len(opening), 1
    while depth:
        if (end := text.find(closing, position)) < 0:
            return len(text)
        depth += (text.count(opening, position, end) if opening in _CLOSING else 0) - 1
        position = end + len(closing)
    return position


def _lead(text: str) -> str:
    """The wikitext from the first prose to the first heading."""
    text = without(text.partition("\n==")[0], "", "ref")
    position = 0
    for _ in range(_MAX_BLOCKS):
        block = _BLOCK.match(text, position)
        if not block or not block[1]:
            position = block.end() if block else position
            break
        start = block.start(1)
        end = _block_end(text, start, block[1])
        source = text[start:end]
        if block[1] == "{{" and "'''" in source and "\n" not in source and text[end : end + 1].strip("\n{"):
            position = start  # the subject's name, in a template for its language
            break
        position = end
    return text[position : position + _MAX_LEAD]


@lru_cache(maxsize=4)
def _fetch(article: "ArticleText") -> str:
    return article.read_text()


class ArticleText:
    """Nothing is fetched or parsed until it is asked for. All is empty where the text is not at hand."""

    def __init__(self, read_text: Callable[[], str]) -> None:
        self.read_text = read_text

    @property
    def wikitext(self) -> str:
        """Only the last few articles' texts are kept, so finish with one page before the next."""
        return _fetch(self)

    @cached_property
    def _parts(self) -> _Parts:
        return _Parts(categories=_categories(self.wikitext), lead=_lead(self.wikitext))

    @property
    def categories(self) -> tuple[str, ...]:
        """Their names, without the namespace."""
        return self._parts.categories

    @property
    def lead_wikitext(self) -> str:
        """Without references, comments and what stands above the first sentence. A long lead is cut short."""
        return self._parts.lead

    @cached_property
    def lead(self) -> str:
        """Plain text, with a line for each paragraph."""
        return plain.read(self.lead_wikitext).text

    @cached_property
    def first_sentence(self) -> str:
        """Plain text."""
        paragraph = self.lead_wikitext[:_OPENING].partition("\n\n")[0].replace("\n", " ")
        first = ""
        for sentence, _ in sentences.split(plain.read(paragraph).text):
            first = f"{first} {sentence}".lstrip()
            if first.count("(") <= first.count(")"):  # "(b. 1950)" ends no sentence
                break
        return first

    def sentences_with(self, cue: str | re.Pattern[str]) -> Iterator[Sentence]:
        """The sentences of prose whose wikitext holds some words, or matches a pattern, from the top.

        Only the paragraphs that hold the cue are split.
        """
        text, position = self.wikitext, 0
        pattern = re.compile(re.escape(cue)) if isinstance(cue, str) else cue
        while found := pattern.search(text, position):
            start = text.rfind("\n", 0, found.start()) + 1
            position = text.find("\n", found.end()) % (len(text) + 1)
            line = text[start:position]
            position += 1
            if sentences.is_prose(line) and text.rfind("<!--", 0, start) <= text.rfind("-->", 0, start):
                for source, references in sentences.split(line):
                    if pattern.search(source):
                        yield Sentence(wikitext=source, sources="".join(references))

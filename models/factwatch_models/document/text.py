"""Where an article's lead, paragraphs and categories stand in its wikitext."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, MatchKind

from ..wikitext.scanner import BLANK, blanked
from ..wikitext.sentences import is_prose

_MAX_BLOCKS = 100  # templates, pictures and tables above the lead
# The namespace's name differs by language, so a category is known by its shape.
_PREFIXED_LINK = re.compile(r"\[\[(?<![^\n\]}>\0]\[\[) *([^\[\]|:\n]{2,30}):([^\[\]|\n]+)(?:\|[^\[\]]*)?\]\]")
_INTERWIKI = re.compile(r"[a-z]{2,3}(?:-[a-z-]+)?|simple|wikt|commons")
_FILE = re.compile(r"\.\w{3,4}\s*$")
_NOT_PROSE_LINK = r"\[\[(?=[^\[\]|:]{1,30}:(?:\S|[^\[\]|]*\.\w{3,4} *[|\]]))"
_BLOCK = re.compile(rf"(?:[\s\0]|__\w+__|<[^<>]*>|\}}\}})*+(\{{\{{|\{{\||{_NOT_PROSE_LINK}|[:|!*=])?")
_TAG = re.compile(r"<[^<>]*>")
_QUOTING_TAG = re.compile(r"<(/?)(?:blockquote|q)\b", re.I)
_QUOTATION_MARK = re.compile('["“”„«»「」]|&quot;')
_OPEN_SINGLE_QUOTE = re.compile(r" ['‘]\w(?:[^'’]|(?<=\w)['’](?=\w))*+$")
_DEEPEST = 6
_HEADING = re.compile(rf"\n(={{1,{_DEEPEST}}})([^\n]+)\1[ \t\0]*(?![^\n])")
_CLOSING = {"{{": "}}", "{|": "\n|}", "[[": "]]"}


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


def _bytewise(text: str) -> bytes:
    """One byte for each character, so that offsets stay. Other scripts blur, which only adds matches."""
    return text.encode("latin-1", "replace")


@cache
def _searcher(groups: tuple[tuple[str, ...], ...]) -> tuple[BytesAhoCorasick, list[int]]:
    """It is several times as quick as a regular expression. With it comes the group of each string."""
    strings = [_bytewise(string) for group in groups for string in group]
    group_of = [number for number, group in enumerate(groups) for _ in group]
    return BytesAhoCorasick(strings, MatchKind.LeftmostFirst), group_of


def _title(heading: re.Match[str]) -> str:
    return heading[2].strip(" ='" + BLANK)


class Section(NamedTuple):
    """A section of an article."""

    number: int  # by which MediaWiki opens it for editing; the lead's is 0
    titles: list[str]  # its heading, and those of the sections around it


class Text:
    """An article's wikitext. Each part is looked for when it is first needed."""

    def __init__(self, wikitext: str) -> None:
        self.wikitext = wikitext
        self._offsets: dict[object, list[list[int]]] = {}

    @cached_property
    def visible(self) -> str:
        """The wikitext at the same length, with comments, references and other extension tags blanked."""
        return blanked(self.wikitext)

    @cached_property
    def top(self) -> str:
        """The part of `visible` above the first heading."""
        return blanked(self.wikitext[: self.wikitext.find("\n==") % (len(self.wikitext) + 1)])

    @cached_property
    def lead(self) -> slice:
        """From the first prose to the first heading."""
        text, position, end = self.top, 0, len(self.top)
        for _ in range(_MAX_BLOCKS):
            block = _BLOCK.match(text, position)
            if not block or not block[1]:
                return slice(block.end() if block else position, end)
            start = block.start(1)
            position = _block_end(text, start, block[1])
            source, after = text[start:position], text[position : position + 1]
            if block[1] == "{{" and "'''" in source and "\n" not in source and after.strip("\n{"):
                return slice(start, end)  # the subject's name, in a template for its language
        return slice(position, end)

    def categories(self) -> Iterator[tuple[str, slice]]:
        """Each category's name, and where it stands. They are in the last section, as a rule."""
        for start in dict.fromkeys((max(self.wikitext.rfind("\n=="), 0), 0)):
            links = _PREFIXED_LINK.finditer(blanked(self.wikitext[start:]))
            own = [link for link in links if not (_INTERWIKI.fullmatch(link[1]) or _FILE.search(link[2]))]
            for link in own:
                name = " ".join(link[2].replace(BLANK, "").replace("_", " ").split())
                yield name, slice(start + link.start(), start + link.end())
            if own:
                return

    def is_quoted(self, offset: int) -> bool:
        """Whether an offset is in another's words: inside quotation marks, or a tag for a quotation."""
        line = _TAG.sub("", self.visible[self.visible.rfind("\n", 0, offset) + 1 : offset])
        tags = _QUOTING_TAG.findall(self.visible, self.visible.rfind("\n==", 0, offset) + 1, offset)
        return len(_QUOTATION_MARK.findall(line)) % 2 == 1 or tags[-1:] == [""]

    def is_own_prose(self, offset: int) -> bool:
        """Whether the article itself speaks at an offset: not in a quotation, a title or a template."""
        text, start = self.visible, self.visible.rfind("\n==", 0, offset) + 1
        line = text[text.rfind("\n", 0, offset) + 1 : offset].removesuffix("{{")
        offset -= 2 * text.endswith("{{", 0, offset)  # a template's name is where it shows its words
        is_in_template = text.count("{{", start, offset) > text.count("}}", start, offset)
        is_italic = line.replace("'''", "").count("''") % 2 == 1
        is_set_off = line.startswith(":") or is_italic or _OPEN_SINGLE_QUOTE.search(line)
        return not (is_in_template or is_set_off or self.is_quoted(offset))

    @cached_property
    def _headings(self) -> list[re.Match[str]]:
        return list(_HEADING.finditer("\n" + self.visible))

    def headings(self) -> Iterator[tuple[str, slice]]:
        """The wikitext of each heading, and where the text up to the next one stands."""
        starts = [*(heading.start() for heading in self._headings), len(self.wikitext)]
        for heading, end in zip(self._headings, starts[1:], strict=True):
            yield _title(heading), slice(heading.end(), end)

    def section_at(self, offset: int) -> Section:
        """The innermost section that an offset is in."""
        above = self._headings[: bisect_right(self._headings, offset, key=re.Match.start)]
        titles, level = [], _DEEPEST + 1
        for heading in reversed(above):
            if len(heading[1]) < level:
                level = len(heading[1])
                titles.append(_title(heading))
        return Section(number=len(above), titles=titles)

    def offsets(self, groups: tuple[tuple[str, ...], ...]) -> list[list[int]]:
        """For each group of plain strings, where one may stand. All are sought in one quick pass."""
        if groups not in self._offsets:
            searcher, group_of = _searcher(groups)
            found = self._offsets[groups] = [[] for _ in groups]
            for index, start, _ in searcher.find_matches_as_indexes(_bytewise(self.wikitext)):
                found[group_of[index]].append(start)
        return self._offsets[groups]

    def paragraph_at(self, offset: int) -> tuple[int, int] | None:
        """The start and end of the paragraph or list item that shows an offset, if one does."""
        text = self.visible
        start = max(text.rfind("\n", 0, offset) + 1, self.lead.start)
        end = text.find("\n", offset) % (len(text) + 1)
        line = text[start:end].lstrip(BLANK)
        return (end - len(line), end) if start <= offset and is_prose(line) else None

    def paragraphs(self, search: re.Pattern[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each paragraph or list item in which the pattern is found, from the top."""
        position = self.lead.start
        # Most searches find nothing, and then the text need not be blanked.
        text = self.visible if search.search(self.wikitext, position) else ""
        while position < len(text) and (found := search.search(text, position)):
            position = text.find("\n", found.end()) % (len(text) + 1) + 1
            if paragraph := self.paragraph_at(found.start()):
                yield paragraph

"""Keeps an article's references sound, whatever an edit takes out or puts in."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import merge
from itertools import count
from typing import NamedTuple

from ..wikitext.data import table
from ..wikitext.layout import calls
from ..wikitext.references import Reference, footnotes_in, parameters_of
from .markup import Offsets, replaced
from .splices import Splices, overlap

_MAX_REPAIRS = 200
_OTHER_ATTRIBUTE = re.compile(r"\A<ref\b[^<>]*\b(?:details|extends|follow) *=", re.I)
_SITE = re.compile(r"//(?:www\.)?([a-z][a-z\d-]*)", re.I)

Key = tuple[str, str]


class _Index:
    """The footnotes of the unedited article. It is built once, so that a fix costs only its own size."""

    def __init__(self, wikitext: str) -> None:
        self.all = footnotes_in(wikitext)
        self.starts = [note.start for note in self.all]
        self.named: dict[tuple[Key, bool], list[Reference]] = defaultdict(list)  # definitions apart
        self.by_content: dict[str, list[Reference]] = defaultdict(list)
        for note in self.all:
            if note.name:
                self.named[note.key, bool(note.content)].append(note)
            if _is_citation(note):
                self.by_content[note.content].append(note)
        self.undefined = {key for key, _ in self.named if (key, True) not in self.named}
        self.keys = {key for key, _ in self.named}
        short = (note.content.split("|") for note in self.all if note.form == "short")
        self.authors = {parts[1].strip(" }") for parts in short if len(parts) > 1}


_index = lru_cache(maxsize=2)(_Index)


class _Located(NamedTuple):
    """A footnote of the edited article."""

    at: int  # in the unedited text
    note: Reference
    splice: Offsets | None = None  # whose text its offsets count in, if it is new


def _is_citation(note: Reference) -> bool:
    return note.form == "tag" and bool(note.content) and not note.group


def reuse(name: str) -> str:
    """The tag that uses a named reference again."""
    return f"<ref name='{name}' />" if '"' in name else f'<ref name="{name}" />'


class _Edit:
    """The footnotes that some splices remove, add and leave."""

    def __init__(self, wikitext: str, splices: Splices) -> None:
        self._wikitext, self._splices, self._old = wikitext, splices, _index(wikitext)
        starts = self._old.starts
        self._gone = dict.fromkeys(
            note
            for start, end in sorted(splices)
            for note in self._old.all[bisect_left(starts, start) : bisect_right(starts, end)]
            if note.end <= end
        )
        self._added = [
            _Located(span[0], note, span) for span in sorted(splices) for note in footnotes_in(splices[span])
        ]

    def _left(self, notes: Sequence[Reference]) -> Iterator[_Located]:
        return (_Located(note.start, note) for note in notes if note not in self._gone)

    def _named(self, key: Key, defining: bool) -> Iterator[_Located]:
        added = [new for new in self._added if new.note.key == key and bool(new.note.content) == defining]
        return merge(self._left(self._old.named.get((key, defining), ())), added, key=lambda found: found.at)

    def _source(self, found: _Located) -> str:
        text = self._splices[found.splice] if found.splice else self._wikitext
        return text[found.note.start : found.note.end]

    def _put(self, found: _Located, new: str) -> Splices:
        span = found.note.start, found.note.end
        return (
            {found.splice: replaced(self._splices[found.splice], span, new)} if found.splice else {span: new}
        )

    def _is_pointed_to(self, note: Reference) -> bool:
        """Whether a short footnote may lead to the work that this one cites, by its author's name."""
        if (
            note.form != "tag"
            or "{{" not in note.content
            or any(new.note.content == note.content for new in self._added)
        ):
            return False
        is_moved = note.name and next(self._named(note.key, defining=False), None)
        return not is_moved and any(
            re.search(rf"= *{re.escape(name)} *[|}}]", note.content) for name in self._old.authors
        )

    def repair(self) -> Splices | None:
        """The next change that is needed: empty if all is sound, and None if it cannot be made so."""
        if self._old.undefined and any(note.form == "canned" for note in self._gone):
            return None  # it may be what defines that name
        if any(map(self._is_pointed_to, self._gone)):
            return None
        touched = [*self._gone, *(new.note for new in self._added)]
        for key in dict.fromkeys(note.key for note in touched if note.name):
            definition, use = (next(self._named(key, defining), None) for defining in (True, False))
            if use and not definition and key not in self._old.undefined:
                return self._moved(key)
            if definition and not use and all(found.note.is_listed for found in self._named(key, True)):
                start, end = definition.note.start, definition.note.end
                is_whole_line = self._wikitext[start - 1] + self._wikitext[end : end + 1] == "\n\n"
                return {(start, end + is_whole_line): ""}
        return next(filter(None, map(self._shared, self._added)), {})

    def _is_in_parameter(self, use: _Located) -> bool:
        return self._wikitext[self._wikitext.rfind("\n", 0, use.at) + 1 : use.at].lstrip().startswith("|")

    def _moved(self, key: Key) -> Splices | None:
        """The definition that went, in place of the next use that can hold it, if possible in the text."""
        for note in self._old.named.get((key, True), ())[:1]:
            definition = self._wikitext[note.start : note.end]
            # An infobox may not show a parameter, and then would not define it either.
            for use in sorted(self._named(key, False), key=self._is_in_parameter):
                if not use.note.is_in_tag and (new := _holding(self._source(use), use.note, definition)):
                    return self._put(use, new)
        return None

    def _shared(self, new: _Located) -> Splices:
        """A new citation that the article has twice is defined once."""
        content = new.note.content
        if not _is_citation(new.note):
            return {}
        added = (other for other in self._added if other.note.content == content and _is_citation(other.note))
        same = sorted(
            [*self._left(self._old.by_content.get(content, ())), *added], key=lambda found: found.at
        )
        if name := next((found.note.name for found in same if found.note.name), ""):
            twin = next((found for found in same if not found.note.name), None)
            return self._put(twin, reuse(name)) if twin else {}
        if len(same) < 2:
            return {}
        stem = site[1].lower() if (site := _SITE.search(content)) else "source"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        taken = {other.note.key for other in self._added}
        name = next(name for name in names if ("", name) not in self._old.keys and ("", name) not in taken)
        return self._put(same[0], f'<ref name="{name}">{content}</ref>')


def _holding(use: str, note: Reference, definition: str) -> str:
    """What stands for a use once it holds the definition; "" if that would lose some of it."""
    if note.form != "reusing":
        return "" if _OTHER_ATTRIBUTE.search(use) else definition
    call = calls(use)[0]
    given = parameters_of(call, use)
    group = f"|group={given.pop('group')}" if "group" in given else ""
    if len(given) == 2 and "page" in given:
        return definition + str(table("citations")["footnotes"]["page"]).replace("PAGE", given["page"])
    if not all(key.isdecimal() or key == "name" for key in given) or any(
        "=" in name for name in given.values()
    ):
        return ""
    names = [found.name for found in footnotes_in(use)]
    at = names.index(note.name)
    before, after = (
        part and f"{{{{{call.name}|{'|'.join(part)}{group}}}}}" for part in (names[:at], names[at + 1 :])
    )
    return f"{before or ''}{definition}{after or ''}"


def with_sound_references(wikitext: str, splices: Splices) -> Splices | None:
    """The splices, and those that the article's references then need; None if these cannot be sure.

    A definition that goes while it is still used moves to its next use. One in a list of references
    goes with its last use. A new citation that stands twice is named, and reused.
    """
    for _ in range(_MAX_REPAIRS):
        if overlap(splices) or (repair := _Edit(wikitext, splices).repair()) is None:
            return None
        if not repair:
            return splices
        splices = splices | repair
    return None

"""A fix, applied to an article's wikitext."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from ..document import Article, Box
from ..languages import ENGLISH, Language
from ..records import Infobox, PlaceKind, Replacement
from ..wikitext.infoboxes import InfoboxReader
from ..wikitext.scanner import opaque_spans, without


class Edited(NamedTuple):
    """An article's wikitext after some fixes."""

    text: str
    made: tuple[int, ...]  # which of the fixes, by their index
    patch: Mapping[str, str]  # each changed field's new wikitext


def edited(article: Article, fixes: Sequence[Sequence[Replacement]]) -> Edited:
    """The article with the fixes made as one edit. One that no longer fits, or clashes, is left out whole."""
    text, made, parts = article.wikitext, [], list[Replacement]()
    for index, fix in enumerate(fixes):
        together = list(dict.fromkeys([*parts, *fix]))
        if (
            fix
            and len({part[:2] for part in together}) == len(together)
            and (new := _fixed(article, together))
        ):
            text, parts = new, together
            made.append(index)
    return Edited(
        text, tuple(made), {place.field: new for place, _, new in parts if place.kind is PlaceKind.FIELD}
    )


def _fixed(article: Article, fix: Iterable[Replacement]) -> str | None:
    """The article's wikitext with the fix made; None if something that it replaces is not there."""
    text: str | None = article.wikitext
    patches: dict[Box, dict[str, str]] = {}
    for place, old, new in fix:
        box = article.box(place.box) if place.field else None
        there = box and box.wikitexts.get(place.field) if place.field else text
        if not there or old not in there or (place.kind is PlaceKind.FIELD and old != there):
            return None
        head, _, tail = there.rpartition(old)  # an argument's date may repeat the one that is shown
        if box:
            patches.setdefault(box, {})[place.field] = head + new + tail
        else:
            text = there.replace(old, new)
    for box, patch in patches.items():
        text = text and apply(text, box.template, box.wikitexts, patch, article.profile.language)
    return text or None


@lru_cache(maxsize=4)
def _read(article: str, language: Language) -> tuple[InfoboxReader, tuple[Infobox, ...]]:
    """Its infoboxes, and a reader that parses again only those which an edit changes."""
    reader = InfoboxReader(language)
    return reader, reader.read(article).boxes


def apply(
    article: str,
    template: str,
    old_fields: Mapping[str, str],
    patch: Mapping[str, str],
    language: Language = ENGLISH,
) -> str | None:
    """The article with each field's new wikitext, and with its comments and spacing as they were.

    None if no infobox of this template still has the `old_fields` that the patch changes.
    """
    reader, read = _read(article, language)
    boxes, wanted = list(read), {name: old_fields.get(name) for name in patch}.items()
    fitting = [at for at, box in enumerate(read) if box.template == template and wanted <= box.fields.items()]
    if not fitting:
        return None
    index = max(fitting, key=lambda at: len(boxes[at].fields.items() & old_fields.items()))
    for name, new in patch.items():
        fields = {**boxes[index].fields, name: without(new, "").strip()}
        boxes[index] = Infobox(template, {key: value for key, value in fields.items() if value})
        ways = _edited(article, name, old_fields[name], new)
        if not (article := next((text for text in ways if list(reader.read(text).boxes) == boxes), "")):
            return None
    return article


@lru_cache(maxsize=4)
def _comments(article: str) -> tuple[list[tuple[int, int]], str]:
    """Where the comments are, and the text without them."""
    return [(start, end) for start, end, tag in opaque_spans(article) if not tag], without(article, "")


def _edited(article: str, name: str, old: str, new: str) -> Iterator[str]:
    """The article with the change made, at each place where the field has this value."""
    comments, visible = _comments(article)
    same_start = Prefix.similarity(old, new)
    same_end = Postfix.similarity(old[same_start:], new[same_start:])
    for match in re.finditer(rf"\|\s*{re.escape(name)}\s*=\s*(?={re.escape(old)})", visible):
        start, end = match.end() + same_start, match.end() + len(old) - same_end
        is_at_start = not same_start
        for first, last in comments:
            shift = last - first
            start += shift * (first < start or (first == start and is_at_start))
            end = max(start, end + shift * (first < end))
        yield article[:start] + new[same_start : len(new) - same_end] + article[end:]

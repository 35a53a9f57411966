"""Fixes, made in an article's wikitext as one edit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from ..document import Article, Box
from ..records import Place, PlaceKind, Replacement
from ..wikitext.infoboxes import infoboxes
from ..wikitext.layout import Call, Parameter, calls
from ..wikitext.scanner import blanked, without
from ..wikitext.templates import read_template, template_name
from .references import with_sound_references
from .splices import Splices, between, joined, spliced

Fix = Sequence[Replacement]

_NAME = re.compile(r"\|(\s*)([^=<]*?)( *)=( ?)")
_OPEN_REFERENCE = re.compile(r"<ref(?:\s[^<>]*)?(?<!/)>", re.I)
_INDENT = re.compile(r"\n?[ \t]*\Z")


class Edited(NamedTuple):
    """An article's wikitext after some fixes."""

    text: str
    made: tuple[int, ...]  # which of the fixes, by their index
    patch: Mapping[str, str]  # each changed field's new wikitext, without comments; "" if it is emptied


def edited(article: Article, fixes: Sequence[Fix]) -> Edited:
    """The article with the fixes made as one edit, and with its references kept sound.

    A fix that no longer fits, clashes with an earlier one or would break a reference is left out whole.
    """
    made = [index for index, fix in enumerate(fixes) if fix]
    if (splices := planned(article, fixes)) is None:
        wanted, made, splices = made, [], {}
        for index in wanted:
            if (more := planned(article, [fixes[at] for at in (*made, index)])) is not None:
                made, splices = [*made, index], more
    text = spliced(article.wikitext, splices)
    return Edited(text, tuple(made), _patch(article, text) if splices else {})


def _patch(article: Article, text: str) -> dict[str, str]:
    patch: dict[str, str] = {}
    old, new = (infoboxes(side, article.profile.language) for side in (article.wikitext, text))
    for (_, was), (_, now) in zip(old, new, strict=False):
        for name in {**was, **now}:
            if was.get(name) != now.get(name):
                patch.setdefault(name, now.get(name, ""))
    return patch


def planned(article: Article, fixes: Sequence[Fix]) -> Splices | None:
    """The changes to the wikitext that make all of the fixes; None if any cannot be made."""
    splices: Splices = {}
    added: dict[Place, tuple[Parameter, str]] = {}  # absent fields, each with the one to put it after
    says: dict[Place, str] = {}
    for fix in fixes:
        for part in fix:
            if part.place.kind is PlaceKind.FIELD and not _can_stand(article, part, says):
                return None
            if anchor := _anchor(article, part, fix):
                anchor, other = added.get(part.place, (anchor, part.new))
                if (value := joined(other, part.new)) is None:
                    return None
                added[part.place] = anchor, value
                continue
            if (own := _splices(article, part)) is None:
                return None
            for span, new in own.items():
                if (value := joined(splices.get(span, new), new)) is None:
                    return None
                splices[span] = value
    for place, (anchor, value) in added.items():
        span = anchor.end, anchor.end
        splices[span] = splices.get(span, "") + _parameter(article.wikitext, anchor, place.field, value)
    return (
        None if _is_swallowed(article.wikitext, splices) else with_sound_references(article.wikitext, splices)
    )


def _is_swallowed(wikitext: str, splices: Splices) -> bool:
    """Whether a new reference would end one that was never closed, and so hide the text between them."""
    ends = [end for (_, end), new in splices.items() if "<ref" in new]
    return bool(ends and _OPEN_REFERENCE.search(blanked(wikitext), 0, max(ends)))


def _can_stand(article: Article, part: Replacement, says: dict[Place, str]) -> bool:
    """Whether it stays inside its field, and no other fix makes that say something else."""
    probe = f"{{{{x|x={part.new}}}}}"
    template = read_template(probe, 0)
    if not template or template[1:] != ({"x": without(part.new, "").strip()}, [], len(probe)):
        return False
    was, now = (article.reader.read(text).text for text in (part.old, part.new))
    return was == now or says.setdefault(part.place, now) == now


@lru_cache(maxsize=2)
def _calls(wikitext: str) -> Mapping[str, list[Call]]:
    found = defaultdict(list)
    for call in calls(wikitext):
        found[template_name(call.name)].append(call)
    return found


def _value(wikitext: str, parameter: Parameter | None) -> str:
    return without(wikitext[parameter.start : parameter.end], "").strip() if parameter else ""


@lru_cache(maxsize=8)
def parameters(box: Box) -> Mapping[str, Parameter]:
    """Where an infobox's fields stand in the article, the empty ones too."""
    text = box.article.wikitext

    def likeness(call: Call) -> int:
        values = ((name, _value(text, at)) for name, at in call.parameters.items())
        return sum(1 if box.wikitexts.get(name) == value else -1 for name, value in values if value)

    call = max(_calls(text).get(box.template, ()), key=likeness, default=None)
    return call.parameters if call else {}


def _anchor(article: Article, part: Replacement, fix: Fix) -> Parameter | None:
    """For a field that its infobox lacks, the parameter that it is to follow.

    That is the last that the fix changes, or else the last of those whose names start like the new one.
    """
    box = article.box(part.place.box) if part.place.kind is PlaceKind.FIELD and not part.old else None
    if not box or part.place.field in (present := parameters(box)) or not present:
        return None
    own = [other.place.field for other in fix if other.place.field and other.place.box == box.key]
    changed = [present[name] for name in own if name in present]
    alike = max(present, key=lambda name: (Prefix.similarity(name, own[0]), present[name]))
    return max(changed, default=present[alike])


def _parameter(wikitext: str, model: Parameter, name: str, value: str) -> str:
    """A new parameter to stand after `model`, and spaced like it."""
    match = _NAME.match(wikitext, model.pipe)
    before, other, padding, after = match.groups() if match else ("", "", "", "")
    name = f"{name} ".ljust(len(other + padding) if padding[1:] else 0) if padding else name
    # The last parameter is followed by the space before the braces, which may lack the others' indent.
    indent, rest = (_INDENT.findall(wikitext, max(end - 20, 0), end)[0] for end in (model.pipe, model.end))
    return (
        f"{indent.removeprefix(rest) if indent.startswith(rest) else ''}|{before}{name}={after}{value}{rest}"
    )


def _occurrences(text: str, part: str) -> Iterator[int]:
    return (match.start() for match in re.finditer(re.escape(part), text)) if part else iter(())


def _splices(article: Article, part: Replacement) -> Splices | None:
    """None if what it replaces is not there."""
    text, (place, old, new) = article.wikitext, part
    if not place.field:
        starts = list(_occurrences(text, old))
        if place.kind is PlaceKind.SENTENCE and starts[1:]:  # further down, its words may be history
            real = (sentence.span.start for sentence in article.sentences())
            starts = list(islice((at for at in real if at in starts), 1))
        return {span: to for at in starts for span, to in between(old, new, at).items()} if starts else None
    if not (box := article.box(place.box)) or not (at := parameters(box).get(place.field)):
        return None
    there = _value(text, at)
    if old not in there or (place.kind is PlaceKind.FIELD and old != there):
        return None
    if not there:
        is_padded = text[at.start] == " "
        space = " " * (not is_padded and text[at.start - 2] == " ")
        return {(at.start + is_padded, at.start + is_padded): space + new}
    head, _, tail = there.rpartition(old)  # an argument's date may repeat the one that is shown
    return between(text[at.start : at.end], head + new + tail, at.start)

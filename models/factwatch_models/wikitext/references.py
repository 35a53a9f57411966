"""The references in some wikitext. data/citations.toml names the templates that make them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from .data import table
from .formats import format_name
from .layout import Call, calls
from .scanner import opaque_spans, without
from .templates import template_name

_ATTRIBUTE = re.compile(r"""\b(name|group)\s*=\s*(?:"([^"]*)"?|'([^']*)'|(\S+))""", re.I)
_SHOWING_TAGS = ("ref", "references", "gallery", "poem", "imagemap")  # their content is wikitext
_MAX_NESTING = 4


class Reference(NamedTuple):
    """A footnote's mark or definition: a <ref> tag, or a template that stands for one."""

    name: str  # "" if it has none
    content: str  # "" for a reuse: <ref name="a" />
    start: int
    end: int
    group: str = ""
    form: str = "tag"  # or its template's key under `footnotes` in citations.toml
    is_listed: bool = False  # it is defined in a list of references, and so is no mark
    is_in_tag: bool = False  # it stands inside a <ref> tag, where no other tag can

    @property
    def key(self) -> tuple[str, str]:
        """What all uses of a named footnote share."""
        return self.group, self.name


def _tag(wikitext: str, start: int, end: int, offset: int) -> tuple[Reference, int]:
    """An extension tag as a reference, and where its content starts."""
    inner = wikitext.find(">", start) + 1
    given = _ATTRIBUTE.findall(wikitext[start : inner - 1].removesuffix("/"))
    attributes = {name.lower(): " ".join("".join(value).split()) for name, *value in given}
    name, group = attributes.get("name", ""), attributes.get("group", "")
    content = wikitext[inner:end].rpartition("</")[0].strip()
    return Reference(name, content, offset + start, offset + end, group), inner


def references_in(wikitext: str, offset: int = 0) -> Iterator[Reference]:
    """Each <ref> tag in order, also those in a <references> list. `offset` is added to their places."""
    for start, end, tag in opaque_spans(wikitext):
        if tag == "references":
            inner = wikitext.find(">", start) + 1
            yield from references_in(wikitext[inner:end], offset + inner)
        elif tag == "ref":
            yield _tag(wikitext, start, end, offset)[0]


def plain_name(template: str) -> str:
    """A template's name as citations.toml spells it."""
    if template.startswith("#"):
        return "".join(template.lower().split())
    return format_name(template_name(template))


def is_among(template: str, patterns: Iterable[str]) -> bool:
    """Whether a template's name is one of those in a list of citations.toml."""
    name = plain_name(template)
    return any(fnmatchcase(name, pattern) for pattern in patterns)


@lru_cache(maxsize=4096)
def _form(template: str) -> str:
    forms = table("citations")["footnotes"]
    known = ("holding", "listing", "reusing", "short", "canned")
    return next((form for form in known if is_among(template, forms[form])), "")


def parameters_of(call: Call, wikitext: str) -> dict[str, str]:
    """A footnote template's parameters that are filled, the known ones under their usual name."""
    aliases = table("citations")["footnotes"]["parameters"].items()
    usual = {alias: name for name, names in aliases for alias in names}
    values = (
        (name, without(wikitext[at.start : at.end], "").strip()) for name, at in call.parameters.items()
    )
    return {usual.get(name, name): value for name, value in values if value}


def _bare(name: str) -> str:
    return " ".join(name.strip("\"'").split())


def _of_template(call: Call, form: str, wikitext: str, offset: int) -> Iterator[Reference]:
    whole = Reference("", "", offset + call.start, offset + call.end, form=form)
    if form in ("short", "canned"):
        yield whole._replace(content=wikitext[call.start : call.end])
        return
    given = parameters_of(call, wikitext)
    name, content = _bare(given.get("name", "")), given.get("content", "")
    if form == "reusing":
        group = _bare(given.get("group", ""))
        names = [name, *(_bare(value) for key, value in given.items() if re.fullmatch(r"(n|name)?\d+", key))]
        for index, name in enumerate(filter(None, names)):
            yield whole._replace(name=name, group=group, content="" if index else content)
    else:
        usual = table("citations")["footnotes"][form].get(plain_name(call.name), "")
        group = _bare(given.get("group", usual))
        yield whole._replace(name=name, group=group, content=content or given.get("1", ""))


def _found(wikitext: str, offset: int, depth: int) -> Iterator[Reference]:
    """Footnotes and their lists, in no order."""
    for start, end, tag in opaque_spans(wikitext):
        if tag in _SHOWING_TAGS:
            reference, inner = _tag(wikitext, start, end, offset)
            if tag in ("ref", "references"):
                yield reference if tag == "ref" else reference._replace(form="listing")
            if depth < _MAX_NESTING and ("{{" in reference.content or "<" in reference.content):
                nested = _found(wikitext[inner:end], offset + inner, depth + 1)
                if tag == "ref":
                    nested = (found._replace(is_in_tag=True) for found in nested if found.name)
                yield from nested
    for call in calls(wikitext) if "{{" in wikitext else ():
        if form := _form(call.name):
            yield from _of_template(call, form, wikitext, offset)


def footnotes_in(wikitext: str) -> list[Reference]:
    """All footnotes in order: tags and templates, nested or in a list. {{r|a|b}} is two at one place."""
    found = sorted(_found(wikitext, 0, 0), key=lambda reference: reference.start)
    lists = [reference for reference in found if reference.form == "listing"]
    starts, footnotes, outer_end = [listing.start for listing in lists], [], 0
    for reference in (reference for reference in found if reference.form != "listing"):
        index = bisect_right(starts, reference.start) - 1
        if index >= 0 and outer_end <= reference.start < lists[index].end:
            reference = reference._replace(group=reference.group or lists[index].group, is_listed=True)
        outer_end = max(outer_end, reference.end)
        footnotes.append(reference)
    return footnotes


def outermost(wikitext: str) -> list[Reference]:
    """The footnotes that are inside no other, and one for each place."""
    found: list[Reference] = []
    for reference in footnotes_in(wikitext):
        if not found or found[-1].end <= reference.start:
            found.append(reference)
    return found

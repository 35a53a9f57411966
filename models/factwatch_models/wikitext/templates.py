"""A template's name and parameters, read as MediaWiki reads them."""

import re
from functools import lru_cache
from typing import NamedTuple

from mwparserfromhell.parser import CTokenizer, tokens  # type: ignore[attr-defined]

from ..languages import ENGLISH, on_every_wiki, phrase_pattern
from .scanner import OPAQUE_TAGS, blanked, template_edges, without
from .titles import page_name

# The pipes and brackets are all that decides where a parameter ends. mwparserfromhell would also
# follow HTML tags and quotes, which MediaWiki does not at this stage, so it sees nothing else.
_NOT_STRUCTURE = re.compile(r"[^{}\[\]|=]+")
_WIDTH_AND_DEPTH = {
    tokens.TemplateOpen: (2, 1),
    tokens.TemplateClose: (2, -1),
    tokens.WikilinkOpen: (2, 1),
    tokens.WikilinkClose: (2, -1),
    tokens.ArgumentOpen: (3, 1),
    tokens.ArgumentClose: (3, -1),
}
_SIMPLE = re.compile(r"([^{\[<|=]*)=([^|]*)")
_MAX_CACHED = 1000  # characters; keeps the cache to a few megabytes
_MAX_NESTED = 2000  # brackets in one line's parameters; the tokenizer backtracks over broken ones

# Nearly all templates close their brackets, nest little and hold no tags but references. One regular
# expression reads those, five times as fast as the tokenizer.
_TEXT, _PIPELESS = r"[^{}\[\]<]++", r"[^{}\[\]<|]++"
_INERT = (
    r"<!--.*?-->|<ref(?:\s[^<>]*+(?<=/)>|(?:\s[^<>]*+)?>.*?</ref\s*>)"
    rf"|<(?!!--|(?i:{OPAQUE_TAGS})\b)|\[(?!\[)|\](?!\])"
)
_LINK = rf"\[\[{_TEXT}\]\]"
_CONTENT = rf"(?>(?:{_TEXT}|{_LINK}|\{{\{{{_PIPELESS}(?>(?:{_TEXT}|{_LINK})*)\}}\}}|{_INERT})*)"
_NESTED = rf"{_LINK}|\{{\{{{_PIPELESS}{_CONTENT}\}}\}}|\[\[{_PIPELESS}\|{_CONTENT}\]\]"
_TIDY_NAME = re.compile(r"\{\{((?>(?:[^{}\[\]<|=]++|<!--.*?-->)+))", re.S)
_TIDY_PARAMETER = re.compile(rf"\|(?:([^{{}}\[\]<|=]*+)=)?((?>(?:{_PIPELESS}|{_NESTED}|{_INERT})*))", re.S)

Parameter = tuple[str | None, str]


class Template(NamedTuple):
    """A template's name and parameters, without comments, and the offset after its closing braces."""

    name: str
    named: dict[str, str]
    positional: list[str]
    end: int


@lru_cache(maxsize=4096)
def template_name(raw: str) -> str:
    """The name of the template's page, without its namespace or "subst:"."""
    name = " ".join(raw.replace("_", " ").replace("\u200e", "").split())
    # A prefix is the template namespace in some language, or "subst:" and its kin; but "Infobox:" is neither.
    prefix, colon, rest = name.partition(":")
    if colon and " " not in prefix.strip() and not prefix.startswith("#"):
        name = name if phrase_pattern(on_every_wiki("infoboxes", ENGLISH)).search(prefix) else rest.strip()
    return name if name.startswith("#") else page_name(name)


def _parameters(source: str) -> tuple[Parameter, ...]:
    """The parameters in a stretch of a template that lies between two of its own pipes."""
    if simple := _SIMPLE.fullmatch(source):
        return ((simple[1].strip(), without(simple[2], "").strip()),)
    source = without(source, "")
    skeleton = _NOT_STRUCTURE.sub(lambda run: "x" * len(run[0]), blanked(source))
    if skeleton.count("{{") + skeleton.count("[[") > _MAX_NESTED:
        return ()
    found: list[Parameter] = []
    name, start, position, depth = None, 0, -4, 0
    # The tokenizer alone costs a tenth of the tree that `mwparserfromhell.parse` builds from it.
    for token in CTokenizer().tokenize("{{x|" + skeleton + "|}}", 0, True):
        kind = type(token)
        if kind is tokens.Text:
            position += len(token["text"])
            continue
        if depth == 1 and kind is tokens.TemplateParamEquals:
            name, start = source[start:position].strip(), position + 1
        elif depth == 1 and kind is tokens.TemplateParamSeparator and position >= 0:
            found.append((name, source[start:position].strip()))
            name, start = None, position + 1
        width, step = _WIDTH_AND_DEPTH.get(kind, (1, 0))
        position += width
        depth += step
    return tuple(found)


_cached_parameters = lru_cache(maxsize=8192)(_parameters)


def read_template(text: str, start: int) -> Template | None:
    """The template that opens at `start`, or None if it is broken. Of two equal names the last wins."""
    return _read_tidy(text, start) or _read_any(text, start)


def _read_tidy(text: str, start: int) -> Template | None:
    """None unless all of it is in the common, tidy form."""
    if not (opening := _TIDY_NAME.match(text, start)):
        return None
    named, positional = {}, []
    position = opening.end()
    while parameter := _TIDY_PARAMETER.match(text, position):
        name, value = parameter.groups()
        position = parameter.end()
        if "<!--" in value:
            value = without(value, "")
        if name is None:
            if "=" in value:
                return None  # a name with markup in it, or else a nested template's
            positional.append(value.strip())
        elif name := name.strip():
            named[name] = value.strip()
    if not text.startswith("}}", position):
        return None
    return Template(without(opening[1], "").strip(), named, positional, position + 2)


def _read_any(text: str, start: int) -> Template | None:
    edges = template_edges(text, start)
    if edges is None:
        return None
    found: list[Parameter] = []
    position = start + 2
    for edge in edges:
        source = text[position:edge]
        found += _cached_parameters(source) if len(source) < _MAX_CACHED else _parameters(source)
        position = edge + 1
    if not found or found[0][0] is not None:
        return None
    named = {name: value for name, value in found if name}
    return Template(found[0][1], named, [value for name, value in found[1:] if name is None], edges[-1] + 2)

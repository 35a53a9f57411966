"""The reference behind a new value, and the named references that the rest of the article still needs."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..records import Citation
from ..wikitext.data import table
from ..wikitext.plain import HIDDEN
from ..wikitext.scanner import opaque_spans
from ..wikitext.values import ValueReader
from .markup import Place, as_text, as_url, replaced

_MAX_TITLE = 200  # characters
_NAME = re.compile(r"""<ref\b[^<>]*?\bname\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+?)(?=\s|/?>))""", re.I)
_LIST_OF_DEFINITIONS = re.compile(r"\|\s*refs\s*=|<references\s*>", re.I)


class Named(NamedTuple):
    name: str
    place: Place
    wikitext: str
    defines: bool  # False for a reuse: <ref name="a" />


def named_references(wikitext: str) -> Iterator[Named]:
    for start, end, tag in opaque_spans(wikitext):
        if tag == "references":
            inner = wikitext.index(">", start)
            for one in named_references(wikitext[inner:end]):
                yield one._replace(place=(one.place[0] + inner, one.place[1] + inner))
        elif tag == "ref" and (match := _NAME.match(wikitext, start)):
            content = wikitext[wikitext.index(">", start) + 1 : end]
            defines = bool(content.rpartition("</")[0].strip())
            yield Named(
                (match[1] or match[2] or match[3] or "").strip(), (start, end), wikitext[start:end], defines
            )


def still_needed(removed: str, article: str) -> list[Named]:
    """The named references in `removed` without which the article would show an error."""
    needed, gone = [], list(named_references(removed))
    everywhere = list(named_references(article)) if gone else []
    listed_from = match.start() if gone and (match := _LIST_OF_DEFINITIONS.search(article)) else len(article)
    for reference in gone:
        uses = [one for one in everywhere if one.name == reference.name]
        own = [one for one in gone if one.name == reference.name]
        is_only_definition = sum(one.defines for one in uses) <= sum(one.defines for one in own)
        is_only_use = sum(one.place[0] < listed_from for one in uses) <= len(own)
        if len(uses) > len(own) and (is_only_definition if reference.defines else is_only_use):
            needed.append(reference)
    return needed


def rehoused(needed: Named, fields: Mapping[str, str], holder: str) -> dict[str, str]:
    """The one field that takes a reference which is still needed, with its new wikitext.

    That is a field that uses it. A patch changes only fields, so failing that it stays in `holder`,
    out of sight.
    """
    for name, text in fields.items():
        for use in named_references(text):
            if use.name == needed.name:
                return {name: replaced(text, use.place, needed.wikitext)} if needed.defines else {}
    return {holder: f"{fields[holder]}{HIDDEN}{needed.wikitext}</span>"}


def reference(citation: Citation | None, old: str, reader: ValueReader) -> str:
    """The wikitext of a citation in the manner of the `old` notes, or a plain place for one."""
    url = as_url(citation.url) if citation else ""
    title = as_text(citation.title[:_MAX_TITLE]) if citation else ""
    manners = table("formats")["citations"]
    if url and title:
        manner = next(
            (manner for manner in manners if manner.partition("|")[0].strip() in old.lower()), "[URL TITLE]"
        )
        return "<ref>{}</ref>".format(
            re.sub("URL|TITLE", lambda part: url if part[0] == "URL" else title, manner)
        )
    if url or title:
        return f"<ref>{url or title}</ref>"
    wanted = table("formats")["citation_needed"]
    return str(wanted.get(reader.language, wanted["other"]))

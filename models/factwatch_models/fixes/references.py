"""The reference behind a new value, and the named references that the rest of the article still needs."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from ..records import Citation
from ..wikitext.data import table
from ..wikitext.plain import HIDDEN
from ..wikitext.references import Reference, references_in
from ..wikitext.values import ValueReader
from .markup import as_text, as_url, replaced

_MAX_TITLE = 200  # characters
_LIST_OF_DEFINITIONS = re.compile(r"\|\s*refs\s*=|<references\s*>", re.I)


@lru_cache(maxsize=4)
def _by_name(wikitext: str) -> Mapping[str, list[Reference]]:
    named = defaultdict(list)
    for found in references_in(wikitext):
        named[found.name].append(found)
    return {name: uses for name, uses in named.items() if name}


@lru_cache(maxsize=4)
def _list_start(article: str) -> int:
    return match.start() if (match := _LIST_OF_DEFINITIONS.search(article)) else len(article)


def still_needed(removed: str, article: str) -> list[Reference]:
    """The named references in `removed` without which the article would show an error."""
    needed: list[Reference] = []
    for name, own in _by_name(removed).items():
        uses = _by_name(article).get(name, [])
        is_only_definition = sum(bool(use.content) for use in uses) <= sum(bool(use.content) for use in own)
        is_only_use = sum(use.start < _list_start(article) for use in uses) <= len(own)
        if len(uses) > len(own):
            needed += (use for use in own if (is_only_definition if use.content else is_only_use))
    return needed


def rehoused(needed: Reference, removed: str, fields: Mapping[str, str], holder: str) -> dict[str, str]:
    """The one field that takes a reference of `removed` which is still needed, with its new wikitext.

    That is a field that uses it. A patch changes only fields, so failing that it stays in `holder`,
    out of sight.
    """
    wikitext = removed[needed.start : needed.end]
    for name, text in fields.items():
        for use in references_in(text):
            if use.name == needed.name:
                return {name: replaced(text, (use.start, use.end), wikitext)} if needed.content else {}
    return {holder: f"{fields[holder]}{HIDDEN}{wikitext}</span>"}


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

"""The reference behind a new value, and the named references that the rest of the article still needs."""

import re
from collections import Counter, defaultdict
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
def _counts(article: str) -> tuple[Counter[str], Counter[str], Counter[str]]:
    """For each name: all its tags, those that define it, and those above the list of definitions."""
    found = list(references_in(article))
    end = match.start() if (match := _LIST_OF_DEFINITIONS.search(article)) else len(article)
    defining = Counter(ref.name for ref in found if ref.content)
    return Counter(ref.name for ref in found), defining, Counter(ref.name for ref in found if ref.start < end)


def still_needed(removed: str, article: str) -> list[Reference]:
    """The named references in `removed` without which the article would show an error."""
    named, needed = defaultdict(list), list[Reference]()
    for ref in references_in(removed):
        named[ref.name].append(ref)
    named.pop("", None)
    for name, own in named.items():
        tags, definitions, uses = (counts[name] for counts in _counts(article))
        if tags > len(own):
            is_only_definition = definitions <= sum(bool(ref.content) for ref in own)
            needed += (ref for ref in own if (is_only_definition if ref.content else uses <= len(own)))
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
        used = (manner for manner in manners if manner.partition("|")[0].strip() in old.lower())
        cited = re.sub("URL|TITLE", lambda key: url if key[0] == "URL" else title, next(used, "[URL TITLE]"))
        return f"<ref>{cited}</ref>"
    if url or title:
        return f"<ref>{url or title}</ref>"
    wanted = table("formats")["citation_needed"]
    return str(wanted.get(reader.language, wanted["other"]))

"""Findings made by hand, for tests of what is done with them."""

from factwatch_models.findings.policy import code
from factwatch_models.records import (
    Excerpt,
    Finding,
    Place,
    PlaceKind,
    Quote,
    Reason,
    Replacement,
    Source,
    Tier,
)


def quote(text, own_words="", revision=5, timestamp=0, until=None, page_id=1, wiki=""):
    return Quote(text, own_words, Source(page_id, f"Town {page_id}", revision, timestamp, wiki), until)


def fix(**fields):
    """Gives fields of the first infobox this wikitext."""
    return tuple(Replacement(Place(PlaceKind.FIELD, 0, name), "", new) for name, new in fields.items())


def premises(**fields):
    return tuple(Excerpt(Place(PlaceKind.FIELD, 0, name), text) for name, text in fields.items())


def reason(tier=Tier.STALE, since=0, sources=(), facts=None, **parts):
    """A part that is a Quote is quoted. The sentence says the one called `fact`."""
    quotes = {name: parts.pop(name) for name in list(parts) if isinstance(parts[name], Quote)}
    return Reason(
        kind="test",
        tier=tier,
        rule="rule",
        message="test",
        wording="It is {fact}." if "fact" in quotes else "It is old.",
        facts=facts or {},
        quotes=quotes,
        confidence=0.9,
        since=since,
        sources=sources,
        **parts,
    )


def finding(*reasons, page_id=1, field="year", value=None):
    value = value or quote("2010", "2010", page_id=page_id)
    return Finding(
        code=code(page_id, field, value.text),
        page_id=page_id,
        page=f"Town {page_id}",
        place=Place(PlaceKind.FIELD, 0, field) if field else Place(PlaceKind.SENTENCE),
        template="Infobox town",
        value=value.text,
        quote=value,
        reasons=reasons,
    )

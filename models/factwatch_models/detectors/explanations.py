"""Why each field of an article is or is not listed, and what else is, in words for editors."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from ..document import Article, Field, Part
from ..findings.evidence import Context
from ..records import Finding, Place, PlaceKind, Tier
from ..wikitext.values import Date, Kind
from . import detectors
from .dating import dating, ending, varies

_FILLED_IN = "A template fills it in, so the wikitext does not tell what it says or how old it is."
_NO_FACT = "It is no fact to compare, but such a thing as a picture, an address or a reference."
_TAGGED = "It is not listed: an editor has already tagged it, or set a date for its update."


class Verdict(StrEnum):
    """What the bot makes of a part of an article. docs/commands.md explains each."""

    STALE = "stale"
    DUE = "due"
    HELD = "held"
    FINE = "fine"
    STATIC = "static"
    UNREAD = "unread"


class Explanation(NamedTuple):
    """A part of an article, and what the bot makes of it."""

    part: Part
    verdict: Verdict
    reason: str
    finding: Finding | None
    as_of: Date | None = None  # the date that the value holds for, or is


def _of_finding(finding: Finding) -> tuple[Verdict, str]:
    sentences = (reason.sentence for reason in finding.shown)
    told = " ".join(text if text.endswith((".", "?")) else f"{text}." for text in sentences)
    if finding.best.hold:
        return Verdict.HELD, f"{told} It is not listed: {finding.best.held}."
    return Verdict(finding.tier), told


def _without_finding(field: Field, context: Context) -> tuple[Verdict, str]:
    box, name, value = field.box, field.name, field.value
    if value.filled_by_template or value.kind is Kind.UNREAD:
        return Verdict.UNREAD, _FILLED_IN if value.filled_by_template else _NO_FACT
    if value.tagged:
        return Verdict.HELD, _TAGGED
    explainers = filter(None, (detector.why_not_listed for detector in detectors().values()))
    why = " ".join(filter(None, (why_not_listed(box, name, context) for why_not_listed in explainers)))
    if not varies(box, name, context):
        return Verdict.STATIC, why or "It is not known to change with time, and nothing contradicts it."
    if not why and (ended := ending(box, context)):
        return Verdict.FINE, f"No newer value is expected: {ended.words}."
    return Verdict.FINE, why or "It can change, but nothing shows that it is out of date."


def explain(article: Article, findings: Iterable[Finding], context: Context) -> Iterator[Explanation]:
    """Each filled field of each infobox, and then each other part that has one of the open findings."""
    found = {finding.excerpt: finding for finding in findings}
    # One fact makes one row, so a figure's row stands for the field that dates it too.
    companions: dict[Place, Finding] = {}
    for listed in (finding for finding in found.values() if not finding.best.hold):
        parts = listed.best.premises if listed.tier is Tier.DUE else listed.best.fix
        companions |= {part.place: listed for part in parts}
    # So does a row for the same value in another infobox, since both have one code.
    by_value = {(place.name, text): finding for (place, text), finding in found.items()}
    for field in article.fields:
        if finding := found.get(field.excerpt) or by_value.get((field.name, field.raw)):
            verdict, reason = _of_finding(finding)
        elif other := companions.get(field.excerpt.place):
            verdict, reason = Verdict.HELD, f"It goes with “{other.field}”, whose row stands for both."
        else:
            verdict, reason = _without_finding(field, context)
        dated = dating(field.box, field.name, context)
        as_of = dated.date if dated else field.value.as_of or field.value.date
        yield Explanation(field, verdict, reason, finding, as_of)
    for excerpt, other in found.items():
        if excerpt.place.kind is not PlaceKind.FIELD and (part := article.find(excerpt)):
            yield Explanation(part, *_of_finding(other), other)

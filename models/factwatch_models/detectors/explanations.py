"""Why each field of an article is or is not listed, and what else is, in words for editors."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from ..document import Article, Field, Part
from ..findings.evidence import Context
from ..fixes.new_fact import Refusal
from ..profile import Aspect
from ..records import Finding, Place, PlaceKind, Tier
from ..wikitext.values import Date, Kind
from . import detectors
from .dating import dating, ending, known

_FILLED_IN = "A template fills it in, so the wikitext does not tell what it says or how old it is."
_NO_FACT = "The bot does not check pictures, addresses or references."
_TAGGED = "It is not listed: an editor has already tagged it, or set a date for its update."


_NO_FIX = {
    Refusal.MARKUP: "the value cannot be written in this field's style",
    Refusal.LEAD: "the text repeats the old value",
    Refusal.SHARED_DATE: "its date is also that of other figures",
    Refusal.DEPENDENTS: "other fields depend on it",
    Refusal.SOURCE: "its source cannot be cited yet, or not in the old one's place",
}


class Verdict(StrEnum):
    """What the bot makes of a part of an article. docs/commands.md explains each."""

    STALE = "stale"
    DUE = "due"
    HELD = "held"
    FINE = "fine"
    UNKNOWN = "unknown"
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
    refusal = finding.proposing and finding.proposing.no_fix
    return Verdict(
        finding.tier
    ), f"{told} There is no fix, since {_NO_FIX[Refusal(refusal)]}." if refusal else told


def _without_finding(field: Field, context: Context) -> tuple[Verdict, str]:
    box, name, value = field.box, field.name, field.value
    if value.filled_by_template or value.kind is Kind.UNREAD:
        return Verdict.UNREAD, _FILLED_IN if value.filled_by_template else _NO_FACT
    if value.tagged:
        return Verdict.HELD, _TAGGED
    explainers = filter(None, (detector.why_not_listed for detector in detectors().values()))
    why = " ".join(filter(None, (why_not_listed(box, name, context) for why_not_listed in explainers)))
    profile = known(box, name, context)
    if not (profile and profile.varies):
        if profile or _is_name_or_past_date(field, context):
            return Verdict.STATIC, why or "Such a value does not age, and nothing contradicts it."
        return Verdict.UNKNOWN, why or "The bot does not know whether it changes. Nothing contradicts it."
    if ended := ending(box, context):
        return Verdict.FINE, why or f"No newer value is expected: {ended.words}."
    if why and (profile.upcoming or (profile.keeps and dating(box, name, context))):
        return Verdict.FINE, why
    return Verdict.UNKNOWN, why or "It can change, and nothing shows whether it is up to date."


def _is_name_or_past_date(field: Field, context: Context) -> bool:
    """Whether it is the subject's name, or the date of an event such as a birth or a founding."""
    box, profile, date = field.box, field.box.article.profile, field.value.date
    events = (fact.fields for fact in profile.restated.facts.values() if fact.aspect == Aspect.DATE)
    is_event = date and date.end < context.clock.end and field.name in box.named(chain(*events))
    return bool(is_event) or field.name in box.named(profile.things.name_fields)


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

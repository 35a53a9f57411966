"""Why each field of a page is or is not listed, in words for editors."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from ..document.document import Box, PageFacts
from ..findings.evidence import Context
from ..records import Finding, Tier
from ..wikitext.values import Date, Kind
from . import detectors
from .dating import dating, varies
from .ended import ending


class Verdict(StrEnum):
    STALE = "stale"
    DUE = "due"
    HELD = "held"
    FINE = "fine"
    STATIC = "static"
    UNREAD = "unread"


class Explanation(NamedTuple):
    box: Box
    field: str
    as_of: Date | None  # the date that the value holds for, or is
    verdict: Verdict
    reason: str
    finding: Finding | None


def _of_finding(finding: Finding) -> tuple[Verdict, str]:
    told = " ".join(reason.sentence for reason in finding.shown)
    if finding.best.hold:
        return Verdict.HELD, f"{told} It is not listed: {finding.best.held}."
    return Verdict(finding.tier), told


def _without_finding(box: Box, name: str, context: Context) -> tuple[Verdict, str]:
    value = box.filled[name].value
    if value.filled_by_template:
        return (
            Verdict.UNREAD,
            "A template fills it in, so the wikitext does not tell what it says or how old it is.",
        )
    if value.kind is Kind.UNREAD:
        return (
            Verdict.UNREAD,
            "It is no fact to compare, but such a thing as a picture, an address or a reference.",
        )
    if value.tagged:
        return (
            Verdict.HELD,
            "It is not listed: an editor has already tagged it, or set a date for its update.",
        )
    cleared = " ".join(
        filter(None, (one.clears(box, name, context) for one in detectors().values() if one.clears))
    )
    if varies(box, name, context):
        if not cleared and (ended := ending(box, context)):
            return Verdict.FINE, f"No newer value is expected: {ended.words}."
        return Verdict.FINE, cleared or "It can change, but nothing shows that it is out of date."
    return Verdict.STATIC, cleared or "It is not known to change with time, and nothing contradicts it."


def explain(page: PageFacts, findings: Iterable[Finding], context: Context) -> Iterator[Explanation]:
    """Each filled field of each infobox, given the page's open findings."""
    found = {(one.box, one.field, one.value): one for one in findings}
    # One fact makes one row, so a figure's row stands for the field that dates it too.
    companions = {
        (one.box, name): one
        for one in found.values()
        if not one.best.hold
        for name in (one.best.premises if one.tier is Tier.DUE else one.best.patch)
    }
    for box in page.boxes:
        for name, field in box.filled.items():
            finding = found.get((box.key, name, field.raw))
            if finding:
                verdict, reason = _of_finding(finding)
            elif other := companions.get((box.key, name)):
                verdict, reason = Verdict.HELD, f"It goes with “{other.field}”, whose row stands for both."
            else:
                verdict, reason = _without_finding(box, name, context)
            dated = dating(box, name, context)
            as_of = dated.date if dated else field.value.as_of or field.value.date
            yield Explanation(
                box=box, field=name, as_of=as_of, verdict=verdict, reason=reason, finding=finding
            )

"""What is listed, in which order, and what may go on a talk page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import log10
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from ..detectors import detectors
from ..records import Finding, Hold, Reason, Tier
from .support import together

MIN_AUDITED = 0.85  # of a kind's audited rows must be true for it to be listed
NOTICE_AUDITED = 0.95  # and for it to go on a talk page
MUTING_EDITORS = 3
MAX_WRONG_SHARE = 0.15  # of the findings that were fixed or called wrong; open ones say nothing
_WITNESS = 0.5  # the support below which a reason adds nothing to another
_IMPORTANCE = {"top": 1.6, "high": 1.3, "mid": 1.1, "low": 0.9}
_PROPOSAL = 1.2  # a row that says what to write is quicker to act on
_VIEWS = 0.15  # what ten times the readers add to an article's weight: about one grade of importance


class Votes(NamedTuple):
    """What became of one rule's findings."""

    wrong: int  # that established editors called wrong
    editors: int  # who did so
    fixed: int


def code(page_id: int, field: str, value: str) -> str:
    """The name of a new finding. It survives a move of the article."""
    return f"fw{page_id}-{xxh3_64_hexdigest(f'{field}|{value}'.encode())[:8]}"


def held(reason: Reason, hold: Hold, why: str) -> Reason:
    return replace(reason, hold=hold, held=why)


def _audited(reason: Reason) -> float | None:
    return detectors()[reason.kind].audited if reason.kind in detectors() else None


def _witness(reason: Reason) -> str:
    return (detectors()[reason.kind].witness if reason.kind in detectors() else "") or reason.kind


def _can_testify(reason: Reason) -> bool:
    return reason.tier is Tier.STALE and not reason.hold and reason.confidence >= _WITNESS


def _corroborated(reason: Reason, reasons: Sequence[Reason]) -> Reason:
    """Kinds that look at different things add up, unless they propose different values."""
    best: dict[str, float] = {}
    for other in reasons if _can_testify(reason) else ():
        agrees = not (reason.expected and other.expected) or _proposal(reason) == _proposal(other)
        if (name := _witness(other)) != _witness(reason) and agrees and _can_testify(other):
            best[name] = max(other.confidence, best.get(name, 0))
    return replace(reason, confidence=together([reason.confidence, *best.values()])) if best else reason


def _proposal(reason: Reason) -> str:
    expected = reason.quotes["expected"]
    return expected.own_words or expected.text


def _with_hold(reason: Reason) -> Reason:
    threshold, audited = detectors()[reason.kind].threshold, _audited(reason)
    if reason.hold:
        return reason
    if reason.confidence < threshold:
        counts = f"its rule held in {reason.facts['hits']} of {reason.facts['trials']} cases"
        proof = f"which proves {int(100 * reason.confidence)}% and not the {threshold:.0%} needed"
        return held(reason, Hold.WEAK, f"{counts}, {proof}")
    if audited is not None and audited < MIN_AUDITED:
        return held(reason, Hold.WEAK, f"only {audited:.0%} of such findings were true in an audit")
    if reason.ready_at:
        return held(reason, Hold.UNSETTLED, "an edit that it rests on is too new to be trusted yet")
    return reason


def best_first(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """Those fit to publish, then those that soon will be; and of these, the most helpful."""

    def key(reason: Reason) -> tuple[bool, bool, bool, bool, int, float]:
        order = detectors()[reason.kind].order if reason.kind in detectors() else 0
        fitness = reason.hold not in (None, Hold.UNSETTLED), reason.hold is not None
        return *fitness, reason.tier is Tier.DUE, not reason.expected, order, -reason.confidence

    return tuple(sorted(reasons, key=key))


def judged(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """The best reason of each kind against one field, with its confidence and hold, best first."""
    kinds: dict[str, Reason] = {}
    for reason in best_first(_with_hold(_corroborated(one, reasons)) for one in reasons):
        kinds.setdefault(reason.kind, reason)
    return tuple(kinds.values())


def one_row_for_each_fix(findings: Sequence[Finding]) -> list[Finding]:
    """A page's findings, with those held back whose field is mended by another's patch: a figure's year."""
    mended_by: dict[tuple[int, str], str] = {}
    for one in findings:
        if not one.best.hold and (one.box, one.field) not in mended_by:
            mended_by |= {(one.box, name): one.field for name in one.best.patch if name != one.field}
    return [
        _held_back(one, Hold.DOUBTED, f"the fix of “{other}” mends it too")
        if (other := mended_by.get((one.box, one.field)))
        else one
        for one in findings
    ]


def _held_back(finding: Finding, hold: Hold, why: str) -> Finding:
    return replace(finding, reasons=tuple(held(one, hold, why) for one in finding.reasons))


def muted(votes: Mapping[str, Votes]) -> dict[str, str]:
    """The rules that several established editors keep calling wrong, each with a line that says so."""
    return {
        rule: f"muted: {editors} established editors called {wrong} of its findings wrong; {fixed} were fixed"
        for rule, (wrong, editors, fixed) in votes.items()
        if min(editors, wrong) >= MUTING_EDITORS and wrong > MAX_WRONG_SHARE * (wrong + fixed)
    }


def with_feedback(finding: Finding, dismissed: Collection[str], muted_rules: Mapping[str, str]) -> Finding:
    """The finding, held back if its code was dismissed, and without the support of muted rules."""
    # A figure that is due and the field that dates it are one fact, whichever of them was dismissed.
    dated_by = finding.best.premises if finding.tier is Tier.DUE else {}
    if finding.code in dismissed or any(code(finding.page_id, *one) in dismissed for one in dated_by.items()):
        return _held_back(finding, Hold.DISMISSED, "an editor dismissed it")
    if not any(one.rule in muted_rules for one in finding.reasons):
        return finding
    reasons = (
        held(one, Hold.MUTED, muted_rules[one.rule]) if one.rule in muted_rules else one
        for one in finding.reasons
    )
    return replace(finding, reasons=best_first(reasons))


def importance_weight(grade: str) -> float:
    """Of a WikiProject's grade, such as "High"; 1 for none."""
    return _IMPORTANCE.get(grade.lower(), 1)


def in_order(
    findings: Iterable[Finding],
    importance: Mapping[int, str] | None = None,
    views: Mapping[int, int] | None = None,
) -> list[Finding]:
    """Each code once: the surest stale ones, then the most overdue, then those held back.

    Each is weighted by its article's importance and page views, and by whether it proposes a value.
    """

    def key(finding: Finding) -> tuple[bool, bool, float, int, str, str]:
        best, page_id = finding.best, finding.page_id
        weight = importance_weight((importance or {}).get(page_id, ""))
        weight *= 1 + _VIEWS * int(log10(1 + (views or {}).get(page_id, 0)))  # so that a day moves no row
        # Twice as overdue is not twice as urgent.
        urgency = 1 + log10(max(best.overdue, 1)) if finding.tier is Tier.DUE else best.confidence
        urgency *= _PROPOSAL if best.expected else 1
        place = best.hold is not None, finding.tier is Tier.DUE
        return *place, -round(urgency * weight, 2), best.since, finding.page, finding.field

    unique: dict[str, Finding] = {}
    for finding in sorted(findings, key=key):
        unique.setdefault(finding.code, finding)
    return list(unique.values())


def fit_for_notice(finding: Finding, confidence: float) -> bool:
    """A notice needs a proposed value or two independent reasons, and a kind that its audit vouches for."""
    reasons = [one for one in finding.shown if one.tier is Tier.STALE and not one.hold]
    vouched = [
        one for one in reasons if (_audited(one) or 0) >= NOTICE_AUDITED and one.confidence >= confidence
    ]
    return bool(finding.field and vouched) and (
        len(set(map(_witness, reasons))) > 1 or any(one.expected for one in vouched)
    )

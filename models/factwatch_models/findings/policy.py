"""What is listed, in which order, and what may go on a talk page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import log10
from typing import TYPE_CHECKING, NamedTuple

from xxhash import xxh3_64_hexdigest

from ..records import Finding, Hold, Place, PlaceKind, Reason, Replacement, Tier
from ..support import together
from ..wikitext.scanner import without

if TYPE_CHECKING:  # listing stored findings loads no detector
    from .evidence import Detector, Measured

MIN_TRUE = 0.85  # of a kind's measured rows must be true for it to be listed
MIN_JUDGED = 10  # rows; fewer measure nothing
NOTICE_AUDITED = 0.95  # of its audited rows, for it to go on a talk page
MUTING_EDITORS = 3
MAX_WRONG_SHARE = 0.15  # of the findings that were fixed or called wrong; open ones say nothing
_CORROBORATING = 0.5  # the support below which a reason adds nothing to another
_IMPORTANCE = {"top": 1.6, "high": 1.3, "mid": 1.1, "low": 0.9}  # by a WikiProject's grade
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
    """The reason, held back."""
    return replace(reason, hold=hold, held=why)


def why_unproven(measured: "Measured") -> str:
    """Why a kind is not listed, as a clause for editors; "" if it is."""
    if measured.judged < MIN_JUDGED:
        return "too few such findings have been checked on real articles to vouch for their kind"
    counts = f"{measured.true} of {measured.judged}"
    return "" if measured.share >= MIN_TRUE else f"only {counts} such findings were true when checked"


def _group(reason: Reason) -> str:
    return reason.group or reason.kind


def _can_corroborate(reason: Reason) -> bool:
    return reason.tier is Tier.STALE and not reason.hold and reason.confidence >= _CORROBORATING


def _corroborated(reason: Reason, reasons: Sequence[Reason]) -> Reason:
    """Kinds that look at different things add up, unless they propose different values."""
    best: dict[str, float] = {}
    for other in reasons if _can_corroborate(reason) else ():
        agrees = not (reason.expected and other.expected) or _proposal(reason) == _proposal(other)
        if (name := _group(other)) != _group(reason) and agrees and _can_corroborate(other):
            best[name] = max(other.confidence, best.get(name, 0))
    return replace(reason, confidence=together([reason.confidence, *best.values()])) if best else reason


def _proposal(reason: Reason) -> str:
    expected = reason.quotes["expected"]
    return expected.own_words or expected.text


def _with_hold(reason: Reason, detector: "Detector") -> Reason:
    if reason.hold:
        return reason
    if reason.confidence < (threshold := detector.threshold):
        counts = f"its rule held in {reason.facts['hits']} of {reason.facts['trials']} cases"
        proof = f"which proves {int(100 * reason.confidence)}% and not the {threshold:.0%} needed"
        return held(reason, Hold.WEAK, f"{counts}, {proof}")
    if why := why_unproven(detector.measured):
        return held(reason, Hold.WEAK, why)
    if reason.ready_at:
        return held(reason, Hold.UNSETTLED, "an edit that it rests on is too new to be trusted yet")
    return reason


def best_first(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """Those fit to publish, then those that soon will be; and of these, the most helpful."""

    def key(reason: Reason) -> tuple[bool, bool, bool, bool, int, float]:
        fitness = reason.hold not in (None, Hold.UNSETTLED), reason.hold is not None
        return *fitness, reason.tier is Tier.DUE, not reason.expected, reason.order, -reason.confidence

    return tuple(sorted(reasons, key=key))


def judged(weighed: Sequence[tuple[Reason, "Detector"]]) -> tuple[Reason, ...]:
    """The best reason of each kind against one place, with its confidence and hold, best first."""
    proven = [reason for reason, detector in weighed if not why_unproven(detector.measured)]
    kinds: dict[str, Reason] = {}
    for reason in best_first(_with_hold(_corroborated(reason, proven), kind) for reason, kind in weighed):
        kinds.setdefault(reason.kind, reason)
    return tuple(kinds.values())


def _mends(part: Replacement, finding: Finding) -> bool:
    """Whether it gives the finding's field a new value, and none but the one that the finding proposes."""
    old, new = (without(text, "ref").strip() for text in (part.old, part.new))
    own = [without(own.new, "ref").strip() for own in finding.best.fix if own.place == part.place]
    return new not in ("", old) and (own == [new] or finding.best.expected in new)


def one_row_for_each_fix(findings: Sequence[Finding]) -> list[Finding]:
    """An article's findings, with those held back whose field another's fix mends: a figure's year."""
    unclaimed = {finding.place: finding for finding in findings if finding.field}
    mended_by: dict[Place, str] = {}
    for finding in sorted(findings, key=lambda finding: -len(finding.best.fix)):
        if finding.field and not finding.best.hold and finding.place not in mended_by:
            unclaimed.pop(finding.place, None)
            for part in finding.best.fix:
                if part.place in unclaimed and _mends(part, unclaimed[part.place]):
                    mended_by[part.place] = finding.field
    return [
        _held_back(finding, Hold.DOUBTED, f"the fix of “{other}” mends it too")
        if (other := mended_by.get(finding.place))
        else finding
        for finding in findings
    ]


def _held_back(finding: Finding, hold: Hold, why: str) -> Finding:
    return replace(finding, reasons=tuple(held(reason, hold, why) for reason in finding.reasons))


def muted(votes: Mapping[str, Votes]) -> dict[str, str]:
    """The rules that several established editors keep calling wrong, each with a line that says so."""
    return {
        rule: f"muted: {editors} established editors called {wrong} of its findings wrong; {fixed} were fixed"
        for rule, (wrong, editors, fixed) in votes.items()
        if min(editors, wrong) >= MUTING_EDITORS and wrong > MAX_WRONG_SHARE * (wrong + fixed)
    }


def with_feedback(finding: Finding, dismissed: Collection[str], muted_rules: Mapping[str, str]) -> Finding:
    """The finding, held back if its code was dismissed, and without the support of muted rules."""
    # A due figure and its date are one fact, whichever was dismissed. So are a field and what restates it.
    is_shared = finding.tier is Tier.DUE or finding.place.kind is not PlaceKind.FIELD
    beside = [
        premise for premise in finding.best.premises if is_shared and premise.place.kind is PlaceKind.FIELD
    ]
    codes = (finding.code, *(code(finding.page_id, place.field, value) for place, value in beside))
    if any(own in dismissed for own in codes):
        return _held_back(finding, Hold.DISMISSED, "an editor dismissed it")
    if not any(reason.rule in muted_rules for reason in finding.reasons):
        return finding
    reasons = (
        held(reason, Hold.MUTED, muted_rules[reason.rule]) if reason.rule in muted_rules else reason
        for reason in finding.reasons
    )
    return replace(finding, reasons=best_first(reasons))


def in_order(
    findings: Iterable[Finding],
    importance: Mapping[int, str] | None = None,
    views: Mapping[int, int] | None = None,
) -> list[Finding]:
    """Each code once: the surest stale ones, then the most overdue, then those held back.

    Each is weighted by its article's importance and page views, and by whether it proposes a value.
    A slip that readers cannot see is the last of its tier.
    """

    def key(finding: Finding) -> tuple[bool, bool, bool, float, int, str, str]:
        best, page_id = finding.best, finding.page_id
        weight = _IMPORTANCE.get((importance or {}).get(page_id, "").lower(), 1)
        weight *= 1 + _VIEWS * int(log10(1 + (views or {}).get(page_id, 0)))  # so that a day moves no row
        # Twice as overdue is not twice as urgent.
        urgency = 1 + log10(max(best.overdue, 1)) if finding.tier is Tier.DUE else best.confidence
        urgency *= _PROPOSAL if best.expected else 1
        others = () if best.expected else (premise.place for premise in best.premises)
        is_unseen = any(place.kind is PlaceKind.ARGUMENT for place in (finding.place, *others))
        place = best.hold is not None, finding.tier is Tier.DUE, is_unseen
        return *place, -round(urgency * weight, 2), best.since, finding.page, finding.field

    unique: dict[str, Finding] = {}
    for finding in sorted(findings, key=key):
        unique.setdefault(finding.code, finding)
    return list(unique.values())


def fit_for_notice(finding: Finding, confidence: float) -> bool:
    """Whether it proposes a value or has two independent reasons, and an audit vouches for its kind."""
    reasons = [reason for reason in finding.shown if reason.tier is Tier.STALE and not reason.hold]
    audited = (reason for reason in reasons if reason.audited >= NOTICE_AUDITED)
    vouched = [reason for reason in audited if reason.confidence >= confidence]
    is_enough = len(set(map(_group, reasons))) > 1 or any(reason.expected for reason in vouched)
    return bool(finding.field and vouched) and is_enough

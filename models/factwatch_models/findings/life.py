"""A finding's life. It is a field and the meaning of its value, and only a settled edit ends it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..detectors import detectors
from ..document.document import Box, PageFacts
from ..records import Case, Finding, Hold, Outcome, Reason
from ..wikitext.values import Comparison, ValueReader, compare, news
from . import policy
from .judging import Settling


def _is_same(old: Finding, new: Finding, reader: ValueReader) -> bool:
    if old.code == new.code or (old.field, old.value) == (new.field, new.value):
        return True
    if not old.field or (old.box, old.field) != (new.box, new.field):
        return False
    return compare(reader.read(old.value), reader.read(new.value)) is Comparison.SAME


def _gist(reason: Reason) -> object:
    return reason.message, {name: one.own_words or one.text for name, one in reason.quotes.items()}


def _carried(new: Reason, old: Finding) -> Reason:
    """The text has no history, so its evidence seems as new as the page's last edit. But if the same was
    seen before, it has stood since then.
    """
    before = next((one for one in old.reasons if one.kind == new.kind and _gist(one) == _gist(new)), None)
    if (
        not before
        or new.hold is not Hold.UNSETTLED
        or before.hold not in (None, Hold.UNSETTLED, Hold.LAPSING)
    ):
        return new
    return replace(
        new,
        quotes=before.quotes,
        sources=before.sources,
        since=before.since,
        ready_at=min(new.ready_at, before.ready_at),
    )


def _continued(case: Case, new: Finding, now: int) -> Case:
    carried = [_carried(one, case.finding) if case.outcome is Outcome.OPEN else one for one in new.reasons]
    reasons = policy.best_first(
        replace(one, hold=None, held="", ready_at=0)
        if one.hold is Hold.UNSETTLED and one.ready_at <= now
        else one
        for one in carried
    )
    finding = replace(new, code=case.finding.code, reasons=reasons)
    return Case(finding, review_at=_review_at([*new.reasons, *reasons]), id=case.id)


def _review_at(reasons: Sequence[Reason]) -> int | None:
    return min((one.ready_at for one in reasons if one.ready_at), default=None)


def _answered_at(finding: Finding, box: Box) -> int | None:
    """When an editor last changed what the field says, or what one that it rests on says."""
    read = box.page.reader.read
    stood = {finding.field: finding.value, **(finding.best.premises if finding.reasons else {})}
    times = []
    for name, raw in stood.items():
        if not (field := box.fields.get(name)) or field.raw == raw or not raw:
            continue
        if not field.raw or not field.value.text:
            times.append(field.changes[-1].timestamp)
        elif news(read(raw), field.value) or field.value.filled_by_template:
            times.append(field.steps[-1].time)
    return max(times, default=None)


def _was_reworded(case: Case, page: PageFacts) -> bool:
    """Whether the text was edited since a reason that reads it was last found."""
    detector = detectors().get(case.finding.best.kind) if case.finding.reasons else None
    return bool(detector and detector.reads_text) and case.seen_in not in (None, page.newest.revision)


def _ended(case: Case, page: PageFacts, found: Sequence[Finding], edited_at: int, settling: Settling) -> Case:
    finding = case.finding
    box = next((box for box in page.boxes if box.key == finding.box and box.filled), None)
    answered_at = _answered_at(finding, box) if box else None
    lapsed_at = answered_at or case.lapsed_at or edited_at
    if lapsed_at + settling.wait > settling.now:
        why = "an edit that may yet be reverted took its evidence away"
        reasons = tuple(one if one.hold else policy.held(one, Hold.LAPSING, why) for one in finding.reasons)
        waiting = replace(finding, reasons=reasons)
        return case._replace(finding=waiting, lapsed_at=lapsed_at, review_at=lapsed_at + settling.wait)
    # A new value that is wrong too is no fix.
    again = any((one.box, one.field) == (finding.box, finding.field) for one in found if one.field)
    edited = answered_at or ((box or not finding.field) and _was_reworded(case, page))
    return Case(finding, Outcome.FIXED if edited and not again else Outcome.WITHDRAWN, id=case.id)


def advance(
    cases: Sequence[Case],
    found: Sequence[Finding],
    page: PageFacts | None,
    edited_at: int,
    settling: Settling,
) -> Iterator[Case]:
    """A page's cases that are open, or were until now, given all its stored ones and what is found now.

    `page` is None if it is gone. `edited_at` is the newest edit of it and of the pages that it looks up.
    """
    left = sorted(cases, key=lambda case: (case.outcome is not Outcome.OPEN, -(case.id or 0)))
    for new in found:
        assert page
        same = [case for case in left if _is_same(case.finding, new, page.reader)]
        if case := next((case for case in same if case.finding.box == new.box), next(iter(same), None)):
            left.remove(case)
            yield _continued(case, new, settling.now)._replace(seen_in=page.newest.revision)
        else:
            yield Case(new, review_at=_review_at(new.reasons), seen_in=page.newest.revision)
    for case in left:
        if case.outcome is Outcome.OPEN:
            yield (
                _ended(case, page, found, edited_at, settling)
                if page
                else Case(case.finding, Outcome.WITHDRAWN, id=case.id)
            )

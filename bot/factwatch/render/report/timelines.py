"""The timeline of a finding: its field, beside whatever set the finding off."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from factwatch_models.akb.candidates import field_words
from factwatch_models.records import Correction, FieldChange, Finding, Reason
from factwatch_models.stale.detectors import prose
from factwatch_models.stale.facts import PageHistory
from factwatch_models.stale.timeline import SITTING, UNDONE_WITHIN
from factwatch_models.wikitext.plain import plain

from ..markup import one_line
from .content import Event, Lane

MAX_EVENTS = 8  # the newest of each lane
MAX_TRIGGERS = 3
PROSE = "article text"
WITHHELD = "(not shown)"
_MAX_TEXT = 120


def lasting(changes: Sequence[FieldChange]) -> list[tuple[FieldChange, str]]:
    """The changes that readers could see, each with its text, but for fleeting ones: they may be vandalism.

    The models' steps would do too, but reading each value's numbers and dates takes most of a report's time.
    """
    kept: list[tuple[FieldChange, str]] = []

    def repeats(index: int, change: FieldChange, text: str) -> bool:
        return len(kept) >= -index and (kept[index][1] or kept[index][0].new) == (text or change.new)

    for change in changes:
        text = plain(change.new)
        if kept and not repeats(-1, change, text):
            stood = change.timestamp - kept[-1][0].timestamp
            if stood < SITTING or (stood <= UNDONE_WITHIN and repeats(-2, change, text)):
                kept.pop()
        if not repeats(-1, change, text):
            kept.append((change, text))
    return kept


def _field_lane(name: str, changes: Sequence[FieldChange], unshown: Sequence[Correction]) -> Lane:
    corrected = {one.revision for one in unshown if one.old_sentence.startswith(f"{field_words(name)}: ")}
    mistakes = {plain(change.old) for change in changes if change.revision in corrected}
    kept, events = lasting(changes)[-MAX_EVENTS:], []
    for change, text in kept:
        is_mistake = text in mistakes and change is not kept[-1][0]  # the article shows the last one anyway
        shown = WITHHELD if is_mistake else one_line(text, _MAX_TEXT)
        events.append(
            Event(change.timestamp, change.revision, shown or ("(a source)" if change.new else "(emptied)"))
        )
    return Lane(name or PROSE, events)


def _other_lanes(reason: Reason, page: PageHistory) -> Iterator[Lane]:
    """Triggers outside the infobox: a swap in the article's text, or a correction in any article."""
    facts = {**reason.facts, **{name: one.text for name, one in reason.quotes.items()}}
    if reason.kind == prose.KIND or {"page", "old", "new"} <= facts.keys():
        newest = max((one.revision for one in reason.sources), default=0)
        time = next((swap.timestamp for swap in page.swaps if swap.revision == newest), reason.since)
        name = PROSE if reason.kind == prose.KIND else f"corrected in {facts['page']}"
        yield Lane(name, [Event(time, newest, one_line(f"{facts['old']} → {facts['new']}", _MAX_TEXT))])


def timelines(
    findings: Sequence[Finding], page: PageHistory, unshown: Sequence[Correction]
) -> Iterator[list[Lane]]:
    """The lanes of each of a page's findings. The mistakes of the `unshown` entries are not quoted."""
    by_field = defaultdict(list)
    for change in page.changes:
        by_field[change.box, change.field].append(change)
    for finding in findings:
        names = dict.fromkeys([finding.field, *(name for one in finding.shown for name in one.premises)])
        lanes = [_field_lane(name, by_field[finding.box, name], unshown) for name in names]
        lanes += (lane for reason in finding.shown for lane in _other_lanes(reason, page))
        yield lanes[: 1 + MAX_TRIGGERS]

"""The timeline of a finding: its field, beside whatever set the finding off."""

from collections.abc import Iterator, Sequence

from factwatch_models.akb.candidates import field_words
from factwatch_models.records import Correction, Finding, Reason
from factwatch_models.stale.evidence import prose
from factwatch_models.stale.timeline import Field, PageHistory, boxes
from factwatch_models.wikitext.plain import UNKNOWN
from factwatch_models.wikitext.values import Value

from ..markup import one_line
from .content import Event, Lane

MAX_EVENTS = 8  # the newest of each lane
MAX_TRIGGERS = 3
PROSE = "article text"
WITHHELD = "(not shown)"
_MAX_TEXT = 120


def _text(value: Value) -> str:
    return one_line(value.text.replace(UNKNOWN, "…"), _MAX_TEXT) or (
        "(a source)" if value.sources else "(no text)"
    )


def _field_lane(name: str, field: Field, unshown: Sequence[Correction]) -> Lane:
    """Steps, and not raw changes, so that respellings and quickly undone vandalism stay out."""
    corrected = [one.timestamp for one in unshown if one.old_sentence.startswith(f"{field_words(name)}: ")]
    steps = field.steps[-MAX_EVENTS:]
    events = []
    for step, until in zip(steps, [*(step.time for step in steps[1:]), 0], strict=True):
        is_mistake = any(step.time < time <= until for time in corrected)
        events.append(Event(step.time, step.revision, WITHHELD if is_mistake else _text(step.value)))
    times = {step.time for step in field.steps}
    events += (
        Event(time, 0, "(filled again)" if index % 2 else "(emptied)")
        for index, time in enumerate(field.gaps)
        if time not in times
    )
    return Lane(name, sorted(events)[-MAX_EVENTS:])


def _other_lanes(reason: Reason, page: PageHistory) -> Iterator[Lane]:
    """Triggers outside the infobox: a swap in the article's text, or a correction in any article."""
    facts = reason.facts
    if reason.kind == prose.NAME or {"page", "old", "new"} <= facts.keys():
        newest = max(reason.revisions, default=0)
        time = next((swap.timestamp for swap in page.swaps if swap.revision == newest), reason.since)
        name = PROSE if reason.kind == prose.NAME else f"corrected in {facts['page']}"
        text = one_line(f"{facts['old']} → {facts['new']}", _MAX_TEXT)
        yield Lane(name, [Event(time, newest, text)])


def _triggers(finding: Finding) -> list[str]:
    return list(dict.fromkeys(name for reason in finding.shown for name in reason.premises))[:MAX_TRIGGERS]


def timelines(
    findings: Sequence[Finding], page: PageHistory, unshown: Sequence[Correction]
) -> Iterator[list[Lane]]:
    """The lanes of each of a page's findings. The mistakes of the `unshown` entries are not quoted."""
    wanted = {name for finding in findings for name in (finding.field, *_triggers(finding))}
    changes = [change for change in page.changes if change.field in wanted]
    fields = {box.key: box.fields for box in boxes(page._replace(changes=changes))}
    for finding in findings:
        own = fields.get(finding.box, {})
        first, *triggers = (
            _field_lane(name, own[name], unshown) if name in own else Lane(name or PROSE, [])
            for name in (finding.field, *_triggers(finding))
        )
        triggers += (lane for reason in finding.shown for lane in _other_lanes(reason, page))
        yield [first, *triggers[:MAX_TRIGGERS]]

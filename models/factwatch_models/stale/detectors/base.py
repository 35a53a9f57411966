"""What all kinds of evidence share."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from ...records import DAY, Reason, Rule
from ...wikitext.old_values import Value
from ..support import counted_rule
from ..timeline import Box, Field
from .wording import WORDING

FOLLOW = 28 * DAY  # how long editors get to bring the rest of a page in line
LEAD = 7 * DAY  # a partner may also have changed this much earlier
SETTLE = DAY  # nothing younger is published: it may be vandalism, or half of an edit
UNSETTLED = "the edit is less than a day old"
MIN_PAGES = 3  # a habit of fewer pages is no rule
_MAX_QUOTE = 100


def _changed_late(field: Field) -> bool:
    """Early changes mostly mend a value that was copied from another page."""
    start = field.steps[0].time + FOLLOW
    return any(step.time > start and (step.is_update or not step.value.text) for step in field.steps)


@dataclass
class Sample:
    """The infoboxes of one template, to learn from."""

    template: str
    boxes: Sequence[Box]
    end: int  # of the data

    @cached_property
    def fields(self) -> dict[str, list[tuple[Box, Field]]]:
        fields: dict[str, list[tuple[Box, Field]]] = {}
        for box in self.boxes:
            for name, field in box.fields.items():
                fields.setdefault(name, []).append((box, field))
        return fields

    @cached_property
    def live(self) -> set[str]:
        """The fields that are not static: on several pages they changed long after they were written."""
        live = set()
        for name, found in self.fields.items():
            changed = [field for _, field in found if any(step.news for step in field.steps)]
            pages = sum(map(_changed_late, (field for _, field in found)))
            if pages >= max(MIN_PAGES, len(found) / 100, len(changed) / 3):
                live.add(name)
        return live

    def rule(self, kind: str, field: str, trigger: str, form: str, hits: int, trials: int) -> Rule:
        return counted_rule(kind, self.template, field, trigger, form, hits, trials)


class Clock(NamedTuple):
    now: int
    end: int  # of the data; silence after it is no evidence


class Evidence(NamedTuple):
    """A kind's case against a field, before it is weighed."""

    rule: Rule
    message: str
    facts: Mapping[str, object]
    since: int
    revisions: Iterable[int]
    expected: str = ""
    premises: Iterable[str] = ()  # the other fields that it depends on
    doubt: str = ""  # a reason to hold it back, whatever the rule's support


class Kind(Protocol):
    """Each kind of evidence is a module with these members."""

    NAME: str
    THRESHOLD: float  # the support that it takes to be published

    def learn(self, sample: Sample) -> Iterable[Rule]: ...

    def check(self, box: Box, rules: Sequence[Rule], clock: Clock) -> Iterable[Evidence]: ...


def page_form(page_id: int) -> str:
    """The form of a rule that holds for one page."""
    return f"page {page_id}"


def day(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(timestamp))


def year_of(timestamp: int) -> int:
    return time.gmtime(timestamp).tm_year


def _quote(fact: object) -> str:
    """Values are cut short; what we put together from them is not."""
    if not isinstance(fact, Value):
        return str(fact)
    text = " ".join(fact.text.split())
    return text if len(text) <= _MAX_QUOTE else text[: _MAX_QUOTE - 1] + "…"


def weigh(evidence: Evidence, box: Box, kind: Kind, clock: Clock) -> Reason:
    rule, threshold = evidence.rule, kind.THRESHOLD
    held = evidence.doubt
    if not held and rule.support < threshold:
        held = (
            f"its rule held in {rule.hits} of {rule.trials} cases, "
            f"which proves {int(100 * rule.support)}% and not the {threshold:.0%} needed"
        )
    if not held and evidence.since > clock.now - SETTLE:
        held = UNSETTLED
    name = rule.field
    facts: dict[str, object] = {"field": name, "value": box.fields[name].value, "date": day(evidence.since)}
    facts |= {"hits": rule.hits, "trials": rule.trials, "expected": evidence.expected, **evidence.facts}
    wording = WORDING[evidence.message]
    return Reason(
        kind.NAME,
        rule.name,
        wording,
        evidence.message,
        {key: _quote(fact) for key, fact in facts.items()},
        rule.support,
        evidence.since,
        tuple(sorted(set(evidence.revisions))),
        evidence.expected,
        {other: box.fields[other].raw for other in evidence.premises if other != name},
        held,
    )

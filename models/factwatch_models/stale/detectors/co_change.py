"""A missed partner: goals rose, and matches did not.

Beside its own rules it checks the paper's field correlations, and the changes that the learned
predictor expected in vain.
"""

from collections.abc import Iterator, Sequence

from ...records import Rule
from ...wikitext.news import News
from ..timeline import Box, Step
from . import as_of, partners
from .base import SETTLE, Clock, Evidence, Sample

NAME = "co-change"
THRESHOLD = 0.82
PAGE_RULES = CORRELATION, LEARNED = "correlation", "learned"


def learn(sample: Sample) -> Iterator[Rule]:
    return partners.learn(sample, NAME, lambda trigger, field: not as_of.is_dated(trigger, field))


def _shift(step: Step) -> float:
    if step.before and step.before.quantity and step.value.quantity:
        return step.value.quantity.value - step.before.quantity.value
    return 0


def _is_transfer(box: Box, step: Step) -> bool:
    together = (
        other
        for field in box.fields.values()
        for other in field.steps
        if abs(other.time - step.time) < SETTLE
    )
    return bool(_shift(step)) and any(_shift(other) == -_shift(step) for other in together)


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    for rule, steps, facts in partners.missed(box, rules):
        message = "partner-grew" if steps[0].news is News.GREW else "partner"
        doubt = "the edit moved a count from one field to another" if _is_transfer(box, steps[0]) else ""
        if rule.kind == LEARNED:
            # Its precision counts the predictions that came true; the rest are mostly its own mistakes.
            message, doubt = "predicted", "only the learned predictor expects this change"
        revisions = [step.revision for step in steps]
        yield Evidence(rule, message, facts, steps[0].time, revisions, "", [rule.trigger], doubt)

"""A missed partner: goals rose, and matches did not."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...document import Article, Box
from ...findings.evidence import Context, Detector, Evidence, Measured, edited_boxes
from ...history.timeline import SITTING, Step
from ...records import Rule, Tier
from ...wikitext.values import News
from ..consistency import relation
from . import partners
from .partners import CO_CHANGE

_THRESHOLD = 0.82


def _shift(step: Step) -> float:
    if step.before and step.before.quantity and step.value.quantity:
        return step.value.quantity.amount - step.before.quantity.amount
    return 0


def _is_transfer(box: Box, step: Step) -> bool:
    edited = (field for field in box.fields.values() if field.moved(step.time - SITTING, step.time + SITTING))
    together = (other for field in edited for other in field.steps if abs(other.time - step.time) < SITTING)
    return bool(_shift(step)) and any(_shift(other) == -_shift(step) for other in together)


def _doubt(box: Box, rule: Rule, steps: Sequence[Step], rules: Sequence[Rule]) -> str:
    if all(_is_transfer(box, step) for step in steps):
        return "the edit moved a count from one field to another"
    is_mutual = any(
        (other.trigger, other.field) == (rule.field, rule.trigger) and other.support >= _THRESHOLD
        for other in rules
    )
    return partners.CATCHING_UP if is_mutual and partners.catches_up(box, rule, steps[-1]) else ""


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box, rules in edited_boxes(article, CO_CHANGE, context):
        for rule, steps in partners.missed(box, rules):
            if not relation.explains(box, rule, context):
                message = "partner-grew" if steps[-1].news is News.GREW else "partner"
                yield partners.evidence(box, rule, steps, message, _doubt(box, rule, steps, rules))


DETECTOR = Detector(
    kind=CO_CHANGE,
    description="A field that usually changes with this one has changed.",
    measured=Measured(true=80, judged=80, by_replay=True),
    tier=Tier.STALE,
    group=partners.GROUP,
    order=50,
    threshold=_THRESHOLD,
    learn=partial(partners.learn, kind=CO_CHANGE),
    check=_check,
    messages={
        "partner": (
            "“{trigger}” went from {old} to {new} on {date}, but this did not change; "
            "it followed in {hits} of {trials} such updates."
        ),
        "partner-grew": (
            "“{trigger}” was extended on {date}, but this did not change; "
            "it followed in {hits} of {trials} such updates."
        ),
    },
)

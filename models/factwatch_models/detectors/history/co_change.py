"""A missed partner: goals rose, and matches did not."""

from collections.abc import Iterator
from functools import lru_cache, partial

from ...document import Article, Box
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...history.timeline import SITTING, Step
from ...records import Tier
from ...wikitext.values import News
from . import partners
from .partners import CO_CHANGE, Missed

_THRESHOLD = 0.82
_STAYED = "but this did not change; it followed in {hits} of {trials} such updates."


def _shift(step: Step) -> float:
    if step.before and step.before.quantity and step.value.quantity:
        return step.value.quantity.amount - step.before.quantity.amount
    return 0


@lru_cache(maxsize=16)
def _shifts_around(box: Box, time: int) -> set[float]:
    """By how much the infobox's figures moved in one sitting."""
    edited = (field for field in box.fields.values() if field.moved(time - SITTING, time + SITTING))
    return {_shift(step) for field in edited for step in field.steps if abs(step.time - time) < SITTING}


def _doubt(missed: Missed, context: Context) -> str:
    box = missed.field.box
    if all(_shift(step) and -_shift(step) in _shifts_around(box, step.time) for step in missed.steps):
        return "the edit moved a count from one field to another"
    reverse = context.rules.of(CO_CHANGE, box.family, missed.trigger.name)
    is_mutual = any(rule.trigger == missed.field.name and rule.support >= _THRESHOLD for rule in reverse)
    return partners.CATCHING_UP if is_mutual and missed.is_catching_up else ""


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for missed in partners.missed(article, CO_CHANGE, context):
        message = "partner-grew" if missed.steps[-1].news is News.GREW else "partner"
        yield missed.evidence(message, _doubt(missed, context))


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
        "partner": "“{trigger}” went from {old} to {new} on {date}, " + _STAYED,
        "partner-grew": "“{trigger}” was extended on {date}, " + _STAYED,
    },
)

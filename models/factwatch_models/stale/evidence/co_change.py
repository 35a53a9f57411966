"""A missed partner: goals rose, and matches did not.

Beside its own rules it checks the paper's field correlations, and the changes that the learned
predictor expected in vain.
"""

from collections.abc import Iterator, Sequence

from ...records import Rule
from ...wikitext.news import News
from ..timeline import Box
from . import as_of, partners
from .base import Clock, Evidence, Sample

NAME = "co-change"
THRESHOLD = 0.82
PAGE_RULES = CORRELATION, LEARNED = "correlation", "learned"


def learn(sample: Sample) -> Iterator[Rule]:
    return partners.learn(sample, NAME, lambda trigger, field: not as_of.is_dated(trigger, field))


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    for rule, steps, facts in partners.missed(box, rules):
        message = "partner-grew" if steps[0].news is News.GREW else "partner"
        doubt = ""
        if rule.kind == LEARNED:
            # Its precision counts the predictions that came true; the rest are mostly its own mistakes.
            message, doubt = "predicted", "only the learned predictor expects this change"
        revisions = [step.revision for step in steps]
        yield Evidence(rule, message, facts, steps[0].time, revisions, "", [rule.trigger], doubt)

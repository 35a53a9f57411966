"""How much a count proves."""

from typing import TypeVar

from ..records import Rule
from .backtest.arrays import Array

Z = 1.645  # one-sided, 95%

Count = TypeVar("Count", float, Array)


def lower_bound(hits: Count, trials: Count) -> Count:
    """Wilson's lower confidence bound on hits / trials; 0 without trials."""
    spread = Z * (hits * (trials - hits) / (trials + 1e-12) + Z * Z / 4) ** 0.5
    bound: Count = (hits + Z * Z / 2 - spread) / (trials + Z * Z)
    return bound


def counted_rule(
    kind: str, template: str, field: str, trigger: str, form: str, hits: int, trials: int
) -> Rule:
    return Rule(kind, template, field, trigger, form, hits, trials, abs(round(lower_bound(hits, trials), 4)))

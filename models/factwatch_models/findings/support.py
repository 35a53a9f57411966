"""How much a count proves."""

from collections.abc import Iterable
from math import prod
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from ..research.backtest.arrays import Array

Z = 1.645  # one-sided, 95%

Count = TypeVar("Count", float, "Array")


def lower_bound(hits: Count, trials: Count) -> Count:
    """Wilson's lower confidence bound on hits / trials; 0 without trials."""
    spread = Z * (hits * (trials - hits) / (trials + 1e-12) + Z * Z / 4) ** 0.5
    bound: Count = (hits + Z * Z / 2 - spread) / (trials + Z * Z)
    return bound


def support(hits: int, trials: int) -> float:
    """The same bound, as a rule states it."""
    return abs(round(lower_bound(hits, trials), 4))


def together(supports: Iterable[float]) -> float:
    """The support of independent witnesses: the chance that not all of them are wrong."""
    return round(1 - prod(1 - one for one in supports), 4)

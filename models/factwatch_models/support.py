"""How much a count proves."""

from collections.abc import Iterable
from math import prod
from typing import Any, TypeVar

Z = 1.645  # one-sided, 95%

Count = TypeVar("Count", bound=Any)  # a number, or an array of them


def lower_bound(hits: Count, trials: Count) -> Count:
    """Wilson's lower confidence bound on hits / trials; 0 without trials."""
    spread = Z * (hits * (trials - hits) / (trials + 1e-12) + Z * Z / 4) ** 0.5
    bound: Count = (hits + Z * Z / 2 - spread) / (trials + Z * Z)
    return bound


def support(hits: int, trials: int) -> float:
    """The same bound, as a rule states it."""
    return abs(round(lower_bound(float(hits), float(trials)), 4))


def together(supports: Iterable[float]) -> float:
    """The support of independent reasons: the chance that not all of them are wrong."""
    return round(1 - prod(1 - chance for chance in supports), 4)

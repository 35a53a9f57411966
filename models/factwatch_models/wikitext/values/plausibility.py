"""How far a figure can move in some years and still be the same measure of the same subject.

Distances are logarithms of ratios. The bounds were set on the development half of the audit's pages.
"""

from itertools import product
from math import inf, log, sqrt

from .types import Date, Quantity, Value
from .units import convert

MAX_DISTANCE = log(30)  # beyond this, a scale word was lost or the figure is of something else
BRISK = 0.15  # the yearly pace of staff, pupils or visitors, which move faster than a population
# At once, as by a new count; and in each year.
_COUNT_LEAP, _COUNT_PACE = 0.1, 0.035
_MONEY_LEAP, _MONEY_PACE = 0.7, 0.3
MANY = 100  # a smaller count can leap by chance


def distance(a: float, b: float) -> float:
    """The logarithm of the ratio of two sizes; infinite if one is zero."""
    return abs(log(abs(a)) - log(abs(b))) if a and b else inf


def years_between(a: Quantity, b: Quantity) -> int:
    """The years between two figures' dates; 0 if either has none."""
    return abs(a.as_of.year - b.as_of.year) if a.as_of and b.as_of else 0


def drift_time(old: Quantity, new: Quantity) -> float:
    """The years that count, at least one. A population follows a trend, whereas accounts rise and fall."""
    years = max(years_between(old, new), 1)
    return sqrt(years) if old.is_money else years


def is_plausible(old: Quantity, new: Quantity, pace: float = 0.0) -> bool:
    """Whether time can explain the difference. `pace` is the measure's own, if it is known to be faster."""
    leap, usual = (_MONEY_LEAP, _MONEY_PACE) if old.is_money else (_COUNT_LEAP, _COUNT_PACE)
    reach = max(leap, 2 * pace) + max(usual, pace) * drift_time(old, new)
    is_turn = (old.amount < 0) != (new.amount < 0)  # only a profit can turn into a loss
    return distance(old.amount, new.amount) <= min(reach, MAX_DISTANCE) and (old.is_money or not is_turn)


def is_leap(old: Value, new: Value, years: int, pace: float = BRISK) -> bool:
    """Whether an edit moved a figure further than so many years explain, by any reading of it."""
    if not (old.quantity and new.quantity):
        return False
    before = old.quantity._replace(as_of=Date(1))
    after = convert(new.quantity, before.unit) or new.quantity
    after = after._replace(as_of=Date(1 + max(years, years_between(old.quantity, after))))
    return not any(
        is_plausible(before._replace(amount=abs(a) + MANY), after._replace(amount=abs(b) + MANY), pace)
        for a, b in product(before.readings, after.readings)
    )

"""Figures from different wikis, side by side."""

from math import floor, log10

from ...wikitext.values import Comparison, Quantity, compare_quantities, convert
from ...wikitext.values.plausibility import distance, years_between
from ...wikitext.values.units import measures, size

TELLING = 3  # significant digits: two figures that share so many are one figure
NEAREST = 50  # figures that a figure is compared with on either side, in order of `sizes`
_NEAR, _DRIFT = 0.2, 0.04  # as distances: at once, and in each year
_USUAL_AGE = 5  # years between two figures, if one has no date


def in_unit_of(other: Quantity, own: Quantity) -> Quantity | None:
    """`other` in the unit of `own`, or None if they do not measure the same. Money is never converted."""
    if other.is_money or own.is_money or measures(other.unit) or measures(own.unit):
        return convert(other, own.unit)
    return other._replace(unit=own.unit)  # counts, each perhaps beside its language's word for "people"


def sizes(quantity: Quantity) -> list[float]:
    """Each reading without its sign and in SI units, so that figures which agree sort side by side."""
    return [abs(amount) * (size(quantity.unit) or 1) for amount in quantity.readings]


def agree(a: Quantity, b: Quantity) -> bool:
    """Whether two figures are the same amount, give or take units and rounding."""
    converted = in_unit_of(a, b)
    return converted is not None and compare_quantities(converted, b) is Comparison.SAME


def is_near(a: Quantity, b: Quantity) -> bool:
    """Whether two figures are as close as those of one measure mostly are. Money can swing in any year."""
    years = years_between(a, b) if a.as_of and b.as_of else _USUAL_AGE
    if not (converted := in_unit_of(a, b)) or (b.is_money and years):
        return True
    gaps = (distance(mine, theirs) for mine in converted.readings for theirs in b.readings)
    return a.amount == b.amount or min(gaps) <= _NEAR + _DRIFT * years


def digits(quantity: Quantity) -> int:
    """The number of significant digits: two in 72,000."""
    return len(f"{abs(quantity.amount):.14e}".partition("e")[0].replace(".", "").rstrip("0"))


def rounded(quantity: Quantity) -> Quantity:
    """Money with its trailing zeros taken for rounding, as in accounts; any other figure unchanged."""
    if not (quantity.is_money and quantity.precision == 1 and quantity.amount):
        return quantity
    return quantity._replace(precision=10.0 ** (floor(log10(abs(quantity.amount))) + 1 - digits(quantity)))

"""Figures from different wikis, side by side."""

from math import floor, log10

from ...wikitext.values import Comparison, Quantity, compare_quantities, convert
from ...wikitext.values.units import measures

TELLING = 3  # significant digits: two figures that share so many are one figure


def in_unit_of(other: Quantity, own: Quantity) -> Quantity | None:
    """`other` in the unit of `own`, or None if they do not measure the same. Money is never converted."""
    if any(one.is_money or measures(one.unit) for one in (other, own)):
        return convert(other, own.unit)
    return other._replace(unit=own.unit)  # counts, each perhaps beside its language's word for "people"


def agree(a: Quantity, b: Quantity) -> bool:
    converted = in_unit_of(a, b)
    return converted is not None and compare_quantities(converted, b) is Comparison.SAME


def digits(quantity: Quantity) -> int:
    """How many are significant: two in 72,000."""
    return len(f"{abs(quantity.amount):.14e}".partition("e")[0].replace(".", "").rstrip("0"))


def rounded(quantity: Quantity) -> Quantity:
    """Accounts that are written out in full were rounded to thousands or millions. A count need not be."""
    if not (quantity.is_money and quantity.precision == 1 and quantity.amount):
        return quantity
    return quantity._replace(precision=10.0 ** (floor(log10(abs(quantity.amount))) + 1 - digits(quantity)))

"""Conversion between the units of data/units.toml. Money is never converted."""

from ..data import table
from .types import Quantity


def size(unit: str) -> float | None:
    """The unit in the SI unit of what it measures; None for money, a count or an unknown word."""
    known = table("units").get(unit)
    return float(known["size"]) if known else None


def measures(unit: str) -> str:
    """What a unit measures, such as "length"; "" for money, a count or an unknown word."""
    return unit.partition("-")[0] if unit in table("units") else ""


def implied_after(unit: str) -> str:
    """The unit of two bare digits that follow this one, as in "1 m 74"; "" if there is none."""
    return str(table("units").get(unit, {}).get("then", ""))


def convert(quantity: Quantity, unit: str) -> Quantity | None:
    """The same quantity in another unit, or None if the two do not measure the same."""
    if quantity.unit == unit:
        return quantity
    if not measures(unit) or measures(unit) != measures(quantity.unit):
        return None
    return scaled(quantity, table("units")[quantity.unit]["size"] / table("units")[unit]["size"], unit)


def scaled(quantity: Quantity, factor: float, unit: str) -> Quantity:
    """The quantity multiplied by a factor, and given this unit."""
    return quantity._replace(
        amount=quantity.amount * factor,
        unit=unit,
        precision=quantity.precision * abs(factor),
        alternative=quantity.alternative and quantity.alternative * factor,
    )

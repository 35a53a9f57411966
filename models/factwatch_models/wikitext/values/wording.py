"""A value in the bot's own words. Nothing that a wiki's editor typed gets through, but digits."""

import math

from ...languages import cldr
from ..data import table
from . import units
from .types import Date, Kind, Quantity, Value

_SCALES = {1e12: "trillion", 1e9: "billion", 1e6: "million"}
_MAX_DECIMALS = 10


def own_words(value: Value, language: str = "en") -> str:
    """The figure with its known unit, the date or the span, without an as-of; "" for links and text."""
    if value.date and value.kind in (Kind.DATE, Kind.QUANTITY):  # a bare 1397 is as good a count as 1,397
        return _date(value.date, language)
    if value.quantity:
        return _quantity(value.quantity, language)
    if value.span and value.kind is Kind.SPAN:
        dates = [_date(date, language) if date else "" for date in value.span]
        return ("–" if " " not in "".join(dates) else " – ").join(dates).strip() if any(dates) else ""
    return ""


def decimals(precision: float) -> int:
    """How many digits after the mark show this precision."""
    return min(max(0, math.ceil(-math.log10(precision) - 1e-9)), _MAX_DECIMALS) if precision > 0 else 0


def _quantity(quantity: Quantity, language: str) -> str:
    decimal, group = cldr.marks(language)
    is_english = cldr.locale_or_english(language).language == "en"
    is_rounded = is_english and quantity.precision >= 1000
    scale = next((scale for scale in _SCALES if is_rounded and abs(quantity.amount) >= scale), 1)
    digits = f"{quantity.amount / scale:,.{decimals(quantity.precision / scale)}f}"
    words = [digits.translate(str.maketrans({",": group or ",", ".": decimal or ".", "-": "−"}))]
    if scale in _SCALES:
        words.append(_SCALES[scale])
    if quantity.is_money:
        words.append(quantity.unit)
    elif units.measures(quantity.unit):
        words.append(table("units")[quantity.unit]["symbols"][0])
    return " ".join(words).replace(" %", "%")


def _date(date: Date, language: str) -> str:
    locale = cldr.locale(language)
    year = f"{-date.year} BC" if date.year < 0 else str(date.year)
    if not date.month:
        return year
    if not locale:
        return date.iso
    if locale.language == "en" or not 0 < date.year < 10_000:
        return f"{date.day or ''} {cldr.month_name(date.month)} {year}".lstrip()
    return cldr.long_date(date.year, date.month, date.day, language)

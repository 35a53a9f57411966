"""A value in the bot's own words."""

from .types import Value


def own_words(value: Value, language: str = "en") -> str:
    if value.date:
        return value.date.iso
    return f"{value.quantity.amount:,.12g}" if value.quantity else ""

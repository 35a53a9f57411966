"""A glance at wikitext, which spares most values from being read."""

import re

_FOUR_DIGITS = re.compile(r"\d{4}(?<![\d.,]\d{4})(?!\d)")
_REFERENCE = re.compile(r"<ref.*?(?:/>|</ref>|$)|https?://\S+", re.S)


def years_in(wikitext: str) -> list[int]:
    """What may be years, outside references. It is far cheaper than reading the value."""
    return list(map(int, _FOUR_DIGITS.findall(_REFERENCE.sub("", wikitext))))

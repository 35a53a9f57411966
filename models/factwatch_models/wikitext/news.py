"""Whether an update of a value tells something new, or only spells the old thing better."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from rapidfuzz.distance import Indel

from .old_values import Value

_TYPO = 0.75  # likeness of the words that differ
_UNITS = frozenset({"m", "cm", "mm", "km", "ft", "in", "mi", "sqmi", "ha", "acres", "kg", "lb", "lbs", "st"})


class News(StrEnum):
    ROSE = "rose"
    FELL = "fell"
    LATER = "later"  # a newer date
    EARLIER = "earlier"
    GREW = "grew"  # a list has more items
    REPLACED = "replaced"


def _same_numbers(old: Value, new: Value) -> bool:
    """Whether all numbers of one value are among the other's."""
    few, many = sorted((old.numbers, new.numbers), key=len)
    left = list(many)
    for number in few:
        twin = next((other for other in left if number.equals(other) or number.rounds(other)), None)
        if twin is None:
            return False
        left.remove(twin)
    return True


def _same_dates(old: Value, new: Value) -> bool:
    few, many = sorted((old.dates, new.dates), key=len)
    return all(any(date.agrees(other) for other in many) for date in few)


def _quantity_news(old: Value, new: Value) -> News | None:
    assert old.quantity and new.quantity
    if old.quantity.equals(new.quantity) or old.quantity.rounds(new.quantity):
        return None
    old_units, new_units = _UNITS.intersection(old.words), _UNITS.intersection(new.words)
    if old_units and new_units and old_units != new_units:
        return None
    # Of two readings, the ones nearest to each other are meant.
    was, now = min(
        ((was, now) for was in old.quantity.readings for now in new.quantity.readings),
        key=lambda pair: abs(pair[0] - pair[1]) / (abs(pair[0]) + abs(pair[1])),
    )
    return News.ROSE if now > was else News.FELL


def _script(words: Iterable[str]) -> set[str]:
    return {unicodedata.name(word[0], "").partition(" ")[0] for word in words}


def _word_news(old: Value, new: Value) -> News | None:
    if old.links and old.links == new.links:
        return None
    gone, come = Counter(old.words) - Counter(new.words), Counter(new.words) - Counter(old.words)
    if not gone or not come:
        # A fuller name is no news, but a further item is.
        return News.GREW if come and new.text.count("\n") > old.text.count("\n") else None
    if _script(gone) != _script(come):  # a translation, as when a page was copied from another wiki
        return None
    if Indel.normalized_similarity("".join(gone), "".join(come)) >= _TYPO:
        return None
    if Indel.normalized_similarity(old.text.casefold(), new.text.casefold()) >= 0.85:
        return None
    return News.REPLACED


def news(old: Value, new: Value) -> News | None:
    """None for reformatting, a new reference, a link fix or a typo fix."""
    if not (old.readable and new.readable) or old.text == new.text:
        return None
    if old.date and new.date:
        if old.date.agrees(new.date):
            return None
        return News.LATER if new.date > old.date else News.EARLIER
    if old.quantity and new.quantity and (moved := _quantity_news(old, new)):
        return moved
    newer = old.dates and new.dates and max(new.dates).year > max(old.dates).year
    if old.quantity and new.quantity:
        if newer and old.numbers and new.numbers:
            return News.LATER
        return None if _UNITS.intersection(old.words) else _word_news(old, new)
    if not (_same_numbers(old, new) and _same_dates(old, new)):
        if _UNITS.intersection(old.words) != _UNITS.intersection(new.words) and len(new.words) < 6:
            return None
        return News.GREW if newer and len(new.dates) > len(old.dates) else News.REPLACED
    return News.GREW if newer else _word_news(old, new)

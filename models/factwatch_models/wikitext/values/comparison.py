"""Whether two values say the same, and what is new if they do not."""

from enum import StrEnum

from ..news import News
from .types import Kind, Quantity, Value

__all__ = ["Comparison", "News", "closes", "compare", "compare_quantities", "news"]


class Comparison(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    INCOMPARABLE = "incomparable"


def compare_quantities(a: Quantity, b: Quantity) -> Comparison:
    if a.unit != b.unit:
        return Comparison.INCOMPARABLE
    near = any(abs(x - y) < 0.51 * max(a.precision, b.precision) for x in a.readings for y in b.readings)
    return Comparison.SAME if near else Comparison.DIFFERENT


def closes(old: Value, new: Value) -> bool:
    return bool(old.span and old.span.is_open and (new.date or (new.span and not new.span.is_open)))


def news(old: Value, new: Value) -> News | None:
    if Kind.UNREAD in (old.kind, new.kind):
        return None
    if old.date and new.date:
        return None if old.date.agrees(new.date) else News.LATER if new.date > old.date else News.EARLIER
    if old.quantity and new.quantity:
        if compare_quantities(old.quantity, new.quantity) is Comparison.DIFFERENT:
            return News.ROSE if new.quantity.amount > old.quantity.amount else News.FELL
        return News.LATER if old.as_of and new.as_of and new.as_of > old.as_of else None
    same = old.entity == new.entity if old.entity and new.entity else old.words == new.words
    return None if same and old.dates == new.dates else News.REPLACED


def compare(a: Value, b: Value) -> Comparison:
    if Kind.UNREAD in (a.kind, b.kind):
        return Comparison.INCOMPARABLE
    return Comparison.DIFFERENT if news(a, b) or news(b, a) else Comparison.SAME

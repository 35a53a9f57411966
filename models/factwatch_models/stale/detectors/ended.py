"""Signs that a page's subject has ended, so that its figures rightly stand still."""

import re

from ..timeline import Box

_OPEN_RANGE = re.compile(r"\d{4}\s*[-–—−]\s*(?!\d)")


def has_ended(box: Box, name: str, year: int) -> bool:
    """Whether another field dates something final to the given year or later.

    That is a date which never moved on (died, dissolved, retired), or a span of years that is closed.
    """
    for other, field in box.filled().items():
        value = field.value
        if other == name or not value.dates or max(value.dates).year < year or _OPEN_RANGE.search(value.text):
            continue
        was_open = any(step.before and _OPEN_RANGE.search(step.before.text) for step in field.steps)
        is_span = len(value.dates) == 2 and not value.numbers and not value.words
        if was_open or ((value.date or is_span) and len(field.steps) == 1):
            return True
    return False

"""The paper's first filters: one value for each field and day.

Reverted edits are gone before this; additions and removals are marked for the predictors to ignore.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...records import DAY, FieldChange

ADDED, UPDATED, REMOVED = range(3)


class DailyChange(NamedTuple):
    """A field's value on a day on which it was `ADDED`, `UPDATED` or `REMOVED`."""

    box: int
    field: str
    template: str
    day: int
    kind: int
    value: str


def daily_changes(changes: Iterable[FieldChange]) -> Iterator[DailyChange]:
    """A page's changes, field by field and then by day. White space alone is no change."""
    fields: dict[tuple[int, str], dict[int, list[str]]] = defaultdict(dict)
    templates = {}
    for _, timestamp, box, template, field, _, new in changes:
        day = timestamp // DAY
        templates[box, day] = template
        if field:
            fields[box, field].setdefault(day, []).append(new)
    for (box, field), days in fields.items():
        before = ""
        for day, values in days.items():
            # The day's most frequent value; of several, the latest.
            value = values[0] if len(values) == 1 else Counter(reversed(values)).most_common(1)[0][0]
            packed = "".join(value.split())
            if packed != before:
                kind = ADDED if not before else UPDATED if packed else REMOVED
                yield DailyChange(box, field, templates[box, day], day, kind, value)
                before = packed

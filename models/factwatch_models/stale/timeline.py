"""An infobox's life: each field's values, and which updates were news."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from ..records import DAY, FieldChange, Swap
from ..wikitext.news import News, news
from ..wikitext.old_values import Value, read_value

UNDONE_WITHIN = 3 * DAY  # a value that is put back this soon was vandalism or a slip
_DRAFT = DAY // 2
_TIME = attrgetter("time")
_BULK = 6  # fields that one edit adds, removes or merely respells


class PageHistory(NamedTuple):
    """What stood of a page's history at some moment, oldest first."""

    id: int
    title: str
    changes: Sequence[FieldChange]
    swaps: Sequence[Swap] = ()
    prose_edits: Sequence[int] = ()  # their times
    text: str = ""  # the wikitext, if it is at hand: only a page's newest is stored


class Step(NamedTuple):
    """A field took on a new meaning. `before` is None for its first."""

    time: int
    revision: int
    value: Value
    before: Value | None
    news: News | None  # None for a first value, and for one that cannot be compared with the last
    stood: int  # how long the value before had stood
    bulk: bool  # part of a clean-up of the whole infobox

    @property
    def is_update(self) -> bool:
        """News, and not a clean-up or the mending of what was just written."""
        return self.news is not None and not self.bulk and self.stood >= _DRAFT


@dataclass(slots=True)
class Field:
    raw: str  # the current wikitext; "" if the field is empty now
    value: Value
    steps: list[Step]
    gaps: list[int]  # when it was emptied and filled again, in turn

    def at(self, time: int) -> Value | None:
        """What it said after the edits up to a time; None if it was empty."""
        index = bisect_right(self.steps, time, key=_TIME)
        if not index or bisect_right(self.gaps, time) % 2:
            return None
        # The last spelling of a meaning is the best one.
        return self.steps[index].before if index < len(self.steps) else self.value

    def moved(self, start: int, end: int) -> bool:
        """Whether it took on a new meaning, or was emptied, between two times."""
        return any(start <= step.time <= end for step in self.steps) or any(
            start <= time <= end for time in self.gaps[::2]
        )

    @property
    def updates(self) -> list[Step]:
        return [step for step in self.steps if step.is_update]


@dataclass(slots=True)
class Box:
    page: PageHistory
    key: int
    template: str
    fields: dict[str, Field]

    @property
    def family(self) -> str:
        return family(self.template)

    def filled(self) -> dict[str, Field]:
        return {name: field for name, field in self.fields.items() if field.raw}


def family(template: str) -> str:
    """Names that differ only in case nearly always redirect to one template."""
    return template.lower()


def _is_comparable(old: Value, new: Value) -> bool:
    return old.readable == new.readable and (old.readable or old[:5] == new[:5])


def _advance(field: Field, change: FieldChange, moved: News | None, bulk: bool) -> None:
    value, last = read_value(change.new), field.steps[-1]
    # A source on its own has no text: for it, any change is a step.
    new_source = not value.text and value.sources != field.value.sources
    if moved or new_source or not _is_comparable(field.value, value):
        soon = change.timestamp - last.time <= UNDONE_WITHIN
        if soon and last.before and value.readable == last.before.readable and not news(last.before, value):
            field.steps.pop()
        elif change.timestamp - last.time < _DRAFT and last.before:
            # One sitting is one step.
            net = news(last.before, value)
            field.steps[-1] = last._replace(
                time=change.timestamp, revision=change.revision, value=value, news=net
            )
        else:
            stood = change.timestamp - last.time
            field.steps.append(
                Step(change.timestamp, change.revision, value, field.value, moved, stood, bulk)
            )
    field.value = value


def boxes(page: PageHistory) -> list[Box]:
    """The page's infoboxes, also those that were removed."""
    edits: dict[tuple[int, int], list[FieldChange]] = defaultdict(list)
    for change in page.changes:
        edits[change.revision, change.box].append(change)
    found: dict[int, Box] = {}
    for (_, key), changes in edits.items():
        box = found.setdefault(key, Box(page, key, "", {}))
        box.template = changes[0].template
        _apply(box, changes)
    return list(found.values())


def _apply(box: Box, changes: Iterable[FieldChange]) -> None:
    judged = []
    tidied: Counter[bool] = Counter()
    for change in changes:
        field = box.fields.get(change.field)
        moved = news(field.value, read_value(change.new)) if field and change.new else None
        judged.append((change, field, moved))
        tidied[moved is None] += 1 if change.field else _BULK
    bulk = tidied[True] >= _BULK and tidied[True] > tidied[False]
    for change, field, moved in judged:
        if not change.field:
            continue
        if field is None:
            value = read_value(change.new)
            first = Step(change.timestamp, change.revision, value, None, None, 0, bulk)
            box.fields[change.field] = Field(change.new, value, [first], [])
            continue
        if change.new:
            _advance(field, change, moved, bulk)
        if not (change.new and field.raw):
            field.gaps.append(change.timestamp)
        field.raw = change.new

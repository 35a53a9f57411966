"""A field's life: its spellings, its meanings, and which updates were news.

Values are read only when they are asked for, since most fields of most pages never are.
"""

from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..records import DAY, YEAR, FieldChange
from ..wikitext.values import Comparison, Kind, News, Value, compare, news
from ..wikitext.values.plausibility import is_leap
from .tidying import Tidying

UNDONE_WITHIN = 3 * DAY  # a value that is put back this soon was vandalism or a slip
SITTING = DAY  # a value that stood for less was a draft or vandalism
_TIME, _TIMESTAMP = attrgetter("time"), attrgetter("timestamp")


class Spelling(NamedTuple):
    """A value as one revision wrote it."""

    value: Value
    revision: int
    time: int
    until: int | None  # when the next edit replaced it


class Step(NamedTuple):
    """A field took on a new meaning, in one edit or in one sitting of several."""

    new: Spelling
    old: Spelling | None  # the last spelling of the meaning before; None for the field's first
    drafts: tuple[Spelling, ...]  # what the sitting wrote on the way
    news: News | None  # None for a first value, and for one that cannot be compared with the last
    stood: int  # how long the meaning before had stood
    bulk: bool  # part of a clean-up of the whole infobox, or of a renumbering of its groups of fields

    @property
    def time(self) -> int:
        """When the new value was written."""
        return self.new.time

    @property
    def revision(self) -> int:
        """The revision that wrote the new value."""
        return self.new.revision

    @property
    def value(self) -> Value:
        """The value after the step."""
        return self.new.value

    @property
    def before(self) -> Value | None:
        """The value before the step; None for the field's first."""
        return self.old.value if self.old else None

    @property
    def is_update(self) -> bool:
        """News, and not a clean-up or the mending of what was just written."""
        return self.news is not None and not self.bulk and self.stood >= SITTING

    @property
    def is_leap(self) -> bool:
        """Whether its figure moved further than time explains, as a vandal's does."""
        return self.old is not None and is_leap(self.old.value, self.value, self.stood // YEAR)


def _means_otherwise(old: Value, new: Value) -> bool:
    """For an edit that is no news: whether the bot may not say that the value stayed."""
    if not new.text:  # a reference on its own
        return old.sources != new.sources
    if old.kind is new.kind is Kind.UNREAD:
        return old.text != new.text
    return compare(old, new) is not Comparison.SAME


class Timeline:
    """The past of one field of one infobox. `changes` are its edits, oldest first."""

    __slots__ = ("_steps", "_tidying", "_value", "changes", "raw")

    def __init__(self, tidying: Tidying, first: FieldChange) -> None:
        self.raw = first.new  # the current wikitext; "" if the field is empty now
        self.changes = [first]
        self._tidying = tidying
        self._value: Value | None = None
        self._steps: list[Step] | None = None

    @property
    def _written(self) -> FieldChange:
        return self.changes[-1] if self.raw else next(edit for edit in reversed(self.changes) if edit.new)

    @property
    def value(self) -> Value:
        """The current value, or the last one of a field that is empty now."""
        if self._value is None:
            self._value = self._tidying.reader.read(self._written.new)
        return self._value

    @property
    def spelling(self) -> Spelling:
        """`value`, with the edit that last wrote it."""
        written, until = self._written, None if self.raw else self.changes[-1].timestamp
        return Spelling(value=self.value, revision=written.revision, time=written.timestamp, until=until)

    @property
    def was_edited(self) -> bool:
        """Whether it has a past at all. This costs nothing, unlike `steps`."""
        return len(self.changes) > 1

    @property
    def gaps(self) -> list[int]:
        """When it was emptied and filled again, in turn."""
        runs = groupby(self.changes, key=lambda change: bool(change.new))
        return [next(run).timestamp for _, run in runs][bool(self.changes[0].new) :]

    @property
    def steps(self) -> list[Step]:
        """Its meanings, oldest first. The first may be older than it seems, if history was not all read."""
        if self._steps is None:
            self._steps = self._trace()
        return self._steps

    @property
    def updates(self) -> list[Step]:
        """The steps that brought news, oldest first."""
        return [step for step in self.steps if step.is_update] if self.was_edited else []

    def _trace(self) -> list[Step]:
        ends = [*(change.timestamp for change in self.changes[1:]), None]
        last, *later = (
            Spelling(self._tidying.reader.read(change.new), change.revision, change.timestamp, until)
            for change, until in zip(self.changes, ends, strict=True)
            if change.new
        )
        steps = [Step(new=last, old=None, drafts=(), news=None, stood=0, bulk=False)]
        for spelling in later:
            moved = news(last.value, spelling.value)
            if moved or _means_otherwise(last.value, spelling.value):
                self._advance(steps, last, spelling, moved)
            last = spelling
        return steps

    def _advance(self, steps: list[Step], old: Spelling, new: Spelling, moved: News | None) -> None:
        step = steps[-1]
        stood = new.time - step.time
        if stood <= UNDONE_WITHIN and step.before:
            net = news(step.before, new.value)
            if not net and not _means_otherwise(step.before, new.value):
                steps.pop()
                return
            if stood < SITTING:
                steps[-1] = step._replace(new=new, drafts=(*step.drafts, step.new), news=net)
                return
        bulk = self._tidying.is_bulk(new.revision, self.changes[0].field)
        steps.append(Step(new=new, old=old, drafts=(), news=moved, stood=stood, bulk=bulk))

    def was_filled(self, time: int) -> bool:
        """Whether it held a value after the edits up to a time."""
        index = bisect_right(self.changes, time, key=_TIMESTAMP)
        return bool(index and self.changes[index - 1].new)

    def at(self, time: int) -> Value | None:
        """What it said after the edits up to a time; None if it was empty."""
        if time >= self.changes[-1].timestamp:
            return self.value if self.raw else None
        if not self.was_filled(time):
            return None
        index = bisect_right(self.steps, time, key=_TIME)
        # The last spelling of a meaning is the best one.
        return self.steps[index].before if index < len(self.steps) else self.value

    def moved(self, start: int, end: int) -> bool:
        """Whether it took on a new meaning, or was emptied, between two times."""
        first = bisect_left(self.changes, start, key=_TIMESTAMP)
        within = self.changes[first : bisect_right(self.changes, end, key=_TIMESTAMP)]
        if not within:
            return False
        stepped = bisect_left(self.steps, start, key=_TIME) < bisect_right(self.steps, end, key=_TIME)
        return stepped or not all(change.new for change in within)

"""A field with a steady rhythm missed its turn, or a date that lay ahead has passed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ...records import DAY, YEAR, Rule
from ...wikitext.news import News
from ..timeline import Box, Field, Step
from .base import FOLLOW, MIN_PAGES, Clock, Evidence, Sample, day, year_of
from .ended import has_ended

NAME = "overdue"
THRESHOLD = 0.75
_RHYTHM, _EXPIRY = "rhythm", "expiry"
_MIN_GAPS = 3
_MEMORY = 12  # gaps
_STEADY = 0.25  # how far a gap may stray from the usual one
_LOST = 3  # after so many missed turns, the series has more likely ended


def _period(times: Sequence[int]) -> int | None:
    """The usual gap of steady updates; a year for those that come in one season."""
    gaps = [later - earlier for earlier, later in pairwise(times[-_MEMORY - 1 :])]
    if len(gaps) < _MIN_GAPS:
        return None
    usual = int(median(gaps[-_MIN_GAPS:]))
    if usual >= 6 * DAY and all(abs(gap - usual) <= _STEADY * usual for gap in gaps[-_MIN_GAPS:]):
        # A regular break, as between two seasons of a sport, is no missed turn.
        return usual if max(gaps) <= 2 * usual else None
    return None


def _turns(field: Field) -> list[list[Step]]:
    """The field's updates, each a turn of its own; and the last updates of its busy seasons."""
    updates = field.updates
    seasons = [step for step, after in pairwise(updates) if after.time - step.time > YEAR / 5]
    return [updates, seasons + updates[-1:]]


def _deadline(last: int, period: int) -> int:
    return last + period + max(period // 2, FOLLOW)


def _rhythm(field: Field) -> tuple[list[Step], int] | None:
    for turns in _turns(field):
        if period := _period([step.time for step in turns]):
            return turns, period
    return None


def _kept_turns(box: Box, name: str, field: Field, end: int) -> Iterator[bool]:
    """For each time that the field had a rhythm: whether its next update came in time."""
    every, seasonal = _turns(field)
    for turns in [every] if len(every) == len(seasonal) else [every, seasonal]:
        times = [step.time for step in turns]
        for count in range(_MIN_GAPS + 1, len(times) + 1):
            last = times[count - 1]
            period = _period(times[max(0, count - _MEMORY - 1) : count])
            if period and (deadline := _deadline(last, period)) <= end:
                moved = field.moved(last + 1, deadline)
                if moved or not has_ended(box, name, year_of(last)):
                    yield moved


def _expires(step: Step) -> int | None:
    """When the date passes, if it lay ahead when it was written."""
    date = step.value.date
    return date.end if date and date.start > step.time + DAY else None


def learn(sample: Sample) -> Iterator[Rule]:
    for name in sorted(sample.live):
        kept: list[bool] = []
        renewed = []
        for box, field in sample.fields[name]:
            kept += _kept_turns(box, name, field, sample.end)
            for step, after in zip(field.steps, [*field.steps[1:], None], strict=True):
                passed = _expires(step)
                # A date that was put off long before it came says nothing of what follows its passing.
                if (
                    passed
                    and passed + FOLLOW <= sample.end
                    and not (after and after.time < step.value.dates[-1].start - FOLLOW)
                ):
                    renewed.append(field.moved(step.time + 1, passed + YEAR))
        for form, outcomes in ((_RHYTHM, kept), (_EXPIRY, renewed)):
            if sum(outcomes) >= max(MIN_PAGES, len(outcomes) / 2):
                yield sample.rule(NAME, name, "", form, sum(outcomes), len(outcomes))


def _doubt(box: Box, name: str, last: int, period: int, end: int) -> str:
    recast = any(
        step.time >= last - FOLLOW and not step.bulk and (step.news is News.REPLACED or not step.before)
        for other, field in box.filled().items()
        if other != name and len(field.updates) < 2
        for step in field.steps[-1:]
        if step.value.readable
    )
    if recast or has_ended(box, name, year_of(last)):
        return "another field suggests that its subject has ended"
    if end > _deadline(last, period) + max((_LOST - 1) * period, YEAR // 2):
        return "it has been silent for so long that the series may have ended"
    return ""


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    filled = box.filled()
    for rule in rules:
        if not (field := filled.get(rule.field)):
            continue
        last = field.steps[-1]
        if rule.form == _EXPIRY:
            if (passed := _expires(last)) and passed + FOLLOW <= clock.end:
                yield Evidence(rule, "expired", {"written": day(last.time)}, passed, [last.revision])
        elif rhythm := _rhythm(field):
            turns, period = rhythm
            if _deadline(last.time, period) <= clock.end:
                facts = {"days": period // DAY, "last": day(last.time)}
                revisions = [step.revision for step in turns[-_MIN_GAPS:]]
                doubt = _doubt(box, rule.field, last.time, period, clock.end)
                yield Evidence(rule, "rhythm", facts, last.time + period, revisions, doubt=doubt)

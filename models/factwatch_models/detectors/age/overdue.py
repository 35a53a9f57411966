"""A field with a steady rhythm missed its turn, or a date that lay ahead has passed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ...document import Article, Box, Field
from ...document.fields import years_shown
from ...findings.evidence import FOLLOW, MIN_PAGES, Context, Detector, Evidence, Sample
from ...history.timeline import Step
from ...records import DAY, YEAR, FieldChange, Rule, Tier, day, year_of
from ...wikitext.values import Kind, News
from ..dating import ending

KIND = "overdue"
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


def _kept_turns(box: Box, field: Field, context: Context) -> Iterator[bool]:
    """For each time that the field had a rhythm: whether its next update came in time."""
    if len(field.changes) <= _MIN_GAPS + 1:
        return
    every, seasonal = _turns(field)
    for turns in [every] if len(every) == len(seasonal) else [every, seasonal]:
        times = [step.time for step in turns]
        for count in range(_MIN_GAPS + 1, len(times) + 1):
            last = times[count - 1]
            period = _period(times[max(0, count - _MEMORY - 1) : count])
            if period and (deadline := _deadline(last, period)) <= context.clock.end:
                moved = field.moved(last + 1, deadline)
                if moved or not ending(box, context):
                    yield moved


def _may_lie_ahead(change: FieldChange) -> bool:
    """A quick test, which spares most values from being read."""
    return max(years_shown(change.new), default=0) >= year_of(change.timestamp)


def _expires(step: Step) -> int | None:
    """When the date passes, if it lay ahead when it was written."""
    date = step.value.date
    return date.end if date and date.start > step.time + DAY else None


def _learn(sample: Sample) -> Iterator[Rule]:
    for name in sorted(sample.live):
        kept: list[bool] = []
        renewed = []
        for box, field in sample.fields[name]:
            kept += _kept_turns(box, field, sample.context)
            steps = field.steps if any(map(_may_lie_ahead, field.changes)) else []
            for step, after in zip(steps, [*steps[1:], None], strict=False):
                passed = _expires(step)
                # A date that was put off long before it came says nothing of what follows its passing.
                if (
                    passed
                    and passed + FOLLOW <= sample.end
                    and not (after and step.value.date and after.time < step.value.date.start - FOLLOW)
                ):
                    renewed.append(field.moved(step.time + 1, passed + YEAR))
        for form, outcomes in ((_RHYTHM, kept), (_EXPIRY, renewed)):
            if sum(outcomes) >= max(MIN_PAGES, len(outcomes) / 2):
                yield sample.rule(KIND, name, form=form, hits=sum(outcomes), trials=len(outcomes))


def _doubt(box: Box, name: str, last: int, period: int, context: Context) -> str:
    recast = any(
        step.time >= last - FOLLOW and not step.bulk and (step.news is News.REPLACED or not step.before)
        for other, field in box.filled.items()
        if other != name and len(field.updates) < 2
        for step in field.steps[-1:]
        if step.value.kind is not Kind.UNREAD
    )
    if recast or ending(box, context):
        return "its subject seems to have ended"
    if context.clock.end > _deadline(last, period) + max((_LOST - 1) * period, YEAR // 2):
        return "it has been silent for so long that the series may have ended"
    return ""


def _expired(box: Box, rule: Rule, context: Context) -> Iterator[Evidence]:
    last = box.filled[rule.field].steps[-1]
    if (passed := _expires(last)) and passed + FOLLOW <= context.clock.end:
        yield Evidence(
            part=box.fields[rule.field],
            rule=rule,
            message="expired",
            facts={"written": day(last.time)},
            since=passed,
            sources=[box.article.source(last.revision, last.time)],
            overdue=1 + (context.clock.end - passed) / YEAR,
            doubt="its subject seems to have ended" if ending(box, context) else "",
        )


def _missed_turn(box: Box, rule: Rule, context: Context) -> Iterator[Evidence]:
    field = box.filled[rule.field]
    if len(field.changes) <= _MIN_GAPS + 1 or not (rhythm := _rhythm(field)):
        return
    (turns, period), last = rhythm, field.written_at
    if _deadline(last, period) <= context.clock.end:
        yield Evidence(
            part=box.fields[rule.field],
            rule=rule,
            message="rhythm",
            facts={"days": period // DAY, "last": day(last)},
            since=last + period,
            sources=[box.article.source(step.revision, step.time) for step in turns[-_MIN_GAPS:]],
            overdue=(context.clock.end - last) / period,
            doubt=_doubt(box, rule.field, last, period, context),
        )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes:
        for rule in context.rules.of(KIND, box.family):
            if rule.field in box.filled:
                yield from (_expired if rule.form == _EXPIRY else _missed_turn)(box, rule, context)


DETECTOR = Detector(
    kind=KIND,
    description="A date has passed, or regular updates have stopped.",
    tier=Tier.DUE,
    order=90,
    threshold=0.75,
    learn=_learn,
    check=_check,
    messages={
        "expired": "This lay ahead when it was written on {written}, and has now passed.",
        "rhythm": "It was updated about every {days} days, but has not changed since {last}.",
    },
)

"""A field with a steady rhythm missed its turn, or a date that lay ahead has passed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import inf
from statistics import median

from ...document import Article, Box, Field
from ...document.fields import years_shown
from ...findings.evidence import FOLLOW, MIN_PAGES, Context, Detector, Evidence, Sample
from ...history.timeline import Step
from ...records import DAY, YEAR, Rule, Tier, day, year_of
from ...wikitext.values import Kind, News
from ..dating import ending

KIND = "overdue"
_RHYTHM, _EXPIRY = "rhythm", "expiry"
_ENDED = "its subject seems to have ended"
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
    updates = field.updates if len(field.changes) > _MIN_GAPS + 1 else []
    seasons = [step for step, after in pairwise(updates) if after.time - step.time > YEAR / 5]
    return [updates, seasons + updates[-1:]]


def _deadline(last: int, period: int) -> int:
    return last + period + max(period // 2, FOLLOW)


def _kept_turns(field: Field, context: Context) -> Iterator[bool]:
    """For each time that the field had a rhythm: whether its next update came in time."""
    every, seasonal = _turns(field)
    for turns in [every] if len(every) == len(seasonal) else [every, seasonal]:
        times = [step.time for step in turns]
        for count in range(_MIN_GAPS + 1, len(times) + 1):
            last = times[count - 1]
            period = _period(times[max(0, count - _MEMORY - 1) : count])
            if period and (deadline := _deadline(last, period)) <= context.clock.end:
                moved = field.moved(last + 1, deadline)
                if moved or not ending(field.box, context):
                    yield moved


def _expires(step: Step) -> int | None:
    """When the date passes, if it lay ahead when it was written."""
    date = step.value.date
    return date.end if date and date.start > step.time + DAY else None


def _renewals(field: Field, end: int) -> Iterator[bool]:
    """For each of the field's dates that lay ahead and has passed: whether editors replaced it."""
    # The years alone spare most values from being read.
    if any(year >= year_of(change.timestamp) for change in field.changes for year in years_shown(change.new)):
        for step, after in zip_longest(field.steps, field.steps[1:]):
            # A date that was put off long before it came says nothing of what follows its passing.
            was_put_off = after and step.value.date and after.time < step.value.date.start - FOLLOW
            if (passed := _expires(step)) and passed + FOLLOW <= end and not was_put_off:
                yield field.moved(step.time + 1, passed + YEAR)


def _learn(sample: Sample) -> Iterator[Rule]:
    for name in sorted(sample.live):
        kept = [outcome for field in sample.fields[name] for outcome in _kept_turns(field, sample.context)]
        renewed = [outcome for field in sample.fields[name] for outcome in _renewals(field, sample.end)]
        for form, outcomes in ((_RHYTHM, kept), (_EXPIRY, renewed)):
            if sum(outcomes) >= max(MIN_PAGES, len(outcomes) / 2):
                yield sample.rule(KIND, name, form=form, hits=sum(outcomes), trials=len(outcomes))


@lru_cache(maxsize=4)
def _recast_at(box: Box) -> float:
    """When a field that seldom changes was last added or replaced, as editors do when a subject ends."""
    steps = (field.steps[-1] for field in box.filled.values() if len(field.updates) < 2)
    recast = (step for step in steps if not step.bulk and (step.news is News.REPLACED or not step.before))
    return max((step.time for step in recast if step.value.kind is not Kind.UNREAD), default=-inf)


def _doubt(box: Box, last: int, period: int, context: Context) -> str:
    if _recast_at(box) >= last - FOLLOW or ending(box, context):
        return _ENDED
    if context.clock.end > _deadline(last, period) + max((_LOST - 1) * period, YEAR // 2):
        return "it has been silent for so long that the series may have ended"
    return ""


def _expired(field: Field, rule: Rule, context: Context) -> Iterator[Evidence]:
    last = field.steps[-1]
    if (passed := _expires(last)) and passed + FOLLOW <= context.clock.end:
        yield Evidence(
            part=field,
            rule=rule,
            message="expired",
            facts={"written": day(last.time)},
            since=passed,
            sources=[field.box.article.source(last.revision, last.time)],
            overdue=1 + (context.clock.end - passed) / YEAR,
            doubt=_ENDED if ending(field.box, context) else "",
        )


def _missed_turn(field: Field, rule: Rule, context: Context) -> Iterator[Evidence]:
    rhythms = ((turns, _period([step.time for step in turns])) for turns in _turns(field))
    turns, period = next(((turns, period) for turns, period in rhythms if period), ([], 0))
    if period and _deadline(last := field.written_at, period) <= context.clock.end:
        yield Evidence(
            part=field,
            rule=rule,
            message="rhythm",
            facts={"days": period // DAY, "last": day(last)},
            since=last + period,
            sources=[field.box.article.source(step.revision, step.time) for step in turns[-_MIN_GAPS:]],
            overdue=(context.clock.end - last) / period,
            doubt=_doubt(field.box, last, period, context),
        )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for field, rule in context.fields_with_rules(article.boxes, KIND):
        yield from (_expired if rule.form == _EXPIRY else _missed_turn)(field, rule, context)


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

"""A figure and its date or source drifted apart: the population moved and not its year, or the reverse."""

import re
from collections.abc import Iterator, Sequence

from ...document import Article, Box, Field
from ...document.mentions import states
from ...findings.evidence import (
    FOLLOW,
    MIN_PAGES,
    Context,
    Detector,
    Evidence,
    Measured,
    Sample,
    edited_boxes,
)
from ...history.timeline import Step
from ...records import DAY, YEAR, Rule, Tier
from ...wikitext.values import Date, News, Quantity, Value
from ...wikitext.values.plausibility import BRISK, is_plausible
from ..age import cohorts, dated_fields
from ..consistency import relation
from . import partners
from .partners import AS_OF

_CORRECTED = "the edit looks like a correction of the figure for the same date"
_INLINE = "inline date"
_HABIT = 2  # earlier updates
_MANY = 100  # a smaller count can leap by chance


def _has_inline_date(step: Step) -> bool:
    """Whether a figure such as "1,200 (2020)" was updated."""
    return bool(step.before and step.before.as_of and step.value.as_of) and step.news in (
        News.ROSE,
        News.FELL,
    )


def _learn(sample: Sample) -> Iterator[Rule]:
    yield from partners.learn(sample, AS_OF)
    for name in sorted(sample.live):
        redated = [
            step.before is not None and step.before.as_of != step.value.as_of
            for _, field in sample.fields[name]
            for step in field.updates
            if _has_inline_date(step)
        ]
        if sum(redated) >= max(MIN_PAGES, partners.MIN_SHARE * len(redated)):
            yield sample.rule(AS_OF, name, trigger=name, form=_INLINE, hits=sum(redated), trials=len(redated))


def _date(value: Value) -> Date | None:
    return value.date or value.as_of


def _text_gives(article: Article, figure: Quantity, year: int) -> bool:
    """Whether a sentence of the article gives this very figure, and this year as its latest."""
    dated = (sentence for sentence in article.sentences(re.compile(str(year))) if sentence.dates)
    texts = (sentence.text for sentence in dated if max(found.date for found in sentence.dates).year == year)
    return any(states(article.reader, text, Value.of_quantity(figure._replace(unit=""))) for text in texts)


def _looks_corrected(box: Box, step: Step, dated: Step) -> bool:
    """Whether a new figure is more likely a better one for the same date. `dated` wrote that date."""
    assert step.before
    date, old, new = _date(dated.value), step.before.quantity, step.value.quantity
    if not (date and old and new):
        return False
    swaps = [swap for swap in box.article.history.swaps if swap.revision == step.revision]
    if any(swap.old == str(date.year) and swap.new > swap.old for swap in swaps):
        return False  # the text moved on to a later year
    figure = Value.of_quantity(new._replace(unit=""))
    in_text = any(
        str(date.year) in swap.new_sentence and states(box.article.reader, swap.new, figure) for swap in swaps
    )
    # The next date of a yearly series must at least have come, and the editor who wrote this one be done.
    yearly = not date.month or dated.stood > YEAR / 2 or date.start > dated.time
    too_soon = yearly and (step.time < max(dated.time + FOLLOW, date.end) or date.start > dated.time + DAY)
    transposed = sorted(f"{old.amount:.0f}") == sorted(f"{new.amount:.0f}") and old.amount >= 10_000
    # Money swings. A count that leaps was more likely taken anew, as of a city for its region.
    is_count = not old.is_money and min(abs(old.amount), abs(new.amount)) >= _MANY
    redefined = is_count and not is_plausible(old, new, BRISK)
    return in_text or too_soon or transposed or redefined


def _is_latest_date(box: Box, name: str, context: Context) -> bool:
    """Whether a figure's date is the usual one among comparable pages, with next to none newer: a census."""
    if not (old := dated_fields.figure(box, name, context)) or old.age <= dated_fields.MIN_AGE:
        return False
    peers = cohorts.cohort(old, context)
    return not peers or peers.since(old.date.year + 1) < peers.years.get(old.date.year, 0) / 10


def _was_let_stand(dated: Field, step: Step, context: Context) -> bool:
    """Slips get mended and corrections stay. So after a year, only a page that renews its date by habit
    still speaks for a slip.
    """
    return context.clock.end - step.time > YEAR and len(dated.updates) < _HABIT


def _doubt(box: Box, rule: Rule, step: Step, context: Context, *, date_moved: bool) -> str:
    field, trigger = box.fields[rule.field], box.fields[rule.trigger]
    figure, dated = (field.value, trigger.value) if date_moved else (trigger.value, field.value)
    if figure.quantity and dated.date and _text_gives(box.article, figure.quantity, dated.date.year):
        return "the article's text gives this figure for this year"
    if partners.catches_up(box, rule, step):
        return partners.CATCHING_UP
    if date_moved:
        # A date that was already mostly past when the figure was written may be the right one at last.
        mended = (date := _date(step.value)) and (date.start + date.end) / 2 < field.written_at
        return (
            "the figure is younger than its new date, so the date may have been corrected" if mended else ""
        )
    if _is_latest_date(box, rule.trigger, context):
        return "no newer date is known for such pages, so the figure was probably corrected"
    if _was_let_stand(field, step, context):
        return "editors have let it stand for over a year, so the figure was probably corrected"
    refined = field.value.dates != field.steps[-1].value.dates and field.spelling.revision == step.revision
    return _CORRECTED if refined or _looks_corrected(box, step, field.steps[-1]) else ""


def _drift(box: Box, rule: Rule, steps: Sequence[Step], context: Context) -> Evidence:
    date_moved = steps[-1].news in (News.LATER, News.EARLIER)
    message = "value-behind" if date_moved else "date-behind"
    if not box.fields[rule.field].value.text:
        message = "source-behind"
    return partners.evidence(
        box, rule, steps, message, _doubt(box, rule, steps[-1], context, date_moved=date_moved)
    )


def _kept_inline_date(box: Box, rule: Rule) -> Iterator[Evidence]:
    field = box.filled.get(rule.field)
    if not field or not field.was_edited:
        return
    step = field.steps[-1]
    if step.is_update and step.old and _has_inline_date(step) and step.old.value.as_of == field.value.as_of:
        yield Evidence(
            part=box.fields[rule.field],
            rule=rule,
            message="inline-date",
            quotes={"old": box.article.quote(step.old), "new": box.article.quote(step.new)},
            since=step.time,
            sources=box.article.edits(step),
            doubt=_CORRECTED if _looks_corrected(box, step, field.steps[-2]) else "",
        )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box, rules in edited_boxes(article, AS_OF, context):
        for rule, steps in partners.missed(box, rules):
            if not relation.explains(box, rule, context):
                yield _drift(box, rule, steps, context)
        for rule in rules:
            if rule.form == _INLINE:
                yield from _kept_inline_date(box, rule)


_WENT = "“{trigger}” went from {old} to {new} on {date}, but this"

DETECTOR = Detector(
    kind=AS_OF,
    description="A figure and its date or source have parted ways.",
    measured=Measured(true=2757, judged=2768, by_replay=True),
    tier=Tier.DUE,
    group=partners.GROUP,
    order=45,
    threshold=0.82,
    learn=_learn,
    check=_check,
    messages={
        "date-behind": _WENT + " date stayed. Which date is the new figure for?",
        "value-behind": _WENT + " figure stayed.",
        "source-behind": _WENT + " source stayed.",
        "inline-date": "It went from {old} to {new} on {date}, but kept its date. Which date is it for?",
    },
)

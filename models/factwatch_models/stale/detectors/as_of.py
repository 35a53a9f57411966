"""A figure and its date or source drifted apart: the population moved and not its year, or the reverse."""

from collections.abc import Iterator, Sequence

from ...records import DAY, YEAR, Rule
from ...wikitext import sentences
from ...wikitext.infoboxes import InfoboxReader
from ...wikitext.news import News
from ...wikitext.old_values import read_value
from ..timeline import Box, Step
from . import partners
from .base import FOLLOW, MIN_PAGES, Clock, Evidence, Sample, year_of

NAME = "as-of"
THRESHOLD = 0.82
_CORRECTED = "the edit looks like a correction of the figure for the same date"
_CENSUS_YEARS = 3  # a date that was this old when it was written has no yearly successor
_DRAFT = 45 * DAY
# A large figure that moves by more was more often measured in another way: the city, not its region.
_MAX_FALL, _MAX_RISE = 0.95, 1.2
_INLINE = "inline date"
_PAIRS = {("figure", "date"), ("date", "figure"), ("figure", "source"), ("date", "source")}


def is_dated(trigger_role: str, field_role: str) -> bool:
    return (trigger_role, field_role) in _PAIRS


def _has_inline_date(step: Step) -> bool:
    """Whether a figure such as "1,200 (2020)" was updated."""
    both = step.before and all(value.numbers and value.dates for value in (step.before, step.value))
    return bool(both) and step.is_update and step.news in (News.ROSE, News.FELL)


def learn(sample: Sample) -> Iterator[Rule]:
    yield from partners.learn(sample, NAME, is_dated)
    for name in sorted(sample.live):
        redated = [
            step.before is not None and step.before.dates != step.value.dates
            for _, field in sample.fields[name]
            for step in field.steps
            if _has_inline_date(step)
        ]
        if sum(redated) >= max(MIN_PAGES, partners.MIN_SHARE * len(redated)):
            yield sample.rule(NAME, name, name, _INLINE, sum(redated), len(redated))


def _looks_corrected(box: Box, step: Step, dated: Step) -> bool:
    """Whether a new figure is more likely a better one for the same date. `dated` wrote that date."""
    assert step.before
    if not dated.value.dates or not (old := step.before.quantity) or not (new := step.value.quantity):
        return False
    date = dated.value.dates[-1]
    swaps = [swap for swap in box.page.swaps if swap.revision == step.revision]
    if any(swap.old == str(date.year) and swap.new > swap.old for swap in swaps):
        return False  # the text moved on to a later year
    in_text = any(
        read_value(swap.new).quantity == new and str(date.year) in swap.new_sentence for swap in swaps
    )
    census = year_of(dated.time) - date.year >= _CENSUS_YEARS
    yearly = not date.month or dated.stood > YEAR / 2 or date.start > dated.time
    too_soon = yearly and (step.time < max(dated.time + _DRAFT, date.end) or date.start > dated.time + DAY)
    redefined = old.value >= 1000 and not _MAX_FALL < new.value / old.value < _MAX_RISE
    mistyped = old.value >= 10_000 and sorted(str(old.value)) == sorted(str(new.value))
    return in_text or census or too_soon or redefined or mistyped


def _text_agrees(box: Box, rule: Rule) -> bool:
    """Whether a sentence of the article gives this very figure for this very year."""
    pair = box.fields[rule.field].value, box.fields[rule.trigger].value
    figure, dated = reversed(pair) if rule.form not in (News.LATER, News.EARLIER) else pair
    if not figure.quantity or not dated.date:
        return False
    lines = filter(sentences.is_prose, InfoboxReader().read(box.page.text).body.splitlines())
    said = (read_value(sentence) for line in lines for sentence, _ in sentences.split(line))
    return any(
        {date.year for date in one.dates} == {dated.date.year}
        and any(map(figure.quantity.equals, one.numbers))
        for one in said
    )


def _drift(box: Box, rule: Rule, step: Step) -> tuple[str, str]:
    """The message, and any doubt."""
    field, trigger = box.fields[rule.field], box.fields[rule.trigger]
    before = trigger.steps[trigger.steps.index(step) - 1]
    if _text_agrees(box, rule):
        doubt = "the article's text gives this figure for this year"
    elif field.steps[-1].time > before.time + FOLLOW:
        doubt = "the other field was only catching up with this one"
    elif rule.form in (News.LATER, News.EARLIER):
        # A date that was already mostly past when the figure was written may be the right one at last.
        mended = any((date.start + date.end) / 2 < field.steps[-1].time for date in step.value.dates[-1:])
        doubt = (
            "the figure is younger than its new date, so the date may have been corrected" if mended else ""
        )
    else:
        edited = ((change.revision, change.box, change.field) for change in box.page.changes)
        refined = (
            field.value.dates != field.steps[-1].value.dates
            and (step.revision, box.key, rule.field) in edited
        )
        doubt = _CORRECTED if refined or _looks_corrected(box, step, field.steps[-1]) else ""
    if not field.value.text:
        return "source-behind", doubt
    return "value-behind" if rule.form in (News.LATER, News.EARLIER) else "date-behind", doubt


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    for rule, steps, facts in partners.missed(box, [rule for rule in rules if rule.form != _INLINE]):
        message, doubt = _drift(box, rule, steps[0])
        revisions = [step.revision for step in steps]
        yield Evidence(rule, message, facts, steps[0].time, revisions, "", [rule.trigger], doubt)
    for rule in rules:
        if rule.form == _INLINE and (field := box.filled().get(rule.field)):
            step = field.steps[-1]
            if _has_inline_date(step) and step.before and step.before.dates == field.value.dates:
                facts = {"old": step.before, "new": field.value}
                doubt = _CORRECTED if _looks_corrected(box, step, field.steps[-2]) else ""
                yield Evidence(rule, "inline-date", facts, step.time, [step.revision], doubt=doubt)

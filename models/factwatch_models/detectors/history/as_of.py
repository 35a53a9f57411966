"""A figure and its date or source drifted apart: the population moved and not its year, or the reverse."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from operator import itemgetter

from ...document import Article, Field
from ...findings.evidence import FOLLOW, LEAPT, MIN_PAGES, Context, Detector, Evidence, Measured, Sample
from ...history.timeline import Step
from ...records import DAY, YEAR, Rule, Tier
from ...wikitext.values import Date, News, Quantity, Value, same_amount
from ...wikitext.values.plausibility import BRISK, MANY, is_plausible
from ..age import cohorts, dated_fields
from . import partners
from .partners import AS_OF, Missed

_CORRECTED = "the edit looks like a correction of the figure for the same date"
_DATE_CORRECTED = "the figure is younger than its new date, so the date may have been corrected"
_INLINE = "inline date"
_HABIT = 2  # earlier updates


def _has_inline_date(step: Step) -> bool:
    """Whether a figure such as "1,200 (2020)" was updated."""
    is_dated = step.before and step.before.as_of and step.value.as_of
    return bool(is_dated) and step.news in (News.ROSE, News.FELL)


def _learn(sample: Sample) -> Iterator[Rule]:
    yield from partners.learn(sample, AS_OF)
    for name in sorted(sample.live):
        redated = [
            step.before is not None and step.before.as_of != step.value.as_of
            for field in sample.fields[name]
            for step in field.updates
            if _has_inline_date(step)
        ]
        if sum(redated) >= max(MIN_PAGES, partners.MIN_SHARE * len(redated)):
            yield sample.rule(AS_OF, name, trigger=name, form=_INLINE, hits=sum(redated), trials=len(redated))


def _date(value: Value) -> Date | None:
    return value.date or value.as_of


class _Figures:
    """The figures of some texts, in sorted groups of one precision: of each, only the nearest can agree."""

    def __init__(self, article: Article, texts: Iterable[str]) -> None:
        self._groups: dict[object, list[tuple[float, Quantity]]] = defaultdict(list)
        for *_, figure in (found for text in texts for found in article.reader.figures_in(text, words=True)):
            for rank, amount in enumerate(figure.readings):
                group = self._groups[figure if figure.approximate else figure.precision, rank]
                insort(group, (amount, figure), key=itemgetter(0))

    def __contains__(self, figure: Quantity) -> bool:
        for group, amount in product(self._groups.values(), figure.readings):
            place = bisect_left(group, amount, key=itemgetter(0))
            nearest = group[max(place - 1, 0) : place + 1]
            if any(same_amount(figure._replace(unit=""), stated) for _, stated in nearest):
                return True
        return False


@lru_cache(maxsize=16)
def _in_text(article: Article, year: int) -> _Figures:
    """The figures of the article's sentences that have this year as their latest."""
    dated = (sentence for sentence in article.sentences(re.compile(str(year))) if sentence.dates)
    texts = (sentence.text for sentence in dated if max(found.date for found in sentence.dates).year == year)
    return _Figures(article, texts)


@lru_cache(maxsize=16)
def _written_for(article: Article, revision: int, year: str) -> _Figures | None:
    """The figures that an edit wrote into sentences with a year; None if it moved on to a later year."""
    swaps = [swap for swap in article.history.swaps if swap.revision == revision]
    if any(swap.old == year and swap.new > year for swap in swaps):
        return None
    return _Figures(article, (swap.new for swap in swaps if year in swap.new_sentence))


def _looks_corrected(article: Article, step: Step, dated: Step) -> bool:
    """Whether a new figure is more likely a better one for the same date. `dated` wrote that date."""
    assert step.before
    date, old, new = _date(dated.value), step.before.quantity, step.value.quantity
    if not (date and old and new and (written := _written_for(article, step.revision, str(date.year)))):
        return False
    # The next date of a yearly series must at least have come, and the editor who wrote this one be done.
    yearly = not date.month or dated.stood > YEAR / 2 or date.start > dated.time
    too_soon = yearly and (step.time < max(dated.time + FOLLOW, date.end) or date.start > dated.time + DAY)
    transposed = sorted(f"{old.amount:.0f}") == sorted(f"{new.amount:.0f}") and old.amount >= 10_000
    # Money swings. A count that leaps was more likely taken anew, as of a city for its region.
    is_count = not old.is_money and min(abs(old.amount), abs(new.amount)) >= MANY
    redefined = is_count and not is_plausible(old, new, BRISK)
    return new in written or too_soon or transposed or redefined


def _is_latest_date(field: Field, context: Context) -> bool:
    """Whether a figure's date is the usual one among comparable pages, with next to none newer: a census."""
    if not (old := dated_fields.figure(field, context)) or old.age <= dated_fields.MIN_AGE:
        return False
    peers = cohorts.cohort(old, context)
    return not peers or peers.since(old.date.year + 1) < peers.years.get(old.date.year, 0) / 10


def _doubt(missed: Missed, context: Context, *, date_moved: bool) -> str:
    field, trigger, step, article = missed.field, missed.trigger, missed.steps[-1], missed.field.box.article
    figure, dated = (field.value, trigger.value) if date_moved else (trigger.value, field.value)
    if figure.quantity and dated.date and figure.quantity in _in_text(article, dated.date.year):
        return "the article's text gives this figure for this year"
    if missed.is_catching_up:
        return partners.CATCHING_UP
    if date_moved:
        # A date that was already mostly past when the figure was written may be the right one at last.
        mended = (date := _date(step.value)) and (date.start + date.end) / 2 < field.written_at
        return _DATE_CORRECTED if mended else ""
    if _is_latest_date(trigger, context):
        return "no newer date is known for such pages, so the figure was probably corrected"
    # Slips get mended and corrections stay. Only a page that renews its date by habit speaks for a slip.
    if context.clock.end - step.time > YEAR and len(field.updates) < _HABIT:
        return "editors have let it stand for over a year, so the figure was probably corrected"
    refined = field.value.dates != field.steps[-1].value.dates and field.spelling.revision == step.revision
    return _CORRECTED if refined or _looks_corrected(article, step, field.steps[-1]) else ""


def _kept_inline_date(field: Field, rule: Rule) -> Iterator[Evidence]:
    article, step = field.box.article, field.steps[-1]
    if step.is_update and step.old and _has_inline_date(step) and step.old.value.as_of == field.value.as_of:
        yield Evidence(
            part=field,
            rule=rule,
            message="inline-date",
            quotes={"old": article.quote(step.old), "new": article.quote(step.new)},
            since=step.time,
            sources=article.edits(step),
            doubt=_CORRECTED if _looks_corrected(article, step, field.steps[-2]) else LEAPT * step.is_leap,
            asks_for_date=True,
        )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for missed in partners.missed(article, AS_OF, context):
        date_moved = missed.steps[-1].news in (News.LATER, News.EARLIER)
        message = "value-behind" if date_moved else "date-behind"
        doubt = _doubt(missed, context, date_moved=date_moved)
        yield missed.evidence(message if missed.field.value.text else "source-behind", doubt)
    for field, rule in context.fields_with_rules((box for box in article.boxes if box.was_edited), AS_OF):
        if rule.form == _INLINE and field.was_edited:
            yield from _kept_inline_date(field, rule)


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

"""Comparable pages moved to a newer year, or replaced the same value, and this one did not."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from ...records import YEAR, Rule
from ...wikitext.news import News
from ...wikitext.old_values import Value
from ..timeline import Box, Field, Step
from .base import Clock, Evidence, Sample, year_of
from .ended import has_ended

NAME = "laggard"
THRESHOLD = 0.7
MIN_MOVERS = 5
_MIN_SHARE = 0.5
_FRONT = 3  # years; the cohort's newer figures must lie this close together
_HISTORIC = 25  # years; a date that was this old when it was written is history
_LATELY = 2 * YEAR
_MIN_GAIN = 0.05
_SINCE, _REPLACED = "year ", "replaced by "

Member = tuple[Box, Field]


def _year(value: Value) -> int | None:
    """Of a date, or of a figure with its date."""
    if value.date:
        return value.date.year
    return value.dates[0].year if value.quantity and value.numbers and len(value.dates) == 1 else None


def _group(box: Box, name: str) -> str:
    """The infobox's answer in a field that sorts pages into cohorts, such as the country."""
    field = box.fields.get(name)
    if not field or not field.raw or not field.value.readable or field.value.numbers or field.value.dates:
        return ""
    return " ".join(field.value.text.split())


def _cohorts(members: list[Member], name: str) -> dict[str, list[Member]]:
    cohorts = defaultdict(list)
    for box, field in members:
        if group := _group(box, name):
            cohorts[f"{name} = {group}"].append((box, field))
    return cohorts


def _agreement(cohort: list[Member]) -> float:
    """How many pages have the year of another page of their cohort, drawn at random."""
    years = Counter(_year(field.value) for _, field in cohort)
    return sum(count * (count - 1) for count in years.values()) / (len(cohort) + 2)


def _comparable(members: list[Member]) -> dict[str, list[Member]]:
    """The cohorts of the one field that best explains the years: each country has its own census."""
    names = Counter(name for box, _ in members for name in box.fields)
    options = [_cohorts(members, name) for name in sorted(names) if names[name] >= len(members) / 2]
    best = max(options, key=lambda cohorts: sum(map(_agreement, cohorts.values())), default={})
    gain = sum(map(_agreement, best.values())) - _agreement(members)
    return best if gain > _MIN_GAIN * len(members) else {"": members}


def _year_moves(field: Field) -> list[int]:
    years = [
        (_year(step.before), _year(step.value)) for step in field.steps if step.before and step.is_update
    ]
    return [new - old for old, new in years if old and new and old != new]


def _year_rules(sample: Sample, name: str) -> Iterator[Rule]:
    members = [(box, field) for box, field in sample.fields[name] if field.raw and _year(field.value)]
    moves = [move for _, field in members for move in _year_moves(field)]
    if sum(move > 0 for move in moves) < max(MIN_MOVERS, 0.8 * len(moves)):
        return
    for label, cohort in _comparable(members).items():
        years = [(_year(field.value) or 0, bool(_year_moves(field))) for _, field in cohort]
        for front in sorted({year for year, _ in years})[1:]:
            ahead = [year for year, _ in years if year >= front]
            movers = sum(moved for year, moved in years if year >= front)
            close = median(ahead) - front <= _FRONT and front <= year_of(sample.end) + 1
            if close and movers >= max(MIN_MOVERS, len(ahead) / 5) and len(ahead) >= _MIN_SHARE * len(years):
                yield sample.rule(NAME, name, label, f"{_SINCE}{front}", len(ahead), len(years))


def _label(value: Value) -> str:
    return " ".join(value.text.split())


def _is_replacement(step: Step) -> bool:
    """Counts and years move on for each page's own reasons."""
    named = step.before is not None and bool(step.before.words and step.value.words)
    return named and step.is_update and step.news is News.REPLACED


def _replacement_rules(sample: Sample, name: str) -> Iterator[Rule]:
    fates: dict[str, Counter[str]] = defaultdict(Counter)
    adopted: Counter[str] = Counter()
    steps = [step for _, field in sample.fields[name] for step in field.steps if _is_replacement(step)]
    for step in sorted(steps, key=lambda step: step.time):
        assert step.before
        old, new = _label(step.before), _label(step.value)
        fates[old][new] += 1
        adopted[new] += new in fates
    remaining = Counter(_label(field.value) for _, field in sample.fields[name] if field.raw)
    for old, counts in fates.items():
        [(new, hits)], trials = counts.most_common(1), counts.total() + remaining[old]
        # A value that pages still move to, such as "injured", is a state and not a thing of the past.
        if hits >= max(MIN_MOVERS, _MIN_SHARE * trials, 10 * adopted[old]):
            yield sample.rule(NAME, name, old, _REPLACED + new, hits, trials)


def learn(sample: Sample) -> Iterator[Rule]:
    for name in sorted(sample.live):
        yield from _year_rules(sample, name)
        yield from _replacement_rules(sample, name)


def _doubt(box: Box, name: str, clock: Clock) -> str:
    field = box.fields[name]
    year, written = _year(field.value) or 0, field.steps[-1].time
    if year < year_of(written) - _HISTORIC or has_ended(box, name, year):
        return "the infobox's dates suggest that its subject has ended"
    if year <= year_of(written) - _FRONT and written > clock.end - _LATELY:
        return "an editor lately chose this old date, so there may be no newer figure"
    return ""


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    filled = box.filled()
    behind: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        if not (field := filled.get(rule.field)):
            continue
        last = field.steps[-1]
        if rule.form.startswith(_REPLACED):
            if _label(field.value) == rule.trigger:
                yield Evidence(
                    rule, "replaced", {}, last.time, [last.revision], rule.form.removeprefix(_REPLACED)
                )
            continue
        group, _, member = rule.trigger.partition(" = ")
        if _group(box, group) == member and (_year(field.value) or 9999) < int(
            rule.form.removeprefix(_SINCE)
        ):
            behind[rule.field].append(rule)
    for name, fronts in behind.items():
        # The newest year that enough of the cohort has reached, or else the one that most have.
        rule = max(fronts, key=lambda rule: (min(rule.support, THRESHOLD), rule.form))
        group, _, member = rule.trigger.partition(" = ")
        last = filled[name].steps[-1]
        yield Evidence(
            rule,
            "older-year-cohort" if group else "older-year",
            {"year": rule.form.removeprefix(_SINCE), "group": group, "member": member},
            last.time,
            [last.revision],
            premises=[group] if group else [],
            doubt=_doubt(box, name, clock),
        )

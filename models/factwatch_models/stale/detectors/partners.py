"""Fields that follow each other's news: the counting behind the `co-change` and `as-of` kinds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...records import Rule
from ...wikitext.news import News, news
from ..timeline import Box, Field, Step
from .base import FOLLOW, LEAD, MIN_PAGES, Sample

MIN_SHARE = 0.6  # the paper's minimum confidence; weaker pairs are not even kept
MOVED = "moved"  # up or down
_EITHER_WAY = 0.8
_TALLY = 0.85
_CLOSER = 0.05
_MAX_FIELDS = 200


def roles(sample: Sample) -> dict[str, str]:
    """For each live field, what its updates mostly hold: "date", "figure", "source" or "text"."""
    found = {}
    for name in sample.live:
        steps = [step for _, field in sample.fields[name] for step in field.steps if step.before]
        dates = sum(step.news is News.LATER and step.value.date is not None for step in steps)
        figures = sum(step.value.quantity is not None for step in steps)
        sources = sum(not step.value.text for step in steps)
        votes = {"date": dates / 0.7, "figure": figures / 0.7, "source": sources / 0.5}
        found[name] = next((role for role, count in votes.items() if count >= len(steps)), "text")
    return found


class _Case(NamedTuple):
    """One update of a field, and what its infobox's other live fields did around it."""

    page: int
    step: Step
    filled: frozenset[str]
    moved: frozenset[str]


def _cases(sample: Sample) -> dict[str, list[_Case]]:
    cases = defaultdict(list)
    sets: dict[frozenset[str], frozenset[str]] = {}  # most cases can share theirs
    for box in sample.boxes:
        live = [(name, field) for name, field in box.fields.items() if name in sample.live][:_MAX_FIELDS]
        around = {}
        for trigger, source in live:
            for step in source.updates:
                if step.time + FOLLOW > sample.end:
                    continue
                if step.time not in around:
                    filled = {name: field for name, field in live if field.at(step.time - 1)}
                    window = step.time - LEAD, step.time + FOLLOW
                    moved = frozenset(name for name, field in filled.items() if field.moved(*window))
                    around[step.time] = [sets.setdefault(one, one) for one in (frozenset(filled), moved)]
                cases[trigger].append(_Case(box.page.id, step, *around[step.time]))
    return cases


def _counts_up(cases: list[_Case]) -> bool:
    """Whether the field is a tally, such as goals or wins: whole numbers that nearly always rise."""
    whole = [case.step for case in cases if (number := case.step.value.quantity) and number.steps == (1,)]
    return sum(step.news is News.ROSE for step in whole) >= _TALLY * len(cases) > 0


def _shares(cases: Mapping[str, list[_Case]]) -> dict[tuple[str, str], float]:
    """For a trigger and a field that ever followed it: how often it did."""
    shares = {}
    for trigger, found in cases.items():
        filled = Counter(name for case in found for name in case.filled)
        for name, hits in Counter(name for case in found for name in case.moved).items():
            if name != trigger:
                shares[trigger, name] = hits / filled[name]
    return shares


def _rules(sample: Sample, kind: str, trigger: str, name: str, cases: list[_Case]) -> Iterator[Rule]:
    if len({case.page for case in cases if name in case.moved}) < MIN_PAGES:
        return
    outcomes = defaultdict(list)
    for case in cases:
        outcomes[str(case.step.news)].append(name in case.moved)
    if all(sum(outcomes[way]) >= _EITHER_WAY * len(outcomes[way]) > 0 for way in (News.ROSE, News.FELL)):
        outcomes[MOVED] = outcomes.pop(News.ROSE) + outcomes.pop(News.FELL)
    for form, followed in outcomes.items():
        if sum(followed) >= max(MIN_PAGES, MIN_SHARE * len(followed)):
            yield sample.rule(kind, name, trigger, str(form), sum(followed), len(followed))


def learn(sample: Sample, kind: str, wanted: Callable[[str, str], bool]) -> Iterator[Rule]:
    """How often a field followed another's news of each direction, for the pairs of roles wanted.

    Editors who update a population and its year often check the area too, but a new area does not
    date the population. So where a field has a closer twin, a trigger gets credit only for the
    cases in which that twin stayed still. Two tallies, such as goals and matches, need no such proof.
    """
    role, cases = roles(sample), _cases(sample)
    shares = _shares(cases)
    mutual: dict[str, dict[str, float]] = defaultdict(dict)
    for (trigger, name), share in shares.items():
        mutual[name][trigger] = min(share, shares.get((name, trigger), 0))
    tallies = {name for name, found in cases.items() if _counts_up(found)}
    for (trigger, name), share in sorted(shares.items()):
        if share < MIN_SHARE / 2 or not wanted(role[trigger], role[name]):
            continue
        twin, closeness = max(sorted(mutual[name].items()), key=lambda item: item[1])
        explained = closeness >= max(0.5, mutual[name][trigger] + _CLOSER)
        if trigger in tallies and (name in tallies or (role[name] == "date" and twin in tallies)):
            explained = False
        own = [
            case for case in cases[trigger] if name in case.filled and not (explained and twin in case.moved)
        ]
        yield from _rules(sample, kind, trigger, name, own)


def _fits(step: Step, form: str) -> bool:
    """The rules of one page know no direction."""
    return (
        step.news == form
        or form.startswith("page ")
        or (form == MOVED and step.news in (News.ROSE, News.FELL))
    )


def unanswered(trigger: Field, field: Field, fits: Callable[[Step], bool]) -> list[Step]:
    """The trigger's updates since the field last changed, unless the trigger has gone back since."""
    since = max(field.steps[-1].time, *field.gaps[-1:], 0) + LEAD
    steps = [step for step in trigger.steps if step.time > since and step.is_update and fits(step)]
    if steps and steps[0].before and news(steps[0].before, trigger.value):
        return steps
    return []


def missed(box: Box, rules: Sequence[Rule]) -> Iterator[tuple[Rule, list[Step], dict[str, object]]]:
    """The rules that the infobox breaks, each with the updates left unanswered and the facts to tell."""
    filled = box.filled()
    for rule in rules:
        if rule.trigger in filled and rule.field in filled:
            trigger = filled[rule.trigger]
            if steps := unanswered(trigger, filled[rule.field], partial(_fits, form=rule.form)):
                yield rule, steps, {"trigger": rule.trigger, "old": steps[0].before, "new": trigger.value}

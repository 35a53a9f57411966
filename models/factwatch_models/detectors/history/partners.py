"""Fields that follow each other's news: the counting behind the `co-change` and `as-of` kinds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...document import Box
from ...findings.evidence import FOLLOW, LEAD, MIN_PAGES, Evidence, Sample
from ...history.timeline import Step
from ...records import Rule, day
from ...support import support
from ...wikitext.values import News, news

AS_OF, CO_CHANGE = "as-of", "co-change"
GROUP = "partners"
CATCHING_UP = "the other field was only catching up with this one"
MIN_SHARE = 0.6  # the paper's minimum confidence; weaker pairs are not even kept
_EITHER_WAY = 0.8
_TALLY = 0.85
_ALIKE = 0.8  # the share of cases in which each of the pooled rules must hold
_CLOSER = 0.05
_MAX_FIELDS = 200


class Role(StrEnum):
    DATE = "date"
    FIGURE = "figure"
    SOURCE = "source"
    TEXT = "text"


# The share of a field's updates that gives it a role.
_ROLE_SHARES = {Role.DATE: 0.7, Role.FIGURE: 0.7, Role.SOURCE: 0.5}
_DATING = {
    (Role.FIGURE, Role.DATE),
    (Role.DATE, Role.FIGURE),
    (Role.FIGURE, Role.SOURCE),
    (Role.DATE, Role.SOURCE),
}


class _Update(NamedTuple):
    """One update of a field, and what its infobox's other live fields did around it."""

    page: int
    step: Step
    filled: frozenset[str]
    moved: frozenset[str]


def _role(sample: Sample, name: str) -> Role:
    edited = (field for _, field in sample.fields[name] if field.was_edited)
    steps = [step for field in edited for step in field.steps[1:]]
    counts = {
        Role.DATE: sum(step.news is News.LATER and step.value.date is not None for step in steps),
        Role.FIGURE: sum(step.value.quantity is not None for step in steps),
        Role.SOURCE: sum(not step.value.text for step in steps),
    }
    return next(
        (role for role, share in _ROLE_SHARES.items() if counts[role] >= share * len(steps)), Role.TEXT
    )


def _updates(sample: Sample) -> dict[str, list[_Update]]:
    updates = defaultdict(list)
    sets: dict[frozenset[str], frozenset[str]] = {}  # most updates can share theirs
    for box in sample.boxes:
        live = [(name, field) for name, field in box.fields.items() if name in sample.live][:_MAX_FIELDS]
        around = {}
        for trigger, source in live:
            steps = source.updates
            for step in steps if len(steps) >= sample.min_changes else ():
                if (time := step.time) + FOLLOW > sample.end:
                    continue
                if time not in around:
                    filled = {name: field for name, field in live if field.was_filled(time - 1)}
                    moved = (
                        name for name, field in filled.items() if field.moved(time - LEAD, time + FOLLOW)
                    )
                    around[time] = [
                        sets.setdefault(one, one) for one in (frozenset(filled), frozenset(moved))
                    ]
                updates[trigger].append(_Update(box.article.id, step, *around[time]))
    return updates


def _is_tally(updates: list[_Update]) -> bool:
    """Whether the field is like goals or wins: whole numbers that nearly always rise."""
    whole = (one.step for one in updates if (count := one.step.value.quantity) and count.precision == 1)
    return sum(step.news is News.ROSE for step in whole) >= _TALLY * len(updates) > 0


def _shares(updates: Mapping[str, list[_Update]]) -> dict[tuple[str, str], float]:
    """For a trigger and a field that ever followed it: how often it did."""
    shares: dict[tuple[str, str], float] = {}
    for trigger, found in updates.items():
        filled: Counter[str] = Counter()
        moved: Counter[str] = Counter()
        for (were_filled, did_move), count in Counter((one.filled, one.moved) for one in found).items():
            filled.update(dict.fromkeys(were_filled, count))
            moved.update(dict.fromkeys(did_move, count))
        shares |= {(trigger, name): hits / filled[name] for name, hits in moved.items() if name != trigger}
    return shares


def _rules(sample: Sample, kind: str, trigger: str, name: str, updates: list[_Update]) -> Iterator[Rule]:
    outcomes: dict[tuple[News | None, ...], list[bool]] = defaultdict(list)
    for one in updates:
        outcomes[one.step.news,].append(name in one.moved)
    if all(sum(outcomes[way,]) >= _EITHER_WAY * len(outcomes[way,]) > 0 for way in (News.ROSE, News.FELL)):
        outcomes[News.ROSE, News.FELL] = outcomes.pop((News.ROSE,)) + outcomes.pop((News.FELL,))
    for ways, followed in outcomes.items():
        if sum(followed) >= max(1, MIN_SHARE * len(followed)):
            yield sample.rule(
                kind,
                name,
                trigger=trigger,
                form="moved" if ways[1:] else str(ways[0]),
                hits=sum(followed),
                trials=len(followed),
                news=list(map(str, ways)),
            )


def _pooled(rules: list[Rule], updates: Mapping[str, list[_Update]]) -> list[Rule]:
    """A total follows each tour's wins alike, so the rules of its tallies share all their cases."""
    alike = [one for one in rules if News.ROSE in one.terms["news"] and one.hits >= _ALIKE * one.trials]
    edits = {
        (one.page, one.step.time): rule.field in one.moved
        for rule in alike
        for one in updates[rule.trigger]
        if one.step.news is News.ROSE and rule.field in one.filled
    }
    hits, trials = sum(edits.values()), len(edits)
    if len({page for (page, _), followed in edits.items() if followed}) < MIN_PAGES:
        return []
    proof = support(hits, trials)
    return [one.proven_by(hits, trials) for one in alike if one.support < proof]


def _learn(sample: Sample) -> Iterator[Rule]:
    """Editors who update a population and its year often check the area too, but a new area does not
    date the population. So where a field has a closer twin, a trigger gets credit only for the
    cases in which that twin stayed still. Two tallies, such as goals and matches, need no such proof.
    """
    role, updates = {name: _role(sample, name) for name in sample.live}, _updates(sample)
    shares = _shares(updates)
    mutual: dict[str, dict[str, float]] = defaultdict(dict)
    for (trigger, name), share in sorted(shares.items()):
        mutual[name][trigger] = min(share, shares.get((name, trigger), 0))
    closest = defaultdict(float, {name: max(closeness.values()) for name, closeness in mutual.items()})
    tallies = {name for name, found in updates.items() if _is_tally(found)}
    for name, closeness in sorted(mutual.items()):
        twin = max(closeness, key=closeness.__getitem__)
        rules: dict[str, Rule] = {}
        of_tallies = []
        for trigger in (trigger for trigger in closeness if shares[trigger, name] >= MIN_SHARE / 2):
            counted = trigger in tallies and (
                name in tallies or (role[name] is Role.DATE and twin in tallies)
            )
            explained = not counted and closeness[twin] >= max(0.5, closeness[trigger] + _CLOSER)
            own = [
                one
                for one in updates[trigger]
                if name in one.filled and not (explained and twin in one.moved)
            ]
            if (
                role[trigger] is Role.DATE
                and name not in tallies
                and closeness[trigger] + _CLOSER < closest[trigger]
            ):
                continue  # it dates another field
            kind = AS_OF if (role[trigger], role[name]) in _DATING else CO_CHANGE
            found = list(_rules(sample, kind, trigger, name, own))
            of_tallies += found if counted else []
            if len({one.page for one in own if name in one.moved}) >= MIN_PAGES:
                rules |= {rule.name: rule for rule in found if rule.hits >= MIN_PAGES}
        yield from (rules | {rule.name: rule for rule in _pooled(of_tallies, updates)}).values()


_learned: WeakKeyDictionary[Sample, list[Rule]] = WeakKeyDictionary()


def learn(sample: Sample, kind: str) -> list[Rule]:
    """How often a field followed another's news of each direction. One count serves both kinds."""
    if sample not in _learned:
        _learned[sample] = list(_learn(sample)) if sample.live else []
    return [rule for rule in _learned[sample] if rule.kind == kind]


def missed(box: Box, rules: Sequence[Rule]) -> Iterator[tuple[Rule, list[Step]]]:
    """The rules that the infobox breaks, each with its trigger's updates since its field last changed."""
    for rule in rules:
        trigger, field = box.filled.get(rule.trigger), box.filled.get(rule.field)
        if not (trigger and field and trigger.was_edited and "news" in rule.terms):
            continue
        if trigger.changes[-1].timestamp <= field.changes[0].timestamp + LEAD:
            continue
        since = max([field.written_at, *field.gaps[-1:]]) + LEAD
        steps = [step for step in trigger.updates if step.time > since and step.news in rule.terms["news"]]
        if steps and steps[0].before and news(steps[0].before, trigger.value):  # else it has gone back
            yield rule, steps


def catches_up(box: Box, rule: Rule, step: Step) -> bool:
    """Whether the rule's field had gone ahead alone, so that this step of the trigger may be its answer."""
    last = box.fields[rule.field].steps[-1]
    return last.old is not None and last.time > step.time - step.stood + FOLLOW


def evidence(box: Box, rule: Rule, steps: Sequence[Step], message: str, doubt: str) -> Evidence:
    """It tells of the newest of the unanswered updates, just as that edit made it."""
    told = steps[-1]
    assert told.old
    return Evidence(
        part=box.fields[rule.field],
        rule=rule,
        message=message,
        facts={"trigger": rule.trigger, "date": day(told.time)},
        quotes={"old": box.article.quote(told.old), "new": box.article.quote(told.new)},
        since=steps[0].time,
        sources=box.article.edits(told),
        premises=[box.fields[rule.trigger]],
        doubt=doubt,
    )

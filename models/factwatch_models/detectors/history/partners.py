"""Fields that follow each other's news: the counting behind the `co-change` and `as-of` kinds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...document import Article, Field
from ...findings.evidence import FOLLOW, LEAD, LEAPT, MIN_PAGES, Context, Evidence, Sample
from ...history.timeline import Step
from ...records import Rule, day
from ...support import support
from ...wikitext.values import News, news
from ..consistency import relation

AS_OF, CO_CHANGE = "as-of", "co-change"
GROUP = "partners"
CATCHING_UP = "the other field was only catching up with this one"
MIN_SHARE = 0.6  # the paper's minimum confidence; weaker pairs are not even kept
_EITHER_WAY = 0.8
_TALLY = 0.85
_ALIKE = 0.8  # the share of cases in which each of the pooled rules must hold
_CLOSER = 0.05
_MAX_FIELDS = 200


class _Role(StrEnum):
    DATE = "date"
    FIGURE = "figure"
    SOURCE = "source"
    TEXT = "text"


# The share of a field's updates that gives it a role.
_ROLE_SHARES = {_Role.DATE: 0.7, _Role.FIGURE: 0.7, _Role.SOURCE: 0.5}
# For a trigger's role, those of the fields whose rules are of the kind `as-of`.
_DATING = {_Role.FIGURE: (_Role.DATE, _Role.SOURCE), _Role.DATE: (_Role.FIGURE, _Role.SOURCE)}


class _Update(NamedTuple):
    """One update of a field, and what its infobox's other live fields did around it."""

    page: int
    step: Step
    filled: frozenset[str]
    moved: frozenset[str]


def _role(sample: Sample, name: str) -> _Role:
    edited = (field for field in sample.fields[name] if field.was_edited)
    steps = [step for field in edited for step in field.steps[1:]]
    counts = {
        _Role.DATE: sum(step.news is News.LATER and step.value.date is not None for step in steps),
        _Role.FIGURE: sum(step.value.quantity is not None for step in steps),
        _Role.SOURCE: sum(not step.value.text for step in steps),
    }
    roles = (role for role, share in _ROLE_SHARES.items() if counts[role] >= share * len(steps))
    return next(roles, _Role.TEXT)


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
                    filled = frozenset(name for name, field in live if field.was_filled(time - 1))
                    start, end = time - LEAD, time + FOLLOW
                    moved = frozenset(name for name in filled if box.fields[name].moved(start, end))
                    around[time] = sets.setdefault(filled, filled), sets.setdefault(moved, moved)
                updates[trigger].append(_Update(box.article.id, step, *around[time]))
    return updates


def _is_tally(updates: list[_Update]) -> bool:
    """Whether the field is like goals or wins: whole numbers that nearly always rise."""
    whole = (step for _, step, *_ in updates if (count := step.value.quantity) and count.precision == 1)
    return sum(step.news is News.ROSE for step in whole) >= _TALLY * len(updates) > 0


def _shares(updates: Mapping[str, list[_Update]]) -> dict[tuple[str, str], float]:
    """For a trigger and a field that ever followed it: how often it did."""
    shares: dict[tuple[str, str], float] = {}
    for trigger, found in updates.items():
        filled, moved = Counter[str](), Counter[str]()
        alike = Counter((update.filled, update.moved) for update in found)
        for (were_filled, did_move), count in alike.items():
            filled.update(dict.fromkeys(were_filled, count))
            moved.update(dict.fromkeys(did_move, count))
        shares |= {(trigger, name): hits / filled[name] for name, hits in moved.items() if name != trigger}
    return shares


def _rules(sample: Sample, kind: str, trigger: str, name: str, updates: list[_Update]) -> Iterator[Rule]:
    outcomes: dict[tuple[News | None, ...], list[bool]] = defaultdict(list)
    for update in updates:
        outcomes[update.step.news,].append(name in update.moved)
    if all(sum(outcomes[way,]) >= _EITHER_WAY * len(outcomes[way,]) > 0 for way in (News.ROSE, News.FELL)):
        outcomes[News.ROSE, News.FELL] = outcomes.pop((News.ROSE,)) + outcomes.pop((News.FELL,))
    for ways, followed in outcomes.items():
        if (hits := sum(followed)) >= max(1, MIN_SHARE * len(followed)):
            form, names = "moved" if ways[1:] else str(ways[0]), list(map(str, ways))
            yield sample.rule(kind, name, hits, len(followed), trigger=trigger, form=form, news=names)


def _pooled(rules: list[Rule], updates: Mapping[str, list[_Update]]) -> list[Rule]:
    """A total follows each tour's wins alike, so the rules of its tallies share all their cases."""
    alike = [rule for rule in rules if News.ROSE in rule.terms["news"] and rule.hits >= _ALIKE * rule.trials]
    edits = {
        (update.page, update.step.time): rule.field in update.moved
        for rule in alike
        for update in updates[rule.trigger]
        if update.step.news is News.ROSE and rule.field in update.filled
    }
    hits, trials = sum(edits.values()), len(edits)
    if len({page for (page, _), followed in edits.items() if followed}) < MIN_PAGES:
        return []
    proof = support(hits, trials)
    return [rule.proven_by(hits, trials) for rule in alike if rule.support < proof]


def _learn(sample: Sample) -> Iterator[Rule]:
    """Editors who update a population and its year often check the area too, but a new area does not
    date the population. So where a field has a closer twin, a trigger gets credit only for the
    cases in which that twin stayed still. Two tallies, such as goals and matches, need no such proof.
    """
    pages = {name: {own.box.article for own in sample.fields[name] if own.was_edited} for name in sample.live}
    if not (common := {name for name in pages if len(pages[name]) >= MIN_PAGES}):
        return
    role, updates = {name: _role(sample, name) for name in sample.live}, _updates(sample)
    shares = _shares(updates)
    mutual: dict[str, dict[str, float]] = defaultdict(dict)
    for (trigger, name), share in sorted(shares.items()):
        mutual[name][trigger] = min(share, shares.get((name, trigger), 0))
    closest = defaultdict(float, {name: max(closeness.values()) for name, closeness in mutual.items()})
    tallies = {name for name, found in updates.items() if _is_tally(found)}
    for name in sorted(common.intersection(mutual)):
        closeness = mutual[name]
        twin = max(closeness, key=closeness.__getitem__)
        follows_tallies = name in tallies or (role[name] is _Role.DATE and twin in tallies)
        rules: dict[str, Rule] = {}
        of_tallies = []
        for trigger in (trigger for trigger in closeness if shares[trigger, name] >= MIN_SHARE / 2):
            is_loose = name not in tallies and closeness[trigger] + _CLOSER < closest[trigger]
            if role[trigger] is _Role.DATE and is_loose:
                continue  # it dates another field
            counted = trigger in tallies and follows_tallies
            explained = not counted and closeness[twin] >= max(0.5, closeness[trigger] + _CLOSER)
            own = [update for update in updates[trigger] if name in update.filled]
            own = [update for update in own if twin not in update.moved] if explained else own
            kind = AS_OF if role[name] in _DATING.get(role[trigger], ()) else CO_CHANGE
            found = list(_rules(sample, kind, trigger, name, own))
            of_tallies += found if counted else []
            if len({update.page for update in own if name in update.moved}) >= MIN_PAGES:
                rules |= {rule.name: rule for rule in found if rule.hits >= MIN_PAGES}
        yield from (rules | {rule.name: rule for rule in _pooled(of_tallies, updates)}).values()


_learned: WeakKeyDictionary[Sample, list[Rule]] = WeakKeyDictionary()


def learn(sample: Sample, kind: str) -> list[Rule]:
    """How often a field followed another's news of each direction. One count serves both kinds."""
    if sample not in _learned:
        _learned[sample] = list(_learn(sample))
    return [rule for rule in _learned[sample] if rule.kind == kind]


class Missed(NamedTuple):
    """A field that broke a rule, with its trigger's updates since it last changed."""

    rule: Rule
    field: Field
    trigger: Field
    steps: Sequence[Step]

    @property
    def is_catching_up(self) -> bool:
        """Whether the field had gone ahead alone, so that the trigger's last update may be its answer."""
        last, step = self.field.steps[-1], self.steps[-1]
        return last.old is not None and last.time > step.time - step.stood + FOLLOW

    def evidence(self, message: str, doubt: str) -> Evidence:
        """Evidence that tells of the newest of the updates, just as that edit made it."""
        article, told = self.field.box.article, self.steps[-1]
        assert told.old
        return Evidence(
            part=self.field,
            rule=self.rule,
            message=message,
            facts={"trigger": self.trigger.name, "date": day(told.time)},
            quotes={"old": article.quote(told.old), "new": article.quote(told.new)},
            since=self.steps[0].time,
            sources=article.edits(told),
            premises=[self.trigger],
            doubt=doubt or (LEAPT if any(step.is_leap for step in self.steps) else ""),
        )


def missed(article: Article, kind: str, context: Context) -> Iterator[Missed]:
    """The rules of a kind that an article breaks, but for those whose fields a formula shows to be right."""
    for field, rule in context.fields_with_rules((box for box in article.boxes if box.was_edited), kind):
        trigger = field.box.filled.get(rule.trigger)
        if not (trigger and trigger.was_edited and "news" in rule.terms):
            continue
        if (last := trigger.changes[-1].timestamp) <= field.changes[0].timestamp + LEAD:
            continue
        since = max([field.written_at, *field.gaps[-1:]]) + LEAD
        updates = trigger.updates if last > since else []
        steps = [step for step in updates if step.time > since and step.news in rule.terms["news"]]
        stands = steps and steps[0].before and news(steps[0].before, trigger.value)  # else it has gone back
        if stands and not any(relation.adds_up(partner, context) for partner in (field, trigger)):
            yield Missed(rule, field, trigger, steps)

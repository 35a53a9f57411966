"""Comparable pages moved to a newer year, or replaced the same name, and this one did not."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...document import Article, Box
from ...findings.evidence import Context, Detector, Evidence, Measured, Sample
from ...fixes import Proposal
from ...history.timeline import Step
from ...records import Rule, Tier
from ...support import support
from ...wikitext.values import Date, News, Value
from ..dating import ending
from . import cohorts
from .cohorts import KIND, Cohort
from .dated_fields import NEWER, DatedField, doubt, in_words, old_groups

THRESHOLD = 0.7
MIN_MOVERS = 5
_MIN_SHARE = 0.5
_REPLACED = "replaced"
_BEHIND = "This is for {as_of}, but {hits} of {trials} pages"


def _name(value: Value) -> str:
    return " ".join(value.text.split())


def _is_replacement(step: Step) -> bool:
    """Counts and years move on for each page's own reasons."""
    named = step.before is not None and bool(step.before.words and step.value.words)
    return named and step.is_update and step.news is News.REPLACED


def _replacement_rules(sample: Sample, name: str) -> Iterator[Rule]:
    fields = sample.fields[name]
    moves = [(step, box) for box, field in fields for step in field.updates if _is_replacement(step)]
    fates: dict[str, Counter[str]] = defaultdict(Counter)
    adopted: Counter[str] = Counter()
    for step, _ in sorted(moves, key=lambda move: move[0].time):
        assert step.before
        old, new = _name(step.before), _name(step.value)
        fates[old][new] += 1
        adopted[new] += new in fates
    for old, counts in fates.items():
        [(new, hits)] = counts.most_common(1)
        # A value that pages still move to, such as "injured", is a state and not a thing of the past.
        if hits < max(MIN_MOVERS, 10 * adopted[old]):
            continue
        trials = counts.total() + sum(_name(field.value) == old for _, field in fields if field.raw)
        holders = [box.article.title for box, field in fields if field.raw and _name(field.value) == new]
        if holders and hits >= _MIN_SHARE * trials:
            yield sample.rule(
                KIND,
                name,
                trigger=old,
                form=_REPLACED,
                hits=hits,
                trials=trials,
                new=new,
                pages=holders[:MIN_MOVERS],
            )


def learn(sample: Sample) -> Iterator[Rule]:
    yield from cohorts.learn(sample)
    for name in sorted(sample.live):
        yield from _replacement_rules(sample, name)


def _proposal(rule: Rule, context: Context) -> Proposal | None:
    """The new name, as a page that still holds it writes it."""
    for article in filter(None, map(context.library.article, rule.terms["pages"])):
        for box in article.boxes:
            field = box.filled.get(rule.field)
            if field and _name(field.value) == rule.terms["new"]:
                return Proposal(value=field.value, source=box.fields[rule.field].quote.source)
    return None


def _replaced(box: Box, context: Context) -> Iterator[Evidence]:
    for rule in context.rules.of(KIND, box.family):
        field = box.filled.get(rule.field) if rule.form == _REPLACED else None
        if not field or _name(field.value) != rule.trigger:
            continue
        if proposal := _proposal(rule, context):
            since = max(field.written_at, proposal.source.timestamp)
            yield Evidence(
                part=box.fields[rule.field],
                rule=rule,
                message=_REPLACED,
                since=since,
                proposal=proposal,
                overdue=1,
            )


def _front(peers: Cohort, year: int) -> int | None:
    """The newest year that enough of the cohort has reached, or else the one that most have."""
    fronts = [
        one for one in peers.years if one >= year + NEWER and peers.since(one) >= _MIN_SHARE * peers.size
    ]

    def strength(front: int) -> tuple[float, int]:
        return min(support(peers.since(front), peers.size), THRESHOLD), front

    return max((one for one in fronts if peers.since(one) >= MIN_MOVERS), key=strength, default=None)


def _behind(old: DatedField, context: Context) -> Iterator[Evidence]:
    peers = cohorts.cohort(old, context)
    if not peers or not (front := _front(peers, old.date.year)) or cohorts.is_latest_count(old, context):
        return
    box, hits = old.box, peers.since(front)
    rule = Rule(kind=KIND, template=box.family, field=old.name, trigger=peers.by, form=cohorts.YEARS)
    yield Evidence(
        part=box.fields[old.name],
        rule=rule.proven_by(hits, peers.size),
        message="older-year-cohort" if peers.by else "older-year",
        facts={"year": front, "group": peers.by, "as_of": in_words(old.date)},
        quotes={"member": box.fields[peers.by].quote} if peers.by else {},
        since=min(Date(front).end, context.clock.end),
        premises=old.premises + ([box.fields[peers.by]] if peers.by else []),
        overdue=old.age / (old.profile.keeps or NEWER),
        doubt=doubt(old, context),
    )


def check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes:
        if context.rules.of(KIND, box.family):
            rows = [one for leader, *_ in old_groups(box, context) for one in _behind(leader, context)]
            rows += _replaced(box, context)
            if rows and not ending(box, context):
                yield from rows


DETECTOR = Detector(
    kind=KIND,
    description="Most articles with this infobox have moved on.",
    tier=Tier.DUE,
    order=65,
    messages={
        "older-year": _BEHIND + " with this infobox have {year} or later.",
        "older-year-cohort": (_BEHIND + " whose “{group}” is {member} have {year} or later."),
        _REPLACED: "{hits} of {trials} pages have replaced this by {expected}.",
    },
    check=check,
    measured=Measured(true=118, judged=128),
    threshold=THRESHOLD,
    learn=learn,
)

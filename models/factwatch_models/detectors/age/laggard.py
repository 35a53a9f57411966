"""Comparable pages moved to a newer year, or replaced the same name, and this one did not."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...document import Article, Box
from ...findings.evidence import Context, Detector, Evidence, Measured, Sample
from ...fixes import Proposal
from ...records import Rule, Tier
from ...support import support
from ...wikitext.values import Date, News, Value
from ..dating import ending
from . import cohorts
from .cited_page import cited_page
from .cohorts import KIND, Cohort
from .dated_fields import NEWER, DatedField, doubt, figures, in_words, old_groups

_THRESHOLD = 0.7
_MIN_MOVERS = 5
_MIN_SHARE = 0.5
_REPLACED = "replaced"
_BEHIND = "This is for {as_of}, but {hits} of {trials} pages"


def _name(value: Value) -> str:
    return " ".join(value.text.split())


def _replacement_rules(sample: Sample, name: str) -> Iterator[Rule]:
    fates: dict[str, Counter[str]] = defaultdict(Counter)
    adopted: Counter[str] = Counter()
    updates = (step for field in sample.fields[name] for step in field.updates if step.news is News.REPLACED)
    for step in sorted(updates, key=lambda step: step.time):
        # Only names: counts and years move on for each page's own reasons.
        if step.before and step.before.words and step.value.words:
            old, new = _name(step.before), _name(step.value)
            fates[old][new] += 1
            adopted[new] += new in fates
    for old, counts in fates.items():
        [(new, hits)] = counts.most_common(1)
        # A value that pages still move to, such as "injured", is a state and not a thing of the past.
        if hits < max(_MIN_MOVERS, 10 * adopted[old]):
            continue
        filled = [field for field in sample.fields[name] if field.raw]
        trials = counts.total() + sum(_name(field.value) == old for field in filled)
        pages = [field.box.article.title for field in filled if _name(field.value) == new][:_MIN_MOVERS]
        if pages and hits >= _MIN_SHARE * trials:
            yield sample.rule(KIND, name, hits, trials, trigger=old, form=_REPLACED, new=new, pages=pages)


def _learn(sample: Sample) -> Iterator[Rule]:
    yield from cohorts.learn(sample)
    for name in sorted(sample.live):
        yield from _replacement_rules(sample, name)


def _proposal(rule: Rule, context: Context) -> Proposal | None:
    """The new name, as a page that still holds it writes it."""
    for article in filter(None, map(context.library.article, rule.terms["pages"])):
        for box in article.boxes:
            if (field := box.filled.get(rule.field)) and _name(field.value) == rule.terms["new"]:
                return Proposal(value=field.value, source=field.quote.source)
    return None


def _front(peers: Cohort, year: int) -> int | None:
    """The newest year that enough of the cohort has reached, or else the one that most have."""
    enough = max(_MIN_MOVERS, _MIN_SHARE * peers.size)
    fronts = (front for front in peers.years if front >= year + NEWER and peers.since(front) >= enough)
    proven = ((min(support(peers.since(front), peers.size), _THRESHOLD), front) for front in fronts)
    return max(proven, default=(0, None))[1]


def _behind(old: DatedField, context: Context) -> Iterator[Evidence]:
    peers = cohorts.cohort(old, context)
    if not peers or not (front := _front(peers, old.date.year)) or cohorts.is_latest_count(old, context):
        return
    box, shared = old.field.box, old.field.box.filled.get(peers.by)
    rule = Rule(kind=KIND, template=box.family, field=old.field.name, trigger=peers.by, form=cohorts.YEARS)
    yield Evidence(
        part=old.field,
        rule=rule.proven_by(peers.since(front), peers.size),
        message="older-year-cohort" if shared else "older-year",
        facts={"year": front, "group": peers.by, "as_of": in_words(old.date)},
        quotes=({"member": shared.quote} if shared else {}) | cited_page(old.field, context),
        since=min(Date(front).end, context.clock.end),
        premises=[old.dated_by, shared] if shared else [old.dated_by],
        overdue=old.age / (old.profile.keeps or NEWER),
        doubt=doubt(old, context),
    )


def _in_box(box: Box, context: Context) -> Iterator[Evidence]:
    rules = context.rules.of(KIND, box.family)
    for leader, *_ in old_groups(figures(box, context)) if rules else ():
        yield from _behind(leader, context)
    for rule in rules:
        field = box.filled.get(rule.field) if rule.form == _REPLACED else None
        if field and _name(field.value) == rule.trigger and (new := _proposal(rule, context)):
            since = max(field.written_at, new.source.timestamp)
            yield Evidence(part=field, rule=rule, message=_REPLACED, since=since, proposal=new, overdue=1)


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes:
        yield from (evidence for evidence in _in_box(box, context) if not ending(box, context))


DETECTOR = Detector(
    kind=KIND,
    description="Most articles with this infobox have moved on.",
    tier=Tier.DUE,
    order=65,
    messages={
        "older-year": _BEHIND + " with this infobox have {year} or later.",
        "older-year-cohort": _BEHIND + " whose “{group}” is {member} have {year} or later.",
        _REPLACED: "{hits} of {trials} pages have replaced this by {expected}.",
    },
    check=_check,
    measured=Measured(true=118, judged=128),
    threshold=_THRESHOLD,
    learn=_learn,
)

"""Wikidata has a later figure, or the holder that a field names has a successor or has died."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...document import Article, Box, quote
from ...findings.evidence import Context, Detector, Evidence, Measured, Sample
from ...findings.outside_facts import BoxFigures, Name, OutsideFacts, OutsideFigure, Term
from ...fixes import Proposal
from ...records import Citation, Rule, Tier
from ...wikitext.values import Kind, Value
from ..age.dated_fields import in_words
from ..dating import ending, reference_field
from . import holders, measures
from .later import Offer
from .properties import HOLDERS

KIND = "wikidata"
FIGURE_CONFIDENCE = 0.9
HOLDER_CONFIDENCE = 0.85  # no real data has measured it


def _figures(facts: OutsideFacts) -> list[tuple[str, BoxFigures]]:
    figures = facts.statements.figures
    return [(KIND, BoxFigures(template="", figures=figures, dates={}))] if figures else []


def _learn(sample: Sample) -> Iterator[Rule]:
    for rule in measures.learn_measures(sample, KIND, _figures):
        for other in rule.terms["others"]:
            yield replace(rule, trigger=other["field"])
    yield from holders.learn_holders(sample, KIND)


def _rules(box: Box, name: str, learned: list[Rule]) -> list[Rule]:
    """A field's rules, each with its property as the `trigger`. The profile prevails."""
    known = box.fields[name].profile
    if known and (known.record or not known.varies):
        return []
    if not (known and known.property):
        return [] if known and known.census else learned  # Wikidata mixes censuses and estimates
    form = holders.FORM if known.property in HOLDERS else measures.FORM
    given = Rule(kind=KIND, template=box.family, field=name, trigger=known.property, form=form)
    return [rule for rule in learned if rule.trigger == known.property] or [given]


def _cited(fact: OutsideFigure | Term, facts: OutsideFacts) -> Citation | None:
    """A work that a statement is "stated in" has no address, only a name."""
    work = facts.names.get(fact.stated_in, Name())
    title = (work.label or work.title) if work.standing.settled else ""
    if fact.citation:
        return fact.citation._replace(title=fact.citation.title or title)
    return Citation(url="", title=title) if title else None


def _later_figure(own: measures.OwnFigures, rule: Rule, facts: OutsideFacts) -> Evidence | None:
    offers = [Offer(figure, facts.source) for figure in facts.statements.figures.get(rule.trigger, ())]
    if not (choice := own.later(rule, offers)):
        return None
    return own.evidence(rule, choice, "wikidata-figure", FIGURE_CONFIDENCE, _cited(choice.best.figure, facts))


def _new_holder(box: Box, rule: Rule, facts: OutsideFacts, context: Context) -> Evidence | None:
    field, now = box.fields[rule.field], max(context.clock.now, facts.source.timestamp)
    change = holders.change_of_holder(field.value, rule.trigger, rule.terms.get("role", ()), facts, now)
    if not change or ending(box, context):
        return None
    term, successor = change.term, change.successor
    date = (successor.start or term.end) if successor else change.name.died
    step = field.steps[-1]
    is_newer = date and step.old and step.time > date.end and not holders.naming(step.old.value, change.name)
    evidence = Evidence(
        part=field,
        rule=rule,
        confidence=HOLDER_CONFIDENCE,
        message="wikidata-died",
        facts={"as_of": in_words(date)} if date else {},
        since=min(date.end, now) if date else term.standing.since,
        sources=[facts.source],
        doubt="an editor wrote this name after that date, so Wikidata may be behind" if is_newer else "",
        ready_at=measures.ready_at([term.standing, change.name.standing], context),
    )
    if not successor:
        return evidence
    name = facts.names[successor.holder]
    value = Value.of_entity(name.title) if name.title else Value(Kind.TEXT, name.label)
    proposal = Proposal(
        value=value,
        source=facts.source,
        reference_field=reference_field(box, rule.field, context),
        url=measures.page_url(facts.source),
        citation=_cited(successor, facts),
    )
    is_list = field.value.kind is Kind.LIST  # a patch would replace its other names too
    return replace(
        evidence,
        message="wikidata-successor" if date else "wikidata-successor-undated",
        quotes={"expected": quote(value, facts.source)} if is_list else {},
        proposal=None if is_list else proposal,
        ready_at=evidence.ready_at or measures.ready_at([successor.standing, name.standing], context),
    )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    if not (facts := context.library.outside(article.id)):
        return
    for box in article.main_boxes.values():
        own, learned = measures.OwnFigures(box, KIND, context), defaultdict(list)
        for rule in context.rules.of(KIND, box.family):
            learned[rule.field].append(rule)
        for rule in (rule for name in box.filled for rule in _rules(box, name, learned[name])):
            is_holder = rule.form == holders.FORM
            found = _new_holder(box, rule, facts, context) if is_holder else _later_figure(own, rule, facts)
            if found:
                yield found


DETECTOR = Detector(
    kind=KIND,
    description="Wikidata has a later figure, or a successor.",
    tier=Tier.STALE,
    order=10,
    messages={
        "wikidata-figure": "This figure is for {was}; Wikidata has one for {as_of}.",
        "wikidata-successor": "Wikidata says that this term has ended, and names a successor since {as_of}.",
        "wikidata-successor-undated": "Wikidata says that this term has ended, and names a successor.",
        "wikidata-died": "Wikidata says that the holder named here has died ({as_of}).",
    },
    measured=Measured(true=53, judged=61),
    check=_check,
    learn=_learn,
)

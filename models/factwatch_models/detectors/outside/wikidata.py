"""Wikidata has a later figure, or the holder that a field names has a successor or has died."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...document import Article, Box, Field, quote
from ...findings.evidence import Context, Detector, Evidence, Measured, Sample
from ...findings.outside_facts import BoxFigures, OutsideFacts, Term
from ...fixes import Proposal
from ...records import Rule, Tier
from ...wikitext.values import Value
from .. import people
from ..age.dated_fields import in_words
from ..dating import ending, reference_field
from . import holders, measures
from .boxes import subject_boxes
from .citations import of_statement
from .confidence import confidence
from .holders import Succession
from .later import Offer
from .naming import has_further_posts, is_list, leads_to, naming
from .properties import HELD_BY_THINGS, HOLDERS
from .proposing import page_url

KIND = "wikidata"
AUDIT = Measured(true=46, judged=50)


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


def _later_figure(own: measures.OwnFigures, rule: Rule, facts: OutsideFacts) -> Evidence | None:
    others = rule.terms.get("others", ())
    is_loose = any(other["field"] == rule.trigger and other.get("is_loose") for other in others)
    figures = facts.statements.figures.get(rule.trigger, ())
    offers = [Offer(figure, facts.source, is_loose=is_loose) for figure in figures]
    if not (choice := own.later(rule, offers)):
        return None
    return own.evidence(rule, choice, "wikidata-figure", AUDIT, of_statement(choice.best.figure, facts))


def _death(field: Field, change: Succession, context: Context) -> Evidence | None:
    """Wikidata's word only leads to the holder's own article, which alone can tell of a death."""
    title, links = change.name.title, change.named.links
    if not title or (links and title not in links) or not (holder := context.library.holder(title)):
        return None
    died, start = people.death_of_holder(field, holder, context.clock.now), change.term.start
    if not (died and change.name.died and died.year == change.name.died.year) or (start and start > died):
        return None
    return Evidence(
        part=field,
        message="wikidata-died",
        facts={"as_of": in_words(died)},
        since=died.start,
        ready_at=people.death_settles(holder),
    )


def _succession(
    field: Field, property_: str, change: Succession, successor: Term, facts: OutsideFacts, context: Context
) -> Evidence:
    """The successor is named only by a link to a fitting article; and a person, only with a source."""
    article, library, now = field.box.article, context.library, max(context.clock.now, facts.source.timestamp)
    date, name, step = successor.start or change.term.end, facts.names[successor.holder], field.steps[-1]
    citation, own_article = of_statement(successor, facts), library.holder(name.title) if name.title else None
    former = library.holder(change.name.title) if change.name.title and property_ in HELD_BY_THINGS else None
    if own_article and leads_to(name.title, library) != name.title:  # a redirect is no article
        own_article = None
    doubt = ""
    if not citation and people.is_of_the_living(article, facts, now):
        doubt = measures.UNSOURCED
    elif own_article and not holders.can_hold(own_article, property_, former, now):
        doubt = "the successor's article is of nobody and nothing that could hold this place"
    elif date and step.old and step.time > date.end and not naming(step.old.value, change.name):
        doubt = "an editor wrote this name after that date, so Wikidata may be behind"
    has_lasted = all(fact.standing.lasting for fact in (change.term, change.name, successor, name))
    evidence = Evidence(
        part=field,
        message="wikidata-successor" if date else "wikidata-successor-undated",
        facts={"as_of": in_words(date)} if date else {},
        since=min(date.end, now) if date else change.term.standing.since,
        doubt=doubt,
        ready_at=measures.ready_at(has_lasted, context),
    )
    if doubt or not (has_lasted and own_article and (citation or property_ in HELD_BY_THINGS)):
        return evidence
    value = Value.of_entity(name.title)
    # A patch would make the successor a founder too.
    if (is_list(field) and successor.is_acting) or has_further_posts(field, change.named, change.name):
        return replace(evidence, quotes={"expected": quote(value, facts.source)})
    proposal = Proposal(
        value=value,
        source=facts.source,
        replaces=change.named if is_list(field) else None,
        reference_field=reference_field(field.box, field.name, context),
        url=page_url(facts.source),
        citation=citation,
        is_acting=successor.is_acting,
    )
    return replace(evidence, proposal=proposal)


def _new_holder(box: Box, rule: Rule, facts: OutsideFacts, context: Context) -> Evidence | None:
    field, now = box.fields[rule.field], max(context.clock.now, facts.source.timestamp)
    change = holders.change_of_holder(field, rule, facts, context.library, now)
    if not change or ending(box, context):
        return None
    if change.successor:
        found: Evidence | None = _succession(field, rule.trigger, change, change.successor, facts, context)
    else:
        found = _death(field, change, context)
    is_cited = bool(change.successor and of_statement(change.successor, facts))
    sure = confidence(AUDIT, rule, is_cited=is_cited)
    return found and replace(found, rule=rule, confidence=sure, sources=[facts.source])


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    if not (facts := context.library.outside(article.id)):
        return
    for box in subject_boxes(article):
        own, learned = measures.OwnFigures(box, KIND, facts, context), defaultdict(list)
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
        **measures.REDATED,
        "wikidata-figure": "This figure is for {was}; Wikidata has one for {as_of}.",
        "wikidata-successor": "Wikidata says that this term has ended, and names a successor since {as_of}.",
        "wikidata-successor-undated": "Wikidata says that this term has ended, and names a successor.",
        "wikidata-died": "The holder named here has died ({as_of}), as their own article and Wikidata say.",
    },
    measured=AUDIT,
    check=_check,
    learn=_learn,
)

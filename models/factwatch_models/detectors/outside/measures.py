"""What the `wikidata` and `sister` detectors share: learning a field's outside figures, and proposing one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from urllib.parse import quote as percent_encode

from ...document import Box
from ...findings.evidence import Context, Evidence, Sample
from ...findings.outside_facts import BoxFigures, OutsideFacts, Standing
from ...fixes import Proposal
from ...records import DAY, Citation, Rule, Source
from ...wikitext.values import Quantity, Value
from ...wikitext.values.plausibility import BRISK
from ..age.dated_fields import in_words
from ..dating import dating, reference_field
from .amounts import TELLING, agree, digits, rounded
from .boxes import box_figures, dated_figures, past_figures
from .later import Choice, Offer, choose, pace
from .matching import HOME, Column, match, subject
from .properties import POPULATION

FORM = "figure"


def page_url(source: Source) -> str:
    return f"{source.wiki}?title={percent_encode(source.title.replace(' ', '_'), safe='/:,')}"


def ready_at(standings: Iterable[Standing], context: Context) -> int:
    """Time alone settles nothing: `compare` must see the fact again, and then queues the page."""
    return 0 if all(one.settled for one in standings) else context.clock.now + DAY


def compared(sample: Sample) -> Iterator[tuple[Box, OutsideFacts]]:
    for box in sample.boxes:
        if (facts := sample.context.library.outside(box.article.id)) and box.article.main_boxes.get(
            box.family
        ) is box:
            yield box, facts


def learn_measures(
    sample: Sample, kind: str, outside: Callable[[OutsideFacts], Sequence[tuple[str, BoxFigures]]]
) -> Iterator[Rule]:
    """A rule for each field whose figures agree with the boxes that `outside` gives with their wikis."""
    subjects = []
    for box, facts in compared(sample):
        if theirs := outside(facts):
            ours = box_figures(box, sample.context)
            past = {Column(HOME, ours.template, name): past_figures(box, name) for name in ours.figures}
            subjects.append(subject([(HOME, ours), *theirs], past))
    matches = match(subjects)
    for measure in matches.measures:
        pairs = [
            pair
            for one, other in product(matches.subjects, measure.others)
            for pair in product(one.figures.get(measure.own, ())[:1], one.figures.get(other, ()))
        ]
        yield sample.rule(
            kind,
            measure.own.field,
            form=FORM,
            hits=measure.hits,
            trials=measure.trials,
            others=[one._asdict() | {"dated_by": matches.dated_by.get(one, "")} for one in measure.others],
            dated_by=matches.dated_by.get(measure.own, ""),
            pace=pace(pairs),
            is_money=2 * sum(own.is_money for own, _ in pairs) > len(pairs),
        )


def _dating_field(box: Box, rule: Rule, context: Context) -> str:
    """The other field that dates the rule's field, or ""."""
    if dated := dating(box, rule.field, context):
        return dated.field if dated.field != rule.field else ""
    learned: str = rule.terms.get("dated_by", "")
    return learned if learned in box.filled else ""


def _may_redate(box: Box, rule: Rule, dated_by: str, context: Context) -> bool:
    """A new date in a field that dates several figures would misdate the rest; it goes by the figure.

    The exception is a plain date that goes with a headline count, where infoboxes take only a number.
    """
    learned = {
        one.field for one in context.rules.of(rule.kind, box.family) if one.terms.get("dated_by") == dated_by
    }
    sharing = [
        name
        for name, field in box.filled.items()
        if name != dated_by and field.value.quantity and not field.value.as_of
        if name in learned or ((dated := dating(box, name, context)) and dated.field == dated_by)
    ]
    own = box.fields[rule.field].value.quantity
    is_headline = sharing[:1] == [rule.field] and own and not own.is_money and box.fields[dated_by].value.date
    return len(sharing) < 2 or bool(is_headline)


def _property(box: Box, name: str) -> str:
    known = box.article.profile.field(box.family, name)
    return known.property if known else ""


def _has_it_elsewhere(box: Box, name: str, new: Quantity, context: Context) -> bool:
    """Whether another field already gives the figure or a later one, as an estimate does beside a census."""
    for other, figures in box_figures(box, context).figures.items():
        is_alike = _property(box, other) and _property(box, other) == _property(box, name)
        for old in (figure.quantity for figure in figures if other != name):
            is_same = agree(old, new) and min(digits(old), digits(new)) > TELLING
            if is_same or (is_alike and old.as_of and not new.is_later_than(old)):
                return True
    return False


def later_figure(box: Box, rule: Rule, offers: Sequence[Offer], context: Context) -> Choice | None:
    if not offers or not (figures := dated_figures(box, rule.field, context)):
        return None
    own = figures[0]
    if rule.terms.get("is_money") and not own.is_money:
        return None
    if not own.as_of and (name := _dating_field(box, rule, context)):
        own = own._replace(as_of=box_figures(box, context).dates.get(name))
    unlearned = 0.0 if _property(box, rule.field) in ("", POPULATION) else BRISK
    choice = choose(own, past_figures(box, rule.field), offers, rule.terms.get("pace") or unlearned)
    return None if choice and _has_it_elsewhere(box, rule.field, choice.best.quantity, context) else choice


def figure_evidence(
    box: Box,
    rule: Rule,
    choice: Choice,
    context: Context,
    *,
    message: str,
    confidence: float,
    citation: Citation | None,
) -> Evidence:
    best = choice.best
    dated_by = _dating_field(box, rule, context)
    is_redated = dated_by and _may_redate(box, rule, dated_by, context)
    return Evidence(
        part=box.fields[rule.field],
        rule=rule,
        confidence=confidence,
        message=message,
        facts={"was": in_words(choice.was), "as_of": in_words(best.as_of)},
        since=min(best.as_of.end, best.figure.standing.since),
        sources=[one.source for one in choice.offers if one is best or one.figure.standing.settled],
        premises=[box.fields[dated_by]] if dated_by else (),
        proposal=Proposal(
            value=Value.of_quantity(rounded(best.quantity)),
            source=best.source,
            others={dated_by: Value.of_date(best.as_of)} if is_redated else {},
            reference_field=reference_field(box, rule.field, context),
            url=page_url(best.source),
            citation=citation,
        ),
        doubt=choice.doubt,
        ready_at=ready_at([best.figure.standing], context),
    )

"""What the `wikidata` and `sister` detectors share: learning a field's outside figures, and proposing one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, islice, product
from operator import itemgetter

from ...document import Box
from ...findings.evidence import MIN_PAGES, Context, Evidence, Measured, Sample
from ...findings.outside_facts import NEVER, BoxFigures, Mark, OutsideFacts
from ...fixes.new_fact import Refusal
from ...history.timeline import SITTING
from ...records import DAY, Citation, Rule
from ...wikitext.values import Date, Quantity
from ...wikitext.values.plausibility import BRISK
from ..age.dated_fields import in_words
from ..dating import dating, ending, latest_date
from ..people import is_of_the_living
from .amounts import NEAREST, TELLING, agree, digits, sizes
from .basis import has_other_dollars, in_years_of, on_same_basis
from .boxes import MAX_BOXES, box_figures, dated_figures, past_figures
from .citations import can_back
from .confidence import confidence
from .later import Choice, Offer, choose, learn_pace
from .matching import HOME, Column, Subject, match
from .properties import POPULATION
from .proposing import Proposer

FORM = "figure"
REDATED = {"redated": "An edit gave the old figure that date, and left the figure as it was."}
UNSOURCED = "it is about a living person, and the other wiki cites nothing for it"
_NARROWED = "the later figure has a remark that the bot cannot read, so it may be of something else"
_LOOSE = "the two fields are far apart on many pages, so they may not measure the same here"
_DOLLARS = "one of the pages does not say which dollar it means"


def ready_at(is_ready: bool, context: Context) -> int:
    """0 for an outside fact that is ready, else tomorrow: only `compare` makes it so, by seeing it again."""
    return 0 if is_ready else context.clock.now + DAY


def compared(sample: Sample) -> Iterator[tuple[Box, OutsideFacts]]:
    """The sample's infoboxes that are about their page's subject, each with its outside facts."""
    for box in sample.boxes if len(sample.boxes) >= MIN_PAGES else ():
        is_main = box in islice(box.article.main_boxes.values(), MAX_BOXES)
        if is_main and (facts := sample.context.library.outside(box.article.id)):
            yield box, facts


def _subject(box: Box, theirs: Iterable[tuple[str, BoxFigures]], context: Context) -> Subject:
    ours, figures, dates = box_figures(box, context), {}, dict[Column, Date]()
    for wiki, read in (HOME, ours), *theirs:
        for name, series in read.figures.items():
            figures[Column(wiki, read.template, name)] = [figure.quantity for figure in series]
        dates |= {Column(wiki, read.template, name): date for name, date in read.dates.items()}
    past = {Column(HOME, ours.template, name): past_figures(box, name) for name in ours.figures}
    return Subject(figures=figures, dates=dates, past=past)


def learn_measures(
    sample: Sample, kind: str, outside: Callable[[OutsideFacts], Sequence[tuple[str, BoxFigures]]]
) -> Iterator[Rule]:
    """A rule for each field whose figures agree with the boxes that `outside` gives with their wikis."""
    pages = ((box, outside(facts)) for box, facts in compared(sample))
    subjects = [_subject(box, theirs, sample.context) for box, theirs in pages if theirs]
    measures, dated_by, dated = match(subjects)
    for measure in measures:
        pairs = [
            pair
            for subject, other in product(dated, measure.others)
            if other not in measure.loose
            for pair in product(subject.figures.get(measure.own, ())[:1], subject.figures.get(other, ()))
        ]
        yield sample.rule(
            kind,
            measure.own.field,
            form=FORM,
            hits=measure.hits,
            trials=measure.trials,
            others=[
                other._asdict() | {"dated_by": dated_by.get(other, ""), "is_loose": other in measure.loose}
                for other in measure.others
            ],
            dated_by=dated_by.get(measure.own, ""),
            pace=learn_pace(pairs),
            is_money=2 * sum(own.is_money for own, _ in pairs) > len(pairs),
        )


class OwnFigures:
    """The figures of one of this wiki's infoboxes, to be set beside outside ones by the rules of one kind."""

    def __init__(self, box: Box, kind: str, facts: OutsideFacts, context: Context) -> None:
        self._box, self._kind, self._facts, self._context = box, kind, facts, context
        self._proposer = Proposer(box, kind, context)

    def _property(self, name: str) -> str:
        return known.property if (known := self._box.fields[name].profile) else ""

    def _dating_field(self, rule: Rule) -> str:
        """The other field that dates the rule's field, or ""."""
        if dated := dating(self._box, rule.field, self._context):
            return dated.field if dated.field != rule.field else ""
        learned: str = rule.terms.get("dated_by", "")
        return learned if learned in self._box.filled else ""

    @cached_property
    def _index(self) -> tuple[list[tuple[float, str, Quantity]], dict[str, dict[str, int]]]:
        """The figures with many digits, by size; and for each property, when each field's last date ends."""
        by_size, ends = [], defaultdict[str, dict[str, int]](dict)
        for name, figures in box_figures(self._box, self._context).figures.items():
            series = [figure.quantity for figure in figures]
            by_size += [(size, name, old) for old in series if digits(old) > TELLING for size in sizes(old)]
            if self._property(name) and series[0].as_of:  # the others of a series are earlier
                ends[self._property(name)][name] = series[0].as_of.end
        return sorted(by_size, key=itemgetter(0)), ends

    def _has_it_elsewhere(self, name: str, new: Quantity) -> bool:
        """Whether another field gives the figure or a later one, as an estimate does beside a census."""
        by_size, ends = self._index
        for size in sizes(new) if digits(new) > TELLING else ():
            at = bisect_left(by_size, size, key=itemgetter(0))
            nearest = by_size[max(at - NEAREST, 0) : at + NEAREST]
            if any(other != name and agree(old, new) for _, other, old in nearest):
                return True
        start = (new.as_of or NEVER).start
        return any(other != name and end >= start for other, end in ends[self._property(name)].items())

    def _first_date(self, rule: Rule) -> Date | None:
        """The date that the figure had before an edit changed only that; None if none did."""
        field, dated_by = self._box.fields[rule.field], self._dating_field(rule)
        step = self._box.fields[dated_by or rule.field].steps[-1]
        if not step.before:
            return None
        if dated_by:
            return latest_date(step.before) if step.time > field.written_at + SITTING else None
        before, now = step.before.quantity, field.value.quantity
        return before.as_of if before and now and before.amount == now.amount else None

    def later(self, rule: Rule, offers: Sequence[Offer]) -> Choice | None:
        """The offer that supersedes the figure in the rule's field; None if there is none."""
        box, context = self._box, self._context
        if not offers or not (figures := dated_figures(box, rule.field, context)):
            return None
        field, figure = (
            box.fields[rule.field],
            box_figures(box, context).dated(figures[0], self._dating_field(rule)),
        )
        own = figure.quantity
        if rule.terms.get("is_money") and not own.is_money:
            return None
        offers = [offer._replace(figure=in_years_of(figure, offer.figure)) for offer in offers]
        offers = list(
            compress(offers, on_same_basis(field, figure, [offer.figure for offer in offers], context))
        )
        if not (choice := self._choose(rule, own, offers)):
            return None
        # A source that has our very figure shows that it measures the same.
        proven = {offer.source for offer in offers if digits(own) >= TELLING and agree(offer.quantity, own)}
        may_differ = own.is_money and has_other_dollars(box)

        def doubt(offer: Offer) -> str:
            if may_differ and (figure.is_bare_dollar or offer.figure.is_bare_dollar):
                return _DOLLARS
            if Mark.NARROWED in offer.figure.marks:
                return _NARROWED
            return _LOOSE if offer.is_loose else ""

        doubts = [doubt(offer) if offer.source not in proven else "" for offer in offers]
        if not any(doubts):
            return choice
        sure = [offer for offer, why in zip(offers, doubts, strict=True) if not why]
        return self._choose(rule, own, sure) or choice._replace(doubt=next(filter(None, doubts)))

    def _choose(self, rule: Rule, own: Quantity, offers: Sequence[Offer]) -> Choice | None:
        unlearned = 0.0 if self._property(rule.field) in ("", POPULATION) else BRISK
        past, pace = past_figures(self._box, rule.field), rule.terms.get("pace") or unlearned
        choice = choose(own, past, offers, pace)
        if not choice and own.as_of and (first := self._first_date(rule)):
            # An editor gave the old figure the newer one's date, which leaves it the old figure.
            choice = choose(own._replace(as_of=first), past, offers, pace)
            choice = choice if choice and choice.best.as_of.agrees(own.as_of) else None
        return None if choice and self._has_it_elsewhere(rule.field, choice.best.quantity) else choice

    def evidence(
        self, rule: Rule, choice: Choice, message: str, audit: Measured, citation: Citation | None
    ) -> Evidence:
        """The case for the chosen figure. Its message can use {was}, {as_of} and, of sisters, {wikis}."""
        box, best, dated_by = self._box, choice.best, self._dating_field(rule)
        citation = citation if citation and can_back(citation, best.as_of) else None
        dates = {"was": in_words(choice.was), "as_of": in_words(best.as_of)}
        dated = dating(box, rule.field, self._context)
        is_unsourced = not citation and is_of_the_living(box.article, self._facts, self._context.clock.now)
        end = ending(box, self._context)
        is_after_end = end and end.date and best.as_of.start > end.date.end
        doubt = "its subject had ended before the later figure's date" if is_after_end else choice.doubt
        proposal = self._proposer.proposal(rule.field, dated_by, choice, citation)
        # A plain year does not tell which of two seasons it is of.
        is_in_seasons = any(own.period for own in dated_figures(box, rule.field, self._context)[:1])
        has_season = not is_in_seasons or best.figure.period or best.as_of.month
        return Evidence(
            part=box.fields[rule.field],
            rule=rule,
            confidence=confidence(audit, rule, is_cited=bool(citation), sources=len(choice.backing)),
            message=message,
            facts=dates | ({"wikis": ", ".join(offer.wiki for offer in choice.backing)} if best.wiki else {}),
            remarks=list(REDATED) if dated and dated.date.agrees(best.as_of) else (),
            since=min(best.as_of.end, best.figure.standing.since),
            sources=[offer.source for offer in choice.backing],
            premises=[box.fields[dated_by]] if dated_by else (),
            proposal=proposal if has_season else replace(proposal, refusal=Refusal.MARKUP),
            doubt=UNSOURCED if is_unsourced else doubt,
            ready_at=ready_at(best.figure.standing.settled, self._context),
        )

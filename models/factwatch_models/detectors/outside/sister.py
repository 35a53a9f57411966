"""The same article in another language gives a figure for a later date."""

from collections.abc import Iterator
from dataclasses import replace

from ...document.document import PageFacts
from ...findings.evidence import Context, Detector, Evidence, Sample
from ...findings.support import together
from ...records import Rule, Tier
from .boxes import main_boxes
from .facts import BoxFigures, OutsideFacts
from .later import Offer
from .measures import figure_evidence, later_figure, learn_measures

KIND = "sister"
CONFIDENCE = 0.95  # of one sister alone; its audit showed a little more
_ECHO = 0.5  # what each further one adds: sisters copy from each other


def _boxes(facts: OutsideFacts) -> list[tuple[str, BoxFigures]]:
    return [(page.wiki, box) for page in facts.sisters for box in page.boxes]


def learn(sample: Sample) -> Iterator[Rule]:
    return learn_measures(sample, KIND, _boxes)


def _offers(rule: Rule, facts: OutsideFacts) -> Iterator[Offer]:
    boxes = {(page.wiki, box.template): (page, box) for page in facts.sisters for box in page.boxes}
    for other in rule.terms["others"]:
        if found := boxes.get((other["wiki"], other["template"])):
            page, box = found
            for figure in box.figures.get(other["field"], ()):
                dated = figure.quantity._replace(
                    as_of=figure.quantity.as_of or box.dates.get(other["dated_by"])
                )
                yield Offer(figure=figure._replace(quantity=dated), source=page.source, wiki=page.wiki)


def check(page: PageFacts, context: Context) -> Iterator[Evidence]:
    if not (facts := context.library.outside(page.id)):
        return
    for box in main_boxes(page):
        for rule in context.rules.of(KIND, box.family):
            if rule.field in box.filled and (
                choice := later_figure(box, rule, list(_offers(rule, facts)), context)
            ):
                best, *others = choice.offers
                agreeing = [one for one in others if one.figure.standing.settled]
                evidence = figure_evidence(
                    box,
                    rule,
                    choice,
                    context,
                    message="sisters" if agreeing else "sister",
                    confidence=together([CONFIDENCE, *[_ECHO] * len(agreeing)]),
                    citation=best.figure.citation,
                )
                wikis = ", ".join(one.wiki for one in (best, *agreeing))
                yield replace(evidence, facts={**evidence.facts, "wikis": wikis})


DETECTOR = Detector(
    kind=KIND,
    tier=Tier.STALE,
    order=15,
    messages={
        "sister": "This figure is for {was}; the article on {wikis} has one for {as_of}.",
        "sisters": "This figure is for {was}; the articles on {wikis} agree on a later one, for {as_of}.",
    },
    audited=0.967,
    check=check,
    learn=learn,
)

"""The same article in another language gives a figure for a later date."""

from collections.abc import Iterator
from dataclasses import replace

from ...document import Article
from ...findings.evidence import Context, Detector, Evidence, Measured, Sample
from ...findings.outside_facts import BoxFigures, OutsideFacts
from ...records import Rule, Tier
from ...support import together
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


def check(article: Article, context: Context) -> Iterator[Evidence]:
    if not (facts := context.library.outside(article.id)):
        return
    for box in article.main_boxes.values():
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
    description="The article in another language has a later figure.",
    tier=Tier.STALE,
    order=15,
    messages={
        "sister": "This figure is for {was}; the article on {wikis} has one for {as_of}.",
        "sisters": "This figure is for {was}; the articles on {wikis} agree on a later one, for {as_of}.",
    },
    measured=Measured(true=116, judged=120),
    check=check,
    learn=learn,
)

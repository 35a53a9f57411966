"""The same article in another language gives a figure for a later date."""

from collections.abc import Iterator, Mapping

from ...document import Article
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...findings.outside_facts import BoxFigures, OutsideFacts, SisterPage
from ...records import Rule, Tier
from ...support import together
from .later import Offer
from .measures import OwnFigures, learn_measures

KIND = "sister"
CONFIDENCE = 0.95  # of one sister alone; its audit showed a little more
_FURTHER = 0.5  # what each further one adds: sisters copy from each other


def _boxes(facts: OutsideFacts) -> list[tuple[str, BoxFigures]]:
    return [(page.wiki, box) for page in facts.sisters for box in page.boxes]


def _offers(rule: Rule, boxes: Mapping[tuple[str, str], tuple[SisterPage, BoxFigures]]) -> Iterator[Offer]:
    for other in rule.terms["others"]:
        if found := boxes.get((other["wiki"], other["template"])):
            page, box = found
            for figure in box.figures.get(other["field"], ()):
                as_of = figure.quantity.as_of or box.dates.get(other["dated_by"])
                dated = figure.quantity._replace(as_of=as_of)
                yield Offer(figure=figure._replace(quantity=dated), source=page.source, wiki=page.wiki)


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    if not (facts := context.library.outside(article.id)):
        return
    theirs = {(page.wiki, box.template): (page, box) for page in facts.sisters for box in page.boxes}
    for box in article.main_boxes.values():
        own = OwnFigures(box, KIND, facts, context)
        for rule in context.rules.of(KIND, box.family):
            if rule.field in box.filled and (choice := own.later(rule, list(_offers(rule, theirs)))):
                further = [_FURTHER] * (len(choice.backing) - 1)
                message, confidence = "sisters" if further else "sister", together([CONFIDENCE, *further])
                yield own.evidence(rule, choice, message, confidence, choice.best.figure.citation)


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
    check=_check,
    learn=lambda sample: learn_measures(sample, KIND, _boxes),
)

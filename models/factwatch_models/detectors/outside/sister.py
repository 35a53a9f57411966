"""The same article in another language gives a figure for a later date."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import chain

from ...document import Article, Box
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...findings.outside_facts import BoxFigures, OutsideFacts, SisterPage
from ...fixes.dependents import how_to_fix
from ...records import Rule, Tier
from ...wikitext.values.plausibility import distance
from .amounts import TELLING, digits
from .boxes import subject_boxes
from .later import Choice, Offer
from .measures import REDATED, OwnFigures, learn_measures

KIND = "sister"
AUDIT = Measured(true=441, judged=454)
_MISPLACED = "another language gives this figure, or the later one, for something else"
_WHOLE = "the later figure may be the total of this part and the others"
_GROWTH = 0.2  # as a distance; a part that grew by less is taken for itself
_Boxes = Mapping[tuple[str, str], tuple[SisterPage, BoxFigures]]  # by wiki and template


def _boxes(facts: OutsideFacts) -> list[tuple[str, BoxFigures]]:
    return [(page.wiki, box) for page in facts.sisters for box in page.boxes]


def _offers(rule: Rule, boxes: _Boxes) -> Iterator[Offer]:
    for other in rule.terms["others"]:
        if found := boxes.get((other["wiki"], other["template"])):
            page, box = found
            for figure in box.figures.get(other["field"], ()):
                dated = box.dated(figure, other["dated_by"])
                yield Offer(dated, page.source, wiki=page.wiki, is_loose=other.get("is_loose", False))


def _amounts(theirs: _Boxes) -> dict[float, set[tuple[str, str]]]:
    """The infoboxes that give each amount of many digits."""
    found = defaultdict(set)
    for key, (_, box) in theirs.items():
        for figure in chain.from_iterable(box.figures.values()):
            if digits(figure.quantity) > TELLING:
                found[figure.quantity.amount].add(key)
    return found


def _is_misplaced(amount: float, rule: Rule, theirs: _Boxes, having: Set[tuple[str, str]]) -> bool:
    """Whether sisters have the amount as something else, as the undergraduates beside all students."""
    votes = [
        any(figure.quantity.amount == amount for figure in figures)
        for other in rule.terms["others"]
        if (key := (other["wiki"], other["template"])) in having and not other.get("is_loose")
        if (figures := theirs[key][1].figures.get(other["field"]))
    ]
    return bool(votes) and 2 * sum(votes) <= len(votes)


def _is_of_the_whole(box: Box, name: str, choice: Choice) -> bool:
    """Whether the later figure is nearer to the sum of this part and the others, as all staff would be."""
    if not (wholes := how_to_fix(box, name).needs):
        return False
    parts = (
        field.value.quantity for other, field in box.filled.items() if how_to_fix(box, other).needs == wholes
    )
    whole, new = sum(part.amount for part in parts if part), choice.best.quantity.amount
    return distance(new, choice.own.amount) > max(distance(new, whole), _GROWTH)


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    if not (facts := context.library.outside(article.id)):
        return
    theirs = {(page.wiki, box.template): (page, box) for page in facts.sisters for box in page.boxes}
    having = _amounts(theirs)
    for box in subject_boxes(article):
        own = OwnFigures(box, KIND, facts, context)
        for rule in context.rules.of(KIND, box.family):
            if rule.field in box.filled and (choice := own.later(rule, list(_offers(rule, theirs)))):
                amounts = (figure.amount for figure in (choice.own, choice.best.quantity))
                if any(_is_misplaced(amount, rule, theirs, having[amount]) for amount in amounts):
                    choice = choice._replace(doubt=_MISPLACED)
                elif _is_of_the_whole(box, rule.field, choice):
                    choice = choice._replace(doubt=_WHOLE)
                message = "sisters" if choice.backing[1:] else "sister"
                yield own.evidence(rule, choice, message, AUDIT, choice.best.figure.citation)


DETECTOR = Detector(
    kind=KIND,
    description="The article in another language has a later figure.",
    tier=Tier.STALE,
    order=15,
    messages={
        **REDATED,
        "sister": "This figure is for {was}; the article on {wikis} has one for {as_of}.",
        "sisters": "This figure is for {was}; the articles on {wikis} agree on a later one, for {as_of}.",
    },
    measured=AUDIT,
    check=_check,
    learn=lambda sample: learn_measures(sample, KIND, _boxes),
)

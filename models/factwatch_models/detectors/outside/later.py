"""Of the figures that outside sources give for a field, the one to propose."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from ...findings.outside_facts import NEVER, OutsideFigure
from ...records import Source
from ...wikitext.values import Date, Quantity
from ...wikitext.values.plausibility import MAX_DISTANCE, distance, drift_time, is_plausible, years_between
from .amounts import TELLING, agree, digits, in_unit_of

_OTHER_MEASURE = 0.15  # two figures for one date that differ by more do not measure the same
_RESTATED = 0.001  # accounts that differ by less are of one period
_OTHER_COUNT = 0.03  # two figures for one date that differ by more were not counted alike
_RARE = 4  # times a field's median pace
_MIN_PACES = 10  # to learn a pace from


class Offer(NamedTuple):
    """An outside figure, and the page that gives it."""

    figure: OutsideFigure
    source: Source
    wiki: str = ""  # the sister's database name

    @property
    def quantity(self) -> Quantity:
        """The figure's amount, unit and date."""
        return self.figure.quantity

    @property
    def as_of(self) -> Date:
        """The figure's date, or `NEVER`."""
        return self.quantity.as_of or NEVER


Group = Sequence[Offer]  # one from each source that gives the same figure, best first


class Choice(NamedTuple):
    """A later figure, with the sources that give it."""

    was: Date  # what our own figure holds for
    offers: Group
    doubt: str  # why it is not fit to propose, or ""

    @property
    def best(self) -> Offer:
        """The offer to quote and cite."""
        return self.offers[0]

    @property
    def backing(self) -> list[Offer]:
        """The best offer, and the others that have settled."""
        return [self.best, *(offer for offer in self.offers[1:] if offer.figure.standing.settled)]


def learn_pace(pairs: Iterable[tuple[Quantity, Quantity]]) -> float:
    """How fast a measure can move in a year, from its figures of different years; 0 if they are too few."""
    paces = [
        min(distance(a.amount, other.amount), MAX_DISTANCE) / drift_time(a, b)
        for a, b in pairs
        if years_between(a, b) and (other := in_unit_of(b, a))
    ]
    return round(_RARE * median(paces), 3) if len(paces) >= _MIN_PACES else 0.0


def _is_close(a: Quantity, b: Quantity) -> bool:
    """Whether two figures for one date can be of one measure."""
    has_same_sign = (a.amount < 0) == (b.amount < 0)
    return agree(a, b) or (has_same_sign and distance(a.amount, b.amount) <= _OTHER_MEASURE)


def _is_same(a: Quantity, b: Quantity) -> bool:
    return agree(a, b) or (a.is_money and distance(a.amount, b.amount) < _RESTATED)


def _likelier(quantity: Quantity, others: Iterable[float]) -> Quantity:
    """Of the two readings of "4.029", the one whose size more figures of the same measure have."""
    if not (alternative := quantity.alternative):
        return quantity
    votes = [distance(alternative, other) < distance(quantity.amount, other) for other in others]
    if 2 * sum(votes) <= len(votes):
        return quantity._replace(alternative=None)
    precision = quantity.precision * abs(alternative / quantity.amount)
    return quantity._replace(amount=alternative, precision=precision, alternative=None)


def _comparable(own: Quantity, offers: Iterable[Offer]) -> tuple[Quantity, list[Offer]]:
    """Our figure and the dated offers, in our unit and each with one reading."""
    converted = [(offer, quantity) for offer in offers if (quantity := in_unit_of(offer.quantity, own))]
    figures = [own, *(quantity for _, quantity in converted)]
    amounts = [figure.amount for figure in figures]
    own, *read = (_likelier(figure, amounts[:at] + amounts[at + 1 :]) for at, figure in enumerate(figures))
    # A minus sign is often left to a word or an arrow, and never added by mistake.
    losses = [figure._replace(amount=-figure.amount) for figure in read if figure.amount < 0]
    return own, [
        offer._replace(figure=offer.figure._replace(quantity=quantity))
        for (offer, _), quantity in zip(converted, read, strict=True)
        if quantity.as_of and not any(agree(quantity, loss) for loss in losses)
    ]


def _merit(offer: Offer) -> tuple[bool, bool, bool, float]:
    figure = offer.figure
    is_cited = bool(figure.citation or figure.stated_in)
    return figure.standing.settled, figure.preferred, is_cited, digits(offer.quantity)


def _by_figure(offers: Iterable[Offer]) -> list[list[Offer]]:
    """Those that agree, together. The earliest year leads, since old figures get carried over."""
    groups: list[list[Offer]] = []
    for offer in sorted(sorted(offers, key=_merit, reverse=True), key=lambda offer: offer.as_of.year):
        is_telling = digits(offer.quantity) >= TELLING
        for group in groups:
            first = group[0]
            if agree(offer.quantity, first.quantity) and (is_telling or offer.as_of.year == first.as_of.year):
                group += [offer] * all(other.source != offer.source for other in group)
                break
        else:
            groups.append([offer])
    return groups


def _supersedes(group: Group, own: Quantity, same: Sequence[Offer]) -> bool:
    """Sources may give our own figure for that date, as where they name a fiscal year otherwise."""
    new = group[0].quantity
    standing = [offer.quantity for offer in same if not new.is_later_than(offer.quantity)]
    is_outvoted = len(standing) >= len(group) or any(figure.is_later_than(new) for figure in standing)
    return new.is_later_than(own) and not _is_same(new, own) and not is_outvoted


def _is_forecast(offer: Offer) -> bool:
    return offer.figure.forecast or offer.as_of.start > offer.figure.standing.since


def _reachable(own: Quantity, groups: Iterable[Group], pace: float) -> list[Group]:
    """The later figures that time can explain, starting from ours or from one on the way."""
    steps, found = [own], []
    for group in sorted(groups, key=lambda group: group[0].as_of):
        new = group[0].quantity
        if any(new.is_later_than(old) and is_plausible(old, new, pace) for old in steps):
            steps += [new] * (not _is_forecast(group[0]))
            found.append(group)
    return found


def _doubt(own: Quantity, group: Group, reachable: Sequence[Group], offers: Iterable[Offer]) -> str:
    best = group[0]
    if _is_forecast(best):
        return "the later figure is a forecast"
    if group not in reachable:
        return "the time between cannot explain the difference, so the later figure may be of something else"
    was = own.as_of or NEVER
    theirs = [offer.quantity for offer in offers if offer.source == best.source and offer.as_of.agrees(was)]
    if theirs and not any(_is_close(own, figure) for figure in theirs):
        return "the source gives quite another figure for this one's date, so it may measure something else"
    nearest = min(theirs, key=lambda figure: distance(figure.amount, best.quantity.amount), default=own)
    is_other_count = not agree(nearest, own) and distance(nearest.amount, own.amount) > _OTHER_COUNT
    if is_other_count and any(agree(figure, own) for figure in theirs):
        return "the source counts in two ways, and the later figure seems to follow the other one"
    rivals = (rival for rival in reachable if rival[0].as_of.agrees(best.as_of))
    heavy = (rival[0].quantity for rival in rivals if _weight(rival) >= _weight(group))
    if not all(_is_close(best.quantity, figure) for figure in heavy):
        return "the sources give quite different figures for the later date"
    return ""


def _weight(group: Group) -> tuple[bool, int]:
    return group[0].figure.preferred, len(group)


def choose(own: Quantity, past: Sequence[Quantity], offers: Sequence[Offer], pace: float) -> Choice | None:
    """The latest figure that is fit to propose; else the latest one, with the doubt. None if none is later.

    `past` are the figures that the field held before.
    """
    own, offers = _comparable(own, offers)
    # Where a source has our own figure, it tells what that measures, and for how long it has held.
    is_telling = digits(own) >= TELLING
    same = [offer for offer in offers if _is_same(offer.quantity, own) and (own.as_of or is_telling)]
    if not (was := own.as_of or max((offer.as_of for offer in same), default=None)):
        return None
    own = own._replace(as_of=was)
    scopes = {offer.figure.scope for offer in same if is_telling}
    offers = [offer for offer in offers if offer.figure.scope == min(scopes, default=())]
    groups = (group for group in _by_figure(offers) if _supersedes(group, own, same))
    past = [old for old in past if digits(old) > TELLING]
    later = [group for group in groups if not any(agree(group[0].quantity, old) for old in past)]
    reachable = _reachable(own, later, pace)
    choices = [Choice(was=was, offers=group, doubt=_doubt(own, group, reachable, offers)) for group in later]
    sound = [choice for choice in choices if not choice.doubt]
    fit = [choice for choice in sound if choice.best.figure.standing.settled] or sound or choices
    figures = [choice.best.quantity for choice in fit]
    latest = (choice for choice in fit if not any(new.is_later_than(choice.best.quantity) for new in figures))

    def rank(choice: Choice) -> tuple[tuple[bool, int], bool, float]:
        figure = choice.best.figure
        return _weight(choice.offers), bool(figure.citation), -distance(figure.quantity.amount, own.amount)

    return max(latest, key=rank, default=None)

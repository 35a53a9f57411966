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
    figure: OutsideFigure
    source: Source
    wiki: str = ""  # the sister's database name

    @property
    def quantity(self) -> Quantity:
        return self.figure.quantity

    @property
    def as_of(self) -> Date:
        return self.quantity.as_of or NEVER


Group = Sequence[Offer]  # one from each source that gives the same figure, best first


class Choice(NamedTuple):
    was: Date  # what our own figure holds for
    offers: Group
    doubt: str

    @property
    def best(self) -> Offer:
        return self.offers[0]


def pace(pairs: Iterable[tuple[Quantity, Quantity]]) -> float:
    """How fast a measure can move in a year, from its figures of different years; 0 if they are too few."""
    paces = [
        min(distance(a.amount, other.amount), MAX_DISTANCE) / drift_time(a, b)
        for a, b in pairs
        if years_between(a, b) and (other := in_unit_of(b, a))
    ]
    return round(_RARE * median(paces), 3) if len(paces) >= _MIN_PACES else 0.0


def _is_close(a: Quantity, b: Quantity) -> bool:
    """Whether two figures for one date can be of one measure."""
    return agree(a, b) or (
        (a.amount < 0) == (b.amount < 0) and distance(a.amount, b.amount) <= _OTHER_MEASURE
    )


def _is_same(a: Quantity, b: Quantity) -> bool:
    return agree(a, b) or (a.is_money and distance(a.amount, b.amount) < _RESTATED)


def _likelier(quantity: Quantity, others: Iterable[Quantity]) -> Quantity:
    """Of the two readings of "4.029", the one whose size more figures of the same measure have."""
    if not (alternative := quantity.alternative):
        return quantity
    votes = [distance(alternative, one.amount) < distance(quantity.amount, one.amount) for one in others]
    if 2 * sum(votes) <= len(votes):
        return quantity._replace(alternative=None)
    precision = quantity.precision * abs(alternative / quantity.amount)
    return quantity._replace(amount=alternative, precision=precision, alternative=None)


def _comparable(own: Quantity, offers: Iterable[Offer]) -> tuple[Quantity, list[Offer]]:
    """Our figure and the dated offers, in our unit and each with one reading."""
    converted = [(one, quantity) for one in offers if (quantity := in_unit_of(one.quantity, own))]
    figures = [own, *(quantity for _, quantity in converted)]
    own, *read = (_likelier(one, figures[:index] + figures[index + 1 :]) for index, one in enumerate(figures))
    # A minus sign is often left to a word or an arrow, and never added by mistake.
    losses = [one._replace(amount=-one.amount) for one in read if one.amount < 0]
    return own, [
        offer._replace(figure=offer.figure._replace(quantity=quantity))
        for (offer, _), quantity in zip(converted, read, strict=True)
        if quantity.as_of and not any(agree(quantity, loss) for loss in losses)
    ]


def _merit(offer: Offer) -> tuple[bool, bool, bool, float]:
    figure = offer.figure
    return (
        figure.standing.settled,
        figure.preferred,
        bool(figure.citation or figure.stated_in),
        digits(offer.quantity),
    )


def _by_figure(offers: Iterable[Offer]) -> list[list[Offer]]:
    """Those that agree, together. The earliest year leads, since old figures get carried over."""
    groups: list[list[Offer]] = []
    for offer in sorted(sorted(offers, key=_merit, reverse=True), key=lambda one: one.as_of.year):
        is_telling = digits(offer.quantity) >= TELLING
        for group in groups:
            if agree(offer.quantity, group[0].quantity) and (
                is_telling or offer.as_of.year == group[0].as_of.year
            ):
                group += [offer] * all(one.source != offer.source for one in group)
                break
        else:
            groups.append([offer])
    return groups


def _supersedes(group: Group, own: Quantity, same: Sequence[Offer]) -> bool:
    """Sources may give our own figure for that date, as where they name a fiscal year otherwise."""
    new = group[0].quantity
    standing = [one for one in same if not new.is_later_than(one.quantity)]
    is_outvoted = len(standing) >= len(group) or any(one.quantity.is_later_than(new) for one in standing)
    return new.is_later_than(own) and not _is_same(new, own) and not is_outvoted


def _is_forecast(offer: Offer) -> bool:
    return offer.figure.forecast or offer.as_of.start > offer.figure.standing.since


def _reachable(own: Quantity, groups: Iterable[Group], learned_pace: float) -> list[Group]:
    """The later figures that time can explain, starting from ours or from one on the way."""
    steps, found = [own], []
    for group in sorted(groups, key=lambda one: one[0].as_of):
        new = group[0].quantity
        if any(new.is_later_than(old) and is_plausible(old, new, learned_pace) for old in steps):
            steps += [new] * (not _is_forecast(group[0]))
            found.append(group)
    return found


def _doubt(own: Quantity, group: Group, reachable: Sequence[Group], offers: Iterable[Offer]) -> str:
    best = group[0]
    if _is_forecast(best):
        return "the later figure is a forecast"
    if group not in reachable:
        return "the time between cannot explain the difference, so the later figure may be of something else"
    theirs = [
        one.quantity for one in offers if one.source == best.source and one.as_of.agrees(own.as_of or NEVER)
    ]
    if theirs and not any(_is_close(own, one) for one in theirs):
        return "the source gives quite another figure for this one's date, so it may measure something else"
    nearest = min(theirs, key=lambda one: distance(one.amount, best.quantity.amount), default=own)
    if (
        any(agree(one, own) for one in theirs)
        and not agree(nearest, own)
        and distance(nearest.amount, own.amount) > _OTHER_COUNT
    ):
        return "the source counts in two ways, and the later figure seems to follow the other one"
    rivals = (
        one[0] for one in reachable if one[0].as_of.agrees(best.as_of) and _weight(one) >= _weight(group)
    )
    if not all(_is_close(best.quantity, one.quantity) for one in rivals):
        return "the sources give quite different figures for the later date"
    return ""


def _weight(group: Group) -> tuple[bool, int]:
    return group[0].figure.preferred, len(group)


def choose(
    own: Quantity, past: Sequence[Quantity], offers: Sequence[Offer], learned_pace: float
) -> Choice | None:
    """The latest figure that is fit to propose; else the latest one, with the doubt. None if none is later.

    `past` are the figures that the field held before.
    """
    own, offers = _comparable(own, offers)
    # Where a source has our own figure, it tells what that measures, and for how long it has held.
    same = [one for one in offers if _is_same(one.quantity, own) and (own.as_of or digits(own) >= TELLING)]
    if not (was := own.as_of or max((one.as_of for one in same), default=None)):
        return None
    own = own._replace(as_of=was)
    scopes = {one.figure.scope for one in same if digits(own) >= TELLING}
    offers = [one for one in offers if one.figure.scope == min(scopes, default=())]
    later = [
        group
        for group in _by_figure(offers)
        if _supersedes(group, own, same)
        and not any(digits(old) > TELLING and agree(group[0].quantity, old) for old in past)
    ]
    reachable = _reachable(own, later, learned_pace)
    choices = [Choice(was=was, offers=group, doubt=_doubt(own, group, reachable, offers)) for group in later]
    sound = [one for one in choices if not one.doubt]
    fit = [one for one in sound if one.best.figure.standing.settled] or sound or choices
    latest = (
        one for one in fit if not any(other.best.quantity.is_later_than(one.best.quantity) for other in fit)
    )
    return max(
        latest,
        key=lambda one: (
            _weight(one.offers),
            bool(one.best.figure.citation),
            -distance(one.best.quantity.amount, own.amount),
        ),
        default=None,
    )

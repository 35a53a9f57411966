"""Of the figures that outside sources give for a field, the one to propose."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import log, sqrt
from statistics import median
from typing import NamedTuple

from ...records import Source
from ...wikitext.values import Date, Quantity
from .amounts import TELLING, agree, digits, distance, in_unit_of, is_later, years_between
from .facts import Figure

# How far a figure can move, as the logarithm of a ratio: at once, as by a new count, and in each year.
_COUNT_LEAP, _COUNT_PACE = 0.15, 0.04
_MONEY_LEAP, _MONEY_PACE = 0.7, 0.3
_MAX_DISTANCE = log(100)  # beyond this, a scale word was lost
_OTHER_COUNT = 0.03  # two figures for one date that differ by more were not counted alike
_RARE = 4  # times a field's median pace
_MIN_PACES = 10  # to learn a pace from


class Offer(NamedTuple):
    figure: Figure
    source: Source
    place: str  # the field or the property that holds it there

    @property
    def quantity(self) -> Quantity:
        return self.figure.quantity

    @property
    def as_of(self) -> Date:
        return self.quantity.as_of or Date(0)


class Choice(NamedTuple):
    was: Date  # what our own figure holds for
    offers: Sequence[Offer]  # one from each source that gives the figure, best first
    doubt: str


def _time(old: Quantity, new: Quantity) -> float:
    """The years that count. A population follows a trend, whereas accounts rise and fall."""
    years = max(years_between(old, new), 1)
    return sqrt(years) if old.is_money else years


def pace(pairs: Iterable[tuple[Quantity, Quantity]]) -> float:
    """How fast a measure can move in a year, from its figures of different years; 0 if they are too few."""
    paces = [
        min(distance(a.amount, other.amount), _MAX_DISTANCE) / _time(a, b)
        for a, b in pairs
        if years_between(a, b) and (other := in_unit_of(b, a))
    ]
    return round(_RARE * median(paces), 3) if len(paces) >= _MIN_PACES else 0.0


def _is_within_reach(old: Quantity, new: Quantity, learned_pace: float) -> bool:
    leap, usual = (_MONEY_LEAP, _MONEY_PACE) if old.is_money else (_COUNT_LEAP, _COUNT_PACE)
    reach = max(leap, 2 * learned_pace) + max(usual, learned_pace) * _time(old, new)
    is_turn = (old.amount < 0) != (new.amount < 0)  # only a profit can turn into a loss
    return distance(old.amount, new.amount) <= min(reach, _MAX_DISTANCE) and (old.is_money or not is_turn)


def _is_close(a: Quantity, b: Quantity) -> bool:
    """Whether two figures for one date can be of one measure."""
    return agree(a, b) or ((a.amount < 0) == (b.amount < 0) and distance(a.amount, b.amount) <= _COUNT_LEAP)


def _read_near(quantity: Quantity, others: Sequence[Quantity]) -> Quantity:
    """Of the two readings of "4.029", the one that is nearer to other figures of the same measure."""
    amount = min(quantity.readings, key=lambda one: sum(distance(one, other.amount) for other in others))
    factor = abs(amount / quantity.amount) if amount != quantity.amount else 1
    return quantity._replace(amount=amount, precision=quantity.precision * factor, alternative=None)


def _comparable(own: Quantity, offers: Iterable[Offer]) -> list[Offer]:
    """The dated ones, in our unit."""
    found = [
        offer._replace(figure=offer.figure._replace(quantity=_read_near(quantity, [own])))
        for offer in offers
        if offer.quantity.as_of and (quantity := in_unit_of(offer.quantity, own))
    ]
    # A minus sign is often left to a word or an arrow, and never added by mistake.
    losses = [one.quantity._replace(amount=-one.quantity.amount) for one in found if one.quantity.amount < 0]
    return [one for one in found if not any(agree(one.quantity, loss) for loss in losses)]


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


def _doubt(
    own: Quantity, group: Sequence[Offer], groups: Sequence[Sequence[Offer]], learned_pace: float
) -> str:
    best = group[0]
    if best.figure.forecast or best.as_of.start > best.figure.standing.since:
        return "the later figure is a forecast"
    if not _is_within_reach(own, best.quantity, learned_pace):
        return (
            "the time between cannot explain the difference, so the later figure may measure something else"
        )
    for_our_date = [
        one
        for other in groups
        for one in other
        if one.source == best.source and own.as_of and one.as_of.agrees(own.as_of)
    ]
    if for_our_date and not any(_is_close(own, one.quantity) for one in for_our_date):
        return "the source gives quite another figure for this one's date, so it may measure something else"
    nearest = min(
        for_our_date, key=lambda one: distance(one.quantity.amount, best.quantity.amount), default=None
    )
    has_ours = any(agree(one.quantity, own) for one in for_our_date)
    if nearest and has_ours and distance(nearest.quantity.amount, own.amount) > _OTHER_COUNT:
        return "the source counts in two ways, and the later figure seems to follow the other one"
    rivals = (
        other[0]
        for other in groups
        if other[0].as_of.agrees(best.as_of)
        and (other[0].figure.preferred, len(other)) >= (best.figure.preferred, len(group))
        and _is_within_reach(own, other[0].quantity, learned_pace)
    )
    if not all(_is_close(best.quantity, one.quantity) for one in rivals):
        return "the sources give quite different figures for the later date"
    return ""


def choose(
    own: Quantity, past: Sequence[Quantity], offers: Sequence[Offer], learned_pace: float
) -> Choice | None:
    """The latest figure that is fit to propose; else the latest one, with the doubt. None if none is later.

    `past` are the figures that the field held before.
    """
    own = _read_near(own, [other for one in offers if (other := in_unit_of(one.quantity, own))])
    offers = _comparable(own, offers)
    # Where a source has our own figure, it tells what that measures, and for how long it has held.
    same = [one for one in offers if agree(one.quantity, own) and (own.as_of or digits(own) >= TELLING)]
    if not (was := own.as_of or max((one.as_of for one in same), default=None)):
        return None
    own = own._replace(as_of=was)
    scopes = {one.figure.scope for one in same if digits(own) >= TELLING} or {()}
    scopes = {()} if () in scopes else scopes
    groups = _by_figure(one for one in offers if one.figure.scope in scopes)
    superseded = [one for one in past if digits(one) > TELLING]
    later = [
        Choice(was=was, offers=group, doubt=_doubt(own, group, groups, learned_pace))
        for group in groups
        if all(is_later(group[0].quantity, one) for one in (own, *(one.quantity for one in same)))
        and not any(agree(a.quantity, b) for a, b in product(group[:1], superseded))
    ]
    sound = [one for one in later if not one.doubt]
    fit = [one for one in sound if one.offers[0].figure.standing.settled] or sound or later
    latest = [
        one
        for one in fit
        if not any(is_later(other.offers[0].quantity, one.offers[0].quantity) for other in fit)
    ]

    def rank(choice: Choice) -> tuple[object, ...]:
        best = choice.offers[0]
        return (
            best.figure.preferred,
            len(choice.offers),
            _merit(best)[:3],
            -distance(best.quantity.amount, own.amount),
        )

    return max(latest, key=rank, default=None)

"""Of the figures that outside sources give for a field, the one to propose."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from ...findings.outside_facts import NEVER, Mark, OutsideFigure
from ...records import Source
from ...wikitext.values import Date, Quantity
from ...wikitext.values.plausibility import MAX_DISTANCE, distance, drift_time, is_plausible, years_between
from .amounts import TELLING, agree, digits, in_unit_of, is_near

_OTHER_MEASURE = 0.15  # two figures for one date that differ by more do not measure the same
_RESTATED = 0.001  # accounts that differ by less are of one period
_RENAMED = 0.005  # likewise within a year, since a fiscal year is named after either of its ends
_OTHER_COUNT = 0.01  # two counts for one date that differ by more were not made alike
_OTHER_METHOD = 0.03  # likewise, if the source tells them apart by their day or their method
_RARE = 4  # times a field's median pace
_MIN_PACES = 10  # to learn a pace from


class Offer(NamedTuple):
    """An outside figure, and the page that gives it."""

    figure: OutsideFigure
    source: Source
    wiki: str = ""  # the sister's database name
    is_loose: bool = False  # its field holds our field's measure only on some pages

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

    own: Quantity  # our figure, with the date that it holds for
    offers: Group
    doubt: str  # why it is not fit to propose, or ""

    @property
    def was(self) -> Date:
        """The date of our figure."""
        return self.own.as_of or NEVER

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
    slack = _RENAMED if a.as_of and b.as_of and years_between(a, b) <= 1 else _RESTATED
    return agree(a, b) or (a.is_money and distance(a.amount, b.amount) < slack)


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
    figure = offer.figure
    return figure.forecast or Mark.FORECAST in figure.marks or offer.as_of.start > figure.standing.since


def _reachable(own: Quantity, groups: Iterable[Group], pace: float) -> list[Group]:
    """The later figures that time can explain, starting from ours or from one on the way."""
    steps, found = [own], []
    for group in sorted(groups, key=lambda group: group[0].as_of):
        new = group[0].quantity
        if any(new.is_later_than(old) and is_plausible(old, new, pace) for old in steps):
            steps += [new] * (not _is_forecast(group[0]))
            found.append(group)
    return found


def _counts_otherwise(own: Quantity, best: Offer, offers: Iterable[Offer]) -> bool:
    """Whether the source has another figure for our date: in place of ours, or unmarked beside it."""
    was = own.as_of or NEVER
    theirs = [offer for offer in offers if offer.source == best.source and offer.as_of.agrees(was)]
    if not theirs:
        return False
    if own.is_money:
        return not any(_is_close(own, offer.quantity) for offer in theirs)
    alike = [offer for offer in theirs if agree(offer.quantity, own)]
    if not alike:
        return all(distance(offer.quantity.amount, own.amount) > _OTHER_COUNT for offer in theirs)
    ours, moved = alike[0], distance(best.quantity.amount, own.amount)
    for other in (offer for offer in theirs if offer not in alike):
        gap, rest = (distance(other.quantity.amount, side.amount) for side in (own, best.quantity))
        is_told_apart = other.as_of != ours.as_of or other.figure.marks != ours.figure.marks
        if is_told_apart or best.figure.preferred:
            if gap > _OTHER_METHOD and rest < moved:
                return True
        elif gap < 2 * moved:  # the later figure may follow either
            return True
    return False


def _follows_others(own: Quantity, new: Quantity, offers: Iterable[Offer]) -> bool:
    """Whether most sources give quite another figure for our date, and the later one is nearer to theirs."""
    then = [offer for offer in offers if offer.as_of.agrees(own.as_of or NEVER)]
    unlike = [offer for offer in then if not _is_close(own, offer.quantity)]
    moved = distance(new.amount, own.amount)
    nearer = {offer.source for offer in unlike if distance(new.amount, offer.quantity.amount) < moved}
    return len(nearer) > len({offer.source for offer in then if offer not in unlike})


def _doubt(own: Quantity, group: Group, reachable: Sequence[Group], offers: Sequence[Offer]) -> str:
    best, new = group[0], group[0].quantity
    if _is_forecast(best):
        return "the later figure is a forecast"
    if group not in reachable:
        return "the time between cannot explain the difference, so the later figure may be of something else"
    if _counts_otherwise(own, best, offers):
        return "the source has another figure for this one's date, so it may count in another way"
    if _follows_others(own, new, offers):
        return "other languages count this one's date in another way, and the later figure follows theirs"
    others = [offer for offer in offers if offer.source != best.source and not _is_same(offer.quantity, own)]
    if best.wiki and not is_near(own, new) and not any(is_near(offer.quantity, new) for offer in others):
        return "the later figure is far from this one, and no other language bears it out"
    rivals = [rival for rival in reachable if rival[0].as_of.agrees(best.as_of)]

    def weight(side: Group) -> tuple[bool, int]:
        """Sources that differ by a little still stand together."""
        close = (rival for rival in rivals if _is_close(rival[0].quantity, side[0].quantity))
        return side[0].figure.preferred, len({offer.source for rival in close for offer in rival})

    if any(not _is_close(new, rival[0].quantity) and weight(rival) >= weight(group) for rival in rivals):
        return "the sources give quite different figures for the later date"
    return ""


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
    choices = [Choice(own=own, offers=group, doubt=_doubt(own, group, reachable, offers)) for group in later]
    sound = [choice for choice in choices if not choice.doubt]
    fit = [choice for choice in sound if choice.best.figure.standing.settled] or sound or choices
    figures = [choice.best.quantity for choice in fit]
    latest = (choice for choice in fit if not any(new.is_later_than(choice.best.quantity) for new in figures))

    def rank(choice: Choice) -> tuple[bool, int, bool, float]:
        figure = choice.best.figure
        gap = distance(figure.quantity.amount, own.amount)
        return figure.preferred, len(choice.offers), bool(figure.citation), -gap

    return max(latest, key=rank, default=None)

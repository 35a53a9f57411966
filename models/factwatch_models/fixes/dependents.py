"""The fields that follow from a value: those computed from it, and those that speak only of it."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ..document import Box
from ..fix_profile import FieldFix, field_fix
from ..profile import key
from ..wikitext.values import Quantity, Value
from ..wikitext.values.plausibility import distance
from . import lead
from .rewriting import rewritten
from .sources import without_notes

_ROUGHLY = 0.1  # a ratio that is further from the quotient was not computed from it
_EXACTLY = 0.01  # or was computed from a divisor that is shown rounded
_EARLIER = 0.3  # the distance within which a figure of the lead may be an earlier one of the same measure


class _Quotient(NamedTuple):
    error: float
    dividend: str
    ratio: str
    divisor: float


def how_to_fix(box: Box, name: str) -> FieldFix:
    """What the profile says of fixing a field."""
    return field_fix(box.article.profile, box.family, name) or FieldFix()


def filled(box: Box, names: tuple[str, ...]) -> list[str]:
    """The filled fields that the profile means by these names."""
    return list(dict.fromkeys(box.named(map(key, names))))


def _figure(box: Box, name: str) -> Quantity | None:
    figure = box.fields[name].value.quantity
    return figure if figure and figure.amount > 0 else None


def _quotients(box: Box, name: str, amount: float, ratios: Collection[str]) -> Iterator[_Quotient]:
    """Each way in which a field, with this amount, could give one of these ratios."""
    for wanted, divisors in (how_to_fix(box, name).per or {}).items():
        for ratio in set(ratios).intersection(filled(box, (wanted,))):
            for divisor in filled(box, tuple(divisors)):
                if (bottom := _figure(box, divisor)) and (shown := _figure(box, ratio)):
                    quotient = amount / bottom.amount
                    is_rounded = abs(quotient - shown.amount) <= shown.precision / 2
                    error = 0 if is_rounded else distance(quotient, shown.amount)
                    yield _Quotient(error, name, ratio, bottom.amount)


def _fitting(box: Box, name: str, ratios: Collection[str]) -> list[_Quotient]:
    """How the ratios were computed, the best fit first: from a field, or from this one's earlier figure."""
    tops = {own: top.amount for own in box.filled if how_to_fix(box, own).per and (top := _figure(box, own))}
    found = (way for own, top in tops.items() for way in _quotients(box, own, top, ratios))
    if fitting := sorted(way for way in found if way.error <= _ROUGHLY):
        return fitting
    earlier = (top for top in lead.amounts(box.article) if distance(top, tops.get(name, 0)) <= _EARLIER)
    found = (way for top in earlier for way in _quotients(box, name, top, ratios))
    return sorted(way for way in found if way.error <= _EXACTLY)


def _ratios(box: Box, name: str, new: Quantity) -> dict[str, str] | None:
    """The densities for a new figure; None if it is not known what they were computed from."""
    shown = ((ratio, _figure(box, ratio)) for ratio in filled(box, tuple(how_to_fix(box, name).per or ())))
    if not (ratios := {ratio: figure for ratio, figure in shown if figure}):
        return {}
    if not (fitting := _fitting(box, name, ratios)):
        return None
    if (best := fitting[0]).dividend != name:
        return {}
    growth, patch = new.amount / best.divisor / ratios[best.ratio].amount, {}
    for ratio, old in ratios.items():
        exact = (found for found in fitting if found[1:3] == (name, ratio) and found.error <= _EXACTLY)
        own = (new.amount / found.divisor for found in exact)
        amount = round(next(own, old.amount * growth) / old.precision) * old.precision
        wikitext, reader = box.wikitexts[ratio], box.article.reader
        if not (text := rewritten(wikitext, Value.of_quantity(old._replace(amount=amount)), reader)):
            return None
        if text != wikitext:
            patch[ratio] = without_notes(wikitext, text, reader)[0]
    return patch


def following(box: Box, values: Mapping[str, Value]) -> dict[str, str] | None:
    """The new wikitext of the fields that follow from some new values; None if one would be left untrue."""
    patch: dict[str, str] = {}
    for name, value in values.items():
        if not values.keys() >= set(filled(box, how_to_fix(box, name).needs)):
            return None
        if (ratios := _ratios(box, name, value.quantity) if value.quantity else {}) is None:
            return None
        patch |= ratios
    for name in [*values, *patch]:
        patch |= dict.fromkeys(filled(box, how_to_fix(box, name).drops), "")
    return {name: text for name, text in patch.items() if name not in values}

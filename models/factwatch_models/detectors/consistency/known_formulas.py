"""A ratio or a total that the profile knows, and that the infobox's figures do not give."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...document import Box, Field
from ...profile import Profile, Ratio, Total
from ...wikitext.values import Quantity
from .formulas import Formula, readings

_DRIFT = 1.15  # a factor; a density that is nearer may be right for the last count


class Broken(NamedTuple):
    """A formula that does not hold, with the figures of its fields."""

    formula: Formula
    figures: dict[str, Quantity]
    also: tuple[str, ...] = ()  # broken fields that give it in another unit, or go with it


def _figures(box: Box, wanted: tuple[str, ...]) -> dict[str, Quantity] | None:
    """None if one of the fields cannot be read, since that may be the one that was used."""
    values = {name: box.fields[name].value for name in box.named(wanted)}
    figures = {name: value.quantity for name, value in values.items() if value.quantity}
    is_plain = all(len(value.figures) < 2 and not value.filled_by_template for value in values.values())
    return figures if is_plain and len(figures) == len(values) else None


def _may_give(stated: Quantity, count: Quantity, per: Quantity, kept: float) -> bool:
    """Within rounding, by any reading. `kept` is the least share of `per` that may have been used."""
    return any(
        top / (bottom + step / 2) / _DRIFT - own_step <= own
        and (own - own_step) * max(bottom - step / 2, 0) * kept <= top * _DRIFT
        for (own, own_step), top, (bottom, step) in product(readings(stated), count.readings, readings(per))
        if bottom > 0
    )


def _broken_ratio(field: Field, ratio: Ratio) -> Broken | None:
    box, stated = field.box, field.value.quantity
    if not stated or len(field.value.figures) > 1:
        return None
    counts, pers, less = (_figures(box, names) for names in (ratio.divides, ratio.per, ratio.less))
    if not (counts and pers) or less is None:
        return None
    kept = 1 - max((share.amount for share in less.values()), default=0) / 100
    # The field's name gives the unit. A figure's own may be another, or a word for a large number.
    if any(figure.unit for figure in (*counts.values(), *pers.values())):
        return None
    pairs = product(counts.values(), pers.values())
    if any(per.amount <= 0 or _may_give(stated, count, per, kept) for count, per in pairs):
        return None
    count, per = next(iter(counts)), next(iter(pers))
    figures = {field.name: stated, count: counts[count], per: pers[per]}
    return Broken(Formula(field.name, "ratio", (count, per)), figures)


def _broken_total(field: Field, total: Total) -> Broken | None:
    stated, parts = field.value.quantity, _figures(field.box, total.adds)
    if not (stated and parts) or len(parts) != len(field.box.named(total.one_for_each)):
        return None
    formula, figures = Formula(field.name, "sum", tuple(parts)), {field.name: stated, **parts}
    is_exact = all(field.box.fields[name].value.text.isdecimal() for name in figures)  # not "380+"
    return Broken(formula, figures) if is_exact and formula.agrees(figures) is False else None


@lru_cache(maxsize=16)
def _results(profile: Profile) -> tuple[str, ...]:
    """Few infoboxes have one of these fields, which one look shows."""
    known: list[Ratio | Total] = [*profile.restated.ratios.values(), *profile.restated.totals.values()]
    return tuple(name for formula in known for name in formula.fields)


def broken(box: Box) -> Iterator[Broken]:
    """The first broken ratio and the first broken total."""
    given, fields = box.article.profile.restated, box.fields
    if not box.named(_results(box.article.profile)):
        return
    ratios = (
        _broken_ratio(fields[name], ratio)
        for ratio in given.ratios.values()
        for name in box.named(ratio.fields)
    )
    totals = (
        _broken_total(fields[name], total)
        for total in given.totals.values()
        for name in box.named(total.fields)
    )
    for found in ratios, totals:
        if wrong := list(filter(None, found)):
            yield wrong[0]._replace(also=tuple(other.formula.field for other in wrong[1:]))

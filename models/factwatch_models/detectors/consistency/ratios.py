"""A ratio that the profile knows, such as a density, and that none of the infobox's figures give."""

from collections.abc import Iterator
from itertools import product

from ...document import Box, Field
from ...profile import Ratio
from ...wikitext.values import Quantity
from .formulas import Formula, readings

_DRIFT = 1.15  # a factor; a density that is nearer may be right for the last count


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


def _broken(field: Field, ratio: Ratio) -> tuple[Formula, dict[str, Quantity]] | None:
    box, stated = field.box, field.value.quantity
    if not stated or len(field.value.figures) > 1:
        return None
    counts, pers, less = (_figures(box, names) for names in (ratio.divides, ratio.per, ratio.less))
    if not (counts and pers) or less is None:
        return None
    kept = 1 - max((share.amount for share in less.values()), default=0) / 100
    pairs = product(counts.values(), pers.values())
    # The field's name gives the unit, so a figure with one of its own may have another.
    if any(per.unit or per.amount <= 0 or _may_give(stated, count, per, kept) for count, per in pairs):
        return None
    count, per = next(iter(counts)), next(iter(pers))
    return Formula(field.name, "ratio", (count, per)), {
        field.name: stated,
        count: counts[count],
        per: pers[per],
    }


def broken(box: Box) -> Iterator[tuple[Field, Formula, dict[str, Quantity]]]:
    """The first such field, with its usual formula and figures. Others give it in another unit."""
    for ratio in box.article.profile.restated.ratios.values():
        for field in map(box.fields.__getitem__, box.named(ratio.fields)):
            if found := _broken(field, ratio):
                yield field, *found
                return

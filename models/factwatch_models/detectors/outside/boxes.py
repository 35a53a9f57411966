"""The figures of an infobox, on this wiki or on a sister, each with the date that it holds for."""

from functools import lru_cache

from ...document import Box
from ...findings.evidence import Context
from ...findings.outside_facts import BoxFigures, OutsideFigure
from ...wikitext.values import Kind, Quantity, Value
from ..dating import dating

MAX_YEARS = 30  # figures of one value


def series(value: Value) -> list[Quantity]:
    """A value's main figure, and then those that give the same measure for earlier years.

    One that has words of its own may be something else, such as a market value beside the revenue.
    """
    if value.kind is Kind.UNREAD or value.filled_by_template or not (main := value.quantity):
        return []
    parts = value.items or [value]
    label = set(parts[0].words) if value.items else set()
    unlabelled = (one for part in parts if label.issuperset(part.words) for one in part.figures)
    earlier = (one for one in unlabelled if one.unit == main.unit and main.is_later_than(one))
    return [main, *earlier][:MAX_YEARS]


def dated_figures(box: Box, name: str, context: Context) -> list[Quantity]:
    found = series(box.fields[name].value)
    if len(found) == 1 and not found[0].as_of and (dated := dating(box, name, context)):
        return [found[0]._replace(as_of=dated.date)]
    return found


@lru_cache(maxsize=4)
def box_figures(box: Box, context: Context) -> BoxFigures:
    """The figures and dates of all its fields."""
    figures, dates = {}, {}
    for name, field in box.filled.items():
        if not any(map(str.isdigit, field.raw)):
            continue
        value = field.value
        if found := dated_figures(box, name, context):
            figures[name] = [OutsideFigure(quantity) for quantity in found]
        if len(set(value.dates)) == 1 and (value.date or not value.quantity):
            dates[name] = value.dates[0]
    return BoxFigures(template=box.family, figures=figures, dates=dates)


def past_figures(box: Box, name: str) -> list[Quantity]:
    """What a field said before its present value."""
    field = box.fields[name]
    return [one for step in field.steps[:-1] for one in series(step.value)] if field.was_edited else []

"""The figures of an infobox, on this wiki or on a sister, each with the date that it holds for."""

from collections.abc import Iterator

from ...wikitext.values import Kind, Quantity, Value
from ..dating import dating
from ..detectors.base import Context
from ..facts import Box, PageFacts
from .amounts import is_later
from .facts import BoxFigures, Figure

MAX_YEARS = 30  # figures of one value


def main_boxes(page: PageFacts) -> Iterator[Box]:
    """A second infobox of one template is about something else than the page's subject."""
    seen = set()
    for box in page.boxes:
        if box.filled and box.family not in seen:
            seen.add(box.family)
            yield box


def series(value: Value) -> list[Quantity]:
    """A value's main figure, and those that give the same measure for other years.

    What is labelled otherwise, such as a market value beside the revenue, is left out.
    """
    if value.kind is Kind.UNREAD or value.filled_by_template:
        return []
    parts = [item for item in value.items if item.quantity] or [value] * bool(value.quantity)
    found: list[Quantity] = []
    for part in (one for one in parts if set(one.words) <= set(parts[0].words)):
        # On one line, words between two figures may be such a label.
        for figure in part.figures[:1] if part.words else part.figures:
            if len(found) == MAX_YEARS:
                return found
            if not found:
                found.append(
                    figure._replace(as_of=figure.as_of or (value.as_of if len(parts) == 1 else None))
                )
            elif figure.unit == found[0].unit and all(
                is_later(figure, one) or is_later(one, figure) for one in found
            ):
                found.append(figure)
    return found


def dated_series(box: Box, name: str, context: Context) -> list[Quantity]:
    found = series(box.fields[name].value)
    if len(found) == 1 and not found[0].as_of and (dated := dating(box, name, context)):
        return [found[0]._replace(as_of=dated.date)]
    return found


def box_figures(box: Box, context: Context) -> BoxFigures:
    figures, dates = {}, {}
    for name, field in box.filled.items():
        if not any(map(str.isdigit, field.raw)):
            continue
        value = field.value
        if found := dated_series(box, name, context):
            figures[name] = [Figure(quantity) for quantity in found]
        if len(set(value.dates)) == 1 and (value.date or not value.quantity):
            dates[name] = value.dates[0]
    return BoxFigures(template=box.family, figures=figures, dates=dates)


def past_figures(box: Box, name: str) -> list[Quantity]:
    """What a field said before its present value."""
    field = box.fields[name]
    return [one for step in field.steps[:-1] for one in series(step.value)] if field.was_edited else []

"""A figure that the article's text gives otherwise than its infobox, or for a later date."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...wikitext.values import Comparison, Date, Quantity, compare_quantities
from ..dating import dating, varies
from ..detectors.base import Context
from ..facts import Box
from . import statements
from .known import Aspect
from .mirror import Conflict, Mirror, Statement, field_key

_MIN_AMOUNT = 10  # smaller figures agree by chance
_MAX_RATIO = 1.5  # further apart, the text counts something else: the metropolis, or one district


def own_figure(box: Box, name: str, context: Context) -> Quantity | None:
    """A field's figure with its date. None if it has no figure, or one that changes and has no date."""
    value = box.filled[name].value
    if not value.quantity or value.uncertain or value.quantity.amount < _MIN_AMOUNT:
        return None
    if dated := dating(box, name, context):
        return value.quantity._replace(as_of=dated.date)
    return None if value.date or varies(box, name, context) else value.quantity


def aspect_of(figure: Quantity) -> Aspect:
    return Aspect.DATED_FIGURE if figure.as_of else Aspect.FIGURE


def figure_of(statement: Statement) -> Quantity:
    return statement.value.figures[0]


def compare(own: Quantity, other: Quantity) -> Comparison:
    """A field's unit is often in its name, and the word after a count is no unit."""
    if not own.unit:
        other = other._replace(unit="")
    return compare_quantities(own, other)


def is_same_time(own: Quantity, other: Quantity) -> bool:
    return own.as_of.agrees(other.as_of) if own.as_of and other.as_of else own.as_of == other.as_of


def is_later(own: Quantity, other: Quantity) -> bool:
    return bool(own.as_of and other.as_of and other.as_of.start > own.as_of.end)


def _is_like(own: Quantity, other: Quantity) -> bool:
    """Whether a figure could stand in for another: of its size and unit, and not merely rounded."""
    is_round = other.approximate or other.precision > own.precision or not other.amount % 100
    is_round = is_round or abs(other.amount - own.amount) < own.precision  # or cut off: 33° is 33.96°
    is_close = 1 / _MAX_RATIO <= other.amount / own.amount <= _MAX_RATIO
    return is_close and not is_round and own.unit in ("", other.unit) and not own.approximate


def _box_has(box: Box, field: str, other: Quantity, context: Context) -> bool:
    """Whether the infobox has this figure too, or an estimate as new beside its census figure."""
    for name, one in box.filled.items():
        if any(
            compare(figure._replace(unit=""), other) is Comparison.SAME
            for figure in one.value.figures
            if figure.precision <= other.precision
        ):
            return True
        if name != field and other.as_of and (figure := own_figure(box, name, context)):
            if figure.as_of and _is_like(other._replace(unit=""), figure) and not is_later(figure, other):
                return True
    return False


def _shown(box: Box, found: Iterable[Mirror]) -> Iterator[tuple[Mirror, Statement]]:
    searches = {mirror: statements.search_for(mirror.place.cue) for mirror in found}
    for search in dict.fromkeys(searches.values()):
        for statement in statements.figures_in_prose(box.page, search):
            for mirror in searches:
                if mirror.shows(statement) and statement.words <= mirror.words:
                    yield mirror, statement
                    break


def _conflict(
    box: Box, name: str, own: Quantity, found: Sequence[Mirror], context: Context
) -> Conflict | None:
    shown = list(_shown(box, (mirror for mirror in found if mirror.aspect is aspect_of(own))))
    agreeing = [figure_of(one) for _, one in shown if compare(own, figure_of(one)) is Comparison.SAME]
    candidates = []
    for mirror, statement in shown:
        other = figure_of(statement)
        if other.as_of and other.as_of.start > box.page.newest.timestamp:  # a forecast
            continue
        is_news = is_later(own, other) and not any(not is_later(one, other) for one in agreeing if one.as_of)
        if (is_news or (is_same_time(own, other) and not agreeing)) and _is_like(own, other):
            if compare(own, other) is Comparison.DIFFERENT:
                candidates.append(Conflict(field=name, mirror=mirror, statement=statement))
    newest = max(candidates, key=lambda one: figure_of(one.statement).as_of or Date(0), default=None)
    return None if newest is None or _box_has(box, name, figure_of(newest.statement), context) else newest


def conflicts(box: Box, index: Mapping[str, Sequence[Mirror]], context: Context) -> Iterator[Conflict]:
    for name in box.filled:
        found = [
            one
            for one in index.get(field_key(name), ())
            if one.aspect in (Aspect.FIGURE, Aspect.DATED_FIGURE)
        ]
        if found and (own := own_figure(box, name, context)):
            if conflict := _conflict(box, name, own, found, context):
                yield conflict

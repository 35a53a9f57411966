"""A figure that the article's text gives otherwise than its infobox, or for a later date."""

from collections.abc import Iterator, Sequence

from ...document.document import Box
from ...findings.evidence import Context
from ...wikitext.values import Comparison, Date, Quantity, compare_quantities
from ..dating import dating, varies
from . import glance, statements
from .known import Aspect
from .restatements import Conflict, Mirror, Mirrors, Statement

ASPECTS = (Aspect.FIGURE, Aspect.DATED_FIGURE)
_MIN_AMOUNT = 10  # smaller figures agree by chance
# Further apart, the text counts something else: the metropolis, or one district.
_MAX_GAP, _MAX_GAP_A_YEAR = 0.1, 0.04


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


def is_close(one: Quantity, other: Quantity) -> bool:
    years = abs(other.as_of.year - one.as_of.year) if one.as_of and other.as_of else 0
    ratio = 1 + _MAX_GAP + _MAX_GAP_A_YEAR * years
    return one.amount / ratio <= other.amount <= one.amount * ratio


def _can_stand_in(own: Quantity, other: Quantity) -> bool:
    """Whether a figure is of the field's size and unit, and neither of them is merely rounded."""
    is_round = (
        own.approximate or other.approximate or other.precision > own.precision or not other.amount % 100
    )
    is_cut_off = abs(other.amount - own.amount) < own.precision  # 33° is 33.96°
    return is_close(own, other) and own.unit in ("", other.unit) and not (is_round or is_cut_off)


def _box_has(box: Box, field: str, other: Quantity, context: Context) -> bool:
    """Whether the infobox has this figure too, or an estimate as new beside its census figure."""
    bare = other._replace(unit="")
    for name, one in box.filled.items():
        if any(other.amount in figure.readings for figure in one.value.figures):
            return True
        rival = own_figure(box, name, context) if name != field and other.as_of else None
        if rival and rival.as_of and is_close(bare, rival) and not other.is_later_than(rival):
            return True
    return False


def _shown(box: Box, own: Quantity, found: Sequence[Mirror]) -> Iterator[tuple[Mirror, Statement]]:
    """An older figure in the text says nothing against the infobox, so its sentence is not even read."""
    years = range(own.as_of.year, Date.from_time(box.page.newest.timestamp).year + 1) if own.as_of else None
    sentences = statements.sentences_for(box.page, (mirror.place.cue for mirror in found), years)
    if all(glance.repeats(sentence.wikitext, own) for sentence in sentences):
        return
    for sentence in sentences:
        for statement in statements.figures_in(box.page, sentence):
            fitting = (one for one in found if one.shows(statement) and statement.words <= one.words)
            if mirror := next(fitting, None):
                yield mirror, statement


def _conflict(box: Box, name: str, own: Quantity, found: Sequence[Mirror]) -> Conflict | None:
    """The text's newest figure, unless it also gives the infobox's for that time."""
    shown = [
        (mirror, one)
        for mirror, one in _shown(box, own, found)
        if is_same_time(own, figure_of(one)) or figure_of(one).is_later_than(own)
    ]
    if not shown:
        return None
    mirror, newest = max(shown, key=lambda pair: figure_of(pair[1]).as_of or Date(0))
    other = figure_of(newest)
    rivals = (figure_of(one) for _, one in shown if is_same_time(other, figure_of(one)))
    if any(compare(own, one) is not Comparison.DIFFERENT for one in rivals) or not _can_stand_in(own, other):
        return None
    return Conflict(field=name, mirror=mirror, statement=newest)


def conflicts(box: Box, mirrored: Mirrors, context: Context) -> Iterator[Conflict]:
    for name, mirrors in mirrored.items():
        found = [one for one in mirrors if one.aspect in ASPECTS]
        if found and (own := own_figure(box, name, context)):
            conflict = _conflict(box, name, own, [one for one in found if one.aspect is aspect_of(own)])
            if conflict and not _box_has(box, name, figure_of(conflict.statement), context):
                yield conflict

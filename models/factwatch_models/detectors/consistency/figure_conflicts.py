"""A figure that the article's text gives otherwise than its infobox, or for a later date."""

from collections.abc import Iterable, Iterator, Sequence

from ...document import Field
from ...findings.evidence import Context
from ...profile import Aspect
from ...records import year_of
from ...wikitext.values import Date, Quantity, convert, same_amount
from ...wikitext.values.plausibility import is_plausible
from ..dating import dating, varies
from . import statements
from .restatements import Conflict, Restatement, Restatements, Statement, field_key

ASPECTS = (Aspect.FIGURE, Aspect.DATED_FIGURE)
_MIN_AMOUNT = 10  # smaller figures agree by chance


def own_figure(field: Field, context: Context) -> Quantity | None:
    """A field's figure with its date. None if it has no figure, or one that changes and has no date."""
    value = field.value
    if not value.quantity or value.uncertain or value.quantity.amount < _MIN_AMOUNT:
        return None
    if dated := dating(field.box, field.name, context):
        return value.quantity._replace(as_of=dated.date)
    return None if value.date or varies(field.box, field.name, context) else value.quantity


def aspect_of(figure: Quantity) -> Aspect:
    """Whether it is restated with a date, or without."""
    return Aspect.DATED_FIGURE if figure.as_of else Aspect.FIGURE


def figure_of(statement: Statement) -> Quantity:
    """The figure that a sentence states."""
    return statement.value.figures[0]


def is_same_time(own: Quantity, other: Quantity) -> bool:
    """Whether their dates agree, or neither has one."""
    return own.as_of.agrees(other.as_of) if own.as_of and other.as_of else own.as_of == other.as_of


def is_close(own: Quantity, other: Quantity) -> bool:
    """Whether it is as near as a count stays. If not, the text tells of the metropolis, or a district."""
    return is_plausible(own._replace(unit=""), other)


def _can_stand_in(own: Quantity, other: Quantity) -> bool:
    """Whether a figure is of the field's size and unit, and neither of them is merely rounded."""
    is_round = (
        own.approximate or other.approximate or other.precision > own.precision or not other.amount % 100
    )
    is_cut_off = abs(other.amount - own.amount) < own.precision  # 33° is 33.96°
    return is_close(own, other) and own.unit in ("", other.unit) and not (is_round or is_cut_off)


def _box_has(field: Field, other: Quantity, context: Context) -> bool:
    """Whether the infobox has this figure too, or an estimate as new beside its census figure."""
    for beside in field.box.filled.values():
        if any(other.amount in figure.readings for figure in beside.value.figures):
            return True
        rival = own_figure(beside, context) if beside is not field and other.as_of else None
        if rival and rival.as_of and is_close(other, rival) and not other.is_later_than(rival):
            return True
    return False


def _shown(field: Field, own: Quantity, restatements: Sequence[Restatement]) -> Iterator[Conflict]:
    """An older figure in the text says nothing against the infobox, so its sentence is not even read."""
    article, cues = field.box.article, (restatement.cue.words for restatement in restatements)
    years = range(own.as_of.year, year_of(article.newest.timestamp) + 1) if own.as_of else None
    for sentence in statements.sentences_for(article, cues, years):
        for statement in statements.figures_in(sentence):
            fitting = (
                found for found in restatements if found.shows(statement) and statement.words <= found.words
            )
            figure, restatement = figure_of(statement), next(fitting, None)
            if restatement and (is_same_time(own, figure) or figure.is_later_than(own)):
                yield Conflict(field, restatement, statement)


def _conflict(field: Field, own: Quantity, restatements: Sequence[Restatement]) -> Conflict | None:
    """The text's newest figure, unless it also gives the infobox's for that time."""
    if not (shown := list(_shown(field, own, restatements))):
        return None
    newest = max(shown, key=lambda conflict: figure_of(conflict.statement).as_of or Date(0))
    other, figures = figure_of(newest.statement), (figure_of(conflict.statement) for conflict in shown)
    rivals = (figure for figure in figures if is_same_time(other, figure))
    is_stated = any(
        same_amount(own, rival) or (own.unit and not convert(rival, own.unit)) for rival in rivals
    )
    return newest if _can_stand_in(own, other) and not is_stated else None


def conflicts(fields: Iterable[Field], index: Restatements, context: Context) -> Iterator[Conflict]:
    """At most one for each of the restated fields."""
    for field in fields:
        found = [restatement for restatement in index[field_key(field.name)] if restatement.aspect in ASPECTS]
        if found and (own := own_figure(field, context)):
            conflict = _conflict(
                field, own, [fitting for fitting in found if fitting.aspect is aspect_of(own)]
            )
            if conflict and not _box_has(field, figure_of(conflict.statement), context):
                yield conflict

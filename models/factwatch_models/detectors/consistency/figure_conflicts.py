"""A figure that the article's text gives otherwise than its infobox, or for a later date."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ...document import Box, Field
from ...findings.evidence import Context
from ...profile import Aspect
from ...records import year_of
from ...wikitext.values import Date, Quantity, convert, same_amount
from ...wikitext.values.plausibility import is_plausible
from ..dating import dating, varies
from . import statements
from .restatements import Conflict, Restatement, Restatements, field_key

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


def is_same_time(own: Quantity, other: Quantity) -> bool:
    """Whether their dates agree, or neither has one."""
    return own.as_of.agrees(other.as_of) if own.as_of and other.as_of else own.as_of == other.as_of


def is_close(own: Quantity, other: Quantity) -> bool:
    """Whether it is as near as a count stays. If not, the text tells of the metropolis, or a district."""
    return is_plausible(own._replace(unit=""), other)


def _can_stand_in(own: Quantity, other: Quantity) -> bool:
    """Whether a figure is of the field's size and unit, and neither of them is merely rounded."""
    is_round = other.precision > own.precision or not other.amount % 100
    is_cut_off = abs(other.amount - own.amount) < own.precision  # 33° is 33.96°
    is_exact = not (own.approximate or other.approximate or is_round or is_cut_off)
    return is_close(own, other) and own.unit in ("", other.unit) and is_exact


@lru_cache(maxsize=4)
def _amounts(box: Box) -> set[float]:
    figures = (figure for field in box.filled.values() for figure in field.value.figures)
    return {amount for figure in figures for amount in figure.readings}


@lru_cache(maxsize=4)
def _by_date(box: Box, context: Context) -> list[list[tuple[Field, Quantity]]]:
    """The infobox's dated figures: a list for each date, in order of size."""
    figures = ((field, own) for field in box.filled.values() if (own := own_figure(field, context)))
    dated = defaultdict(list)
    for field, own in sorted(figures, key=lambda pair: pair[1].amount):
        dated[own.as_of].append((field, own))
    return [found for date, found in dated.items() if date]


def _box_has(field: Field, other: Quantity, context: Context) -> bool:
    """Whether the infobox has this figure too, or an estimate as new beside its census figure."""
    for figures in _by_date(field.box, context) if other.as_of else ():
        # The nearest on either side decide, and one of them may be the field's own.
        place = bisect_left(figures, other.amount, key=lambda pair: pair[1].amount)
        rivals = (rival for beside, rival in figures[max(place - 2, 0) : place + 2] if beside is not field)
        if any(not other.is_later_than(rival) and is_close(other, rival) for rival in rivals):
            return True
    return other.amount in _amounts(field.box)


def _shown(field: Field, own: Quantity, restatements: Sequence[Restatement]) -> Iterator[Conflict]:
    """An older figure in the text says nothing against the infobox, so its sentence is not even read."""
    article, cues = field.box.article, (restatement.cue.words for restatement in restatements)
    years = range(own.as_of.year, year_of(article.newest.timestamp) + 1) if own.as_of else None
    for said in statements.figures_in(statements.sentences_for(article, cues, years)):
        fitting = (found for found in restatements if found.shows(said) and said.words <= found.words)
        is_as_new = is_same_time(own, said.figure) or said.figure.is_later_than(own)
        if is_as_new and (first := next(fitting, None)):
            yield Conflict(field, first, said)


def _conflict(field: Field, own: Quantity, restatements: Sequence[Restatement]) -> Conflict | None:
    """The text's newest figure, unless it also gives the infobox's for that time."""
    fitting = [restatement for restatement in restatements if restatement.aspect is aspect_of(own)]
    if not (shown := list(_shown(field, own, fitting))):
        return None
    newest = max(shown, key=lambda conflict: conflict.statement.figure.as_of or Date(0))
    other, figures = newest.statement.figure, (conflict.statement.figure for conflict in shown)
    rivals = (figure for figure in figures if is_same_time(other, figure))
    if any(same_amount(own, rival) or (own.unit and not convert(rival, own.unit)) for rival in rivals):
        return None
    return newest if _can_stand_in(own, other) else None


def conflicts(fields: Iterable[Field], index: Restatements, context: Context) -> Iterator[Conflict]:
    """The conflicts of an infobox's restated figures: at most one for each field."""
    for field in fields:
        found = [restatement for restatement in index[field_key(field.name)] if restatement.aspect in ASPECTS]
        conflict = _conflict(field, own, found) if found and (own := own_figure(field, context)) else None
        if conflict and not _box_has(field, conflict.statement.figure, context):
            yield conflict

"""One row for each field and window in which something else happened to its infobox or page.

As in the paper, a row sees all that happened up to the end of its window, except to its own field in it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, expand, join, number_rows, pack, run_starts, unpack
from ..daily import UPDATED
from ..windows import YEAR_DAYS, Windows
from .events import HAPPENINGS, NEWS, Events

_HALF_LIFE = 365  # days
_ORIGIN = 1 << 20  # keeps window numbers positive


class Rows(NamedTuple):
    """Examples for the model: one for each field and window, with whether the field changed in it."""

    features: Array
    changed: Array
    field: Array  # indexes `Events.fields`
    day: Array  # the window's first


class _Counts(NamedTuple):
    """Of the rows with the same key: those of earlier windows, and the others of the same window."""

    hits: Array
    share: Array  # of hits
    decayed: Array  # that share, with recent windows weighing more
    peer_share: Array


def _counts(key: Array, day: Array, hit: Array) -> _Counts:
    """Rows come in order of time."""
    order = np.argsort(key, kind="stable")
    new_key = run_starts(key[order])
    new_cell = new_key | run_starts(day[order])
    cells = np.flatnonzero(new_cell)
    cell = np.empty(len(key), np.int32)
    cell[order] = np.cumsum(new_cell) - 1
    first = np.maximum.accumulate(np.where(new_key[cells], np.arange(len(cells)), 0))
    hits, trials = np.bincount(cell, hit), np.bincount(cell).astype(float)
    weight = np.exp2((day[order[cells]] - day[0]) / _HALF_LIFE)

    def earlier(values: Array) -> Array:
        total = np.cumsum(values) - values
        return np.asarray(total - total[first])

    decayed = (earlier(hits * weight) / weight) / (earlier(trials * weight) / weight + 0.5)
    # Rounded, so that the sums of other keys leave no trace in the last digits.
    columns = earlier(hits), earlier(trials), decayed.round(3), hits, trials
    past_hits, past, recent, now_hits, now = (column.astype(np.float32)[cell] for column in columns)
    return _Counts(past_hits, past_hits / (past + 1), recent, (now_hits - hit) / now)


class _Grid(NamedTuple):
    """The rows, in order of time, and for each the happenings of its window that are not its own."""

    spell: Array
    day: Array
    changed: Array
    row: Array  # this and the next have an entry for each row and happening
    happening: Array


def _grid(events: Events, windows: Windows) -> _Grid:
    happened, spells, *_ = events
    codes = pack(happened.box, _window(windows, happened.day))
    order = np.lexsort((happened.item, codes))
    order = order[run_starts(codes[order]) | run_starts(happened.item[order])]
    starts = np.flatnonzero(run_starts(codes[order]))
    active = codes[order[starts]]

    # A spell has a row in each active window that it was in force at the start of.
    last = _window(windows, np.minimum(spells.end, windows.end - 1))
    low = np.searchsorted(active, pack(spells.box, _window(windows, spells.start)), "right")
    spell, slot = expand(low, np.maximum(low, np.searchsorted(active, pack(spells.box, last), "right")))
    day = windows.first_day(unpack(active)[1][slot] - _ORIGIN).astype(np.int32)
    by_time = np.argsort(day, kind="stable")
    spell, slot, day = spell[by_time], slot[by_time], day[by_time]
    row, happening = expand(starts[slot], np.append(starts[1:], len(order))[slot])
    happening = order[happening].astype(np.int32)
    other = happened.field[happening] != spells.field[spell[row]]
    row, happening = row[other], happening[other]
    fresh = run_starts(row)
    spell, day = spell[row[fresh]], day[row[fresh]]
    changed = (spells.updated[spell] == 1) & (spells.end[spell] < day + windows.size)
    return _Grid(spell, day, changed.astype(np.float32), np.cumsum(fresh, dtype=np.int32) - 1, happening)


def _window(windows: Windows, day: Array) -> Array:
    return windows.of(day) + _ORIGIN


def _trigger_columns(grid: _Grid, item: Array, key: Array) -> Iterator[Array]:
    """How often the things that happened in a row's window brought a change of its field before."""
    starts = np.flatnonzero(run_starts(grid.row))
    counts = _counts(pack(key[grid.row], item), grid.day[grid.row], grid.changed[grid.row])
    for values in (counts.share, counts.decayed, counts.hits, counts.peer_share):
        yield np.maximum.reduceat(values, starts)
    yield np.add.reduceat(np.log1p(-counts.share), starts)
    yield np.minimum.reduceat(counts.share, starts)


def _columns(events: Events, windows: Windows, grid: _Grid) -> Iterator[Array]:
    happened, spells, (mentioned_spell, mention_day), _ = events
    spell, day, changed, row, happening = grid
    what = happened.what[happening]
    yield from (np.bincount(row, what == kind) for kind in range(HAPPENINGS))
    mentioned = np.sort(pack(mentioned_spell, _window(windows, mention_day)))
    yield np.bincount(join(pack(spell, _window(windows, day)), mentioned)[0], minlength=len(day))
    yield (age := day - spells.start[spell])
    yield np.abs((age + YEAR_DAYS // 2) % YEAR_DAYS - YEAR_DAYS // 2)  # from the last change's anniversary
    yield spells.number[spell]
    yield spells.length[spell]
    yield np.where(spells.year[spell] > 0, 1970 + day // 365.25 - spells.year[spell], np.nan)
    prop = spells.prop[spell]
    scopes = prop, spells.field[spell], number_rows(pack(spells.series, spells.prop))[spell]
    for key in scopes:
        yield from _trigger_columns(grid, happened.item[happening], key)
    # Fields with a like name or spelling tend to be edited together.
    for trait in ("shape", "stem", "tail"):
        alike = getattr(happened, trait)[happening] == getattr(spells, trait)[spell][row]
        yield np.bincount(row, alike & ((what == UPDATED) | (what == NEWS)))
    season = pack(prop, (day % 365.25 // 30.44).astype(np.int32))
    for key in (*scopes, season, spells.value[spell], pack(prop, spells.shape[spell])):
        counts = _counts(key, day, changed)
        yield from (counts.share, counts.decayed, counts.peer_share)


def feature_rows(events: Events, windows: Windows, pick: Callable[[Array], Array]) -> Rows | None:
    """The rows of these windows and of all earlier ones, as far as `pick` accepts their days."""
    grid = _grid(events, windows)
    if not (kept := pick(grid.day)).any():
        return None
    columns = [column[kept].astype(np.float32) for column in _columns(events, windows, grid)]
    fields = events.spells.field[grid.spell[kept]]
    return Rows(np.stack(columns, axis=1), grid.changed[kept], fields, grid.day[kept])

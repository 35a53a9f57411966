"""One row for each field and window in which something else happened to its infobox or page.

As in the paper, a row sees all that happened up to the end of its window, except to its own field in it.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, expand, join, pack, run_starts, unpack
from ..daily import UPDATED
from ..windows import YEAR_DAYS
from .events import HAPPENINGS, NEWS, Events

_HALF_LIFE = 365  # days
_ORIGIN = 1 << 20  # keeps window numbers positive


class Rows(NamedTuple):
    features: Array
    changed: Array
    field: Array  # indexes `Events.fields`
    day: Array  # the window's first

    def where(self, keep: Array) -> "Rows":
        return Rows(*(column[keep] for column in self))


class _Counts(NamedTuple):
    """Of the rows with the same key: those of earlier windows, and the others of the same window."""

    hits: Array
    trials: Array
    decayed: Array  # the share of hits, with recent windows weighing more
    peer_hits: Array
    peers: Array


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
    columns = earlier(hits), earlier(trials), decayed.round(3), hits, trials - 1
    counts = _Counts(*(column.astype(np.float32)[cell] for column in columns))
    return counts._replace(peer_hits=counts.peer_hits - hit)


def _share(hits: Array, trials: Array) -> Array:
    return np.asarray(hits / (trials + 1))


def _trigger_features(row: Array, item: Array, keys: list[Array], day: Array, changed: Array) -> list[Array]:
    """How often the things that happened in a row's window brought a change of its field before."""
    starts = np.flatnonzero(run_starts(row))
    columns = []
    for key in keys:
        counts = _counts(pack(key[row], item), day[row], changed[row])
        share = _share(counts.hits, counts.trials)
        for values in (share, counts.decayed, counts.hits, _share(counts.peer_hits, counts.peers)):
            columns.append(np.maximum.reduceat(values, starts))
        columns.append(np.add.reduceat(np.log1p(-share), starts))
        columns.append(np.minimum.reduceat(share, starts))
    return columns


def rows(events: Events, start: int, size: int, end: int) -> Rows | None:
    """The rows of all windows of `size` days that line up with day `start`, and open before day `end`."""
    happened, spells, mentions, _ = events

    def window(day: Array) -> Array:
        return np.asarray((day - start) // size + _ORIGIN)

    codes = pack(happened.box, window(happened.day))
    order = np.lexsort((happened.item, codes))
    order = order[run_starts(codes[order]) | run_starts(happened.item[order])]
    starts = np.flatnonzero(run_starts(codes[order]))
    active = codes[order[starts]]

    # A spell has a row in each active window that it was in force at the start of.
    last = np.minimum(window(spells.end), (end - 1 - start) // size + _ORIGIN)
    low = np.searchsorted(active, pack(spells.box, window(spells.start)), "right")
    spell, slot = expand(low, np.maximum(low, np.searchsorted(active, pack(spells.box, last), "right")))
    by_time = np.argsort(unpack(active)[1][slot], kind="stable")
    spell, slot = spell[by_time], slot[by_time]
    row, happening = expand(starts[slot], np.append(starts[1:], len(order))[slot])
    happening = order[happening]
    other = happened.field[happening] != spells.field[spell[row]]
    row, happening = row[other], happening[other]
    if not len(row):
        return None
    fresh = run_starts(row)
    spell, slot, row = spell[row[fresh]], slot[row[fresh]], np.cumsum(fresh) - 1

    index = unpack(active)[1][slot]
    day = start + (index - _ORIGIN) * size
    changed = ((spells.updated[spell] == 1) & (spells.end[spell] < day + size)).astype(np.float32)
    field, prop, year = spells.field[spell], spells.prop[spell], spells.year[spell]
    in_series = np.unique(pack(spells.series[spell], prop), return_inverse=True)[1]
    what = np.bincount(row * HAPPENINGS + happened.what[happening], minlength=len(day) * HAPPENINGS)
    mentioned = join(pack(spell, index), np.sort(pack(mentions.spell, window(mentions.day))))[0]
    age = day - spells.start[spell]
    columns = [
        *what.reshape(-1, HAPPENINGS).T,
        np.bincount(mentioned, minlength=len(day)),
        age,
        np.abs((age + YEAR_DAYS // 2) % YEAR_DAYS - YEAR_DAYS // 2),  # from the last change's anniversary
        spells.number[spell],
        spells.length[spell],
        np.where(year > 0, 1970 + day // 365.25 - year, np.nan),
        *_trigger_features(row, happened.item[happening], [prop, field, in_series], day, changed),
    ]
    # Fields with a like name or spelling tend to be edited together.
    for theirs, own in (
        (happened.shape, spells.shape),
        (happened.stem, spells.stem),
        (happened.tail, spells.tail),
    ):
        alike = (theirs[happening] == own[spell][row]) & np.isin(happened.what[happening], (UPDATED, NEWS))
        columns.append(np.bincount(row, alike))
    season = pack(prop, (day % 365.25 // 30.44).astype(np.int64))
    for key in (prop, field, in_series, season, spells.value[spell], pack(prop, spells.shape[spell])):
        counts = _counts(key, day, changed)
        columns += [
            _share(counts.hits, counts.trials),
            counts.decayed,
            _share(counts.peer_hits, counts.peers),
        ]
    features = np.empty((len(day), len(columns)), np.float32)
    for number, column in enumerate(columns):
        features[:, number] = column
    return Rows(features, changed, field, day)

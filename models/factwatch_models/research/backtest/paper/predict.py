"""The paper's six predictors. Each gives the sorted codes of the fields and windows that should change."""

import numpy as np

from ..arrays import Array, distinct, expand, join, pack, run_starts, unpack
from ..windows import YEAR_DAYS, Windows
from .cube import Cube, Updates
from .rules import associations, correlations

NAMES = ("mean", "threshold", "correlation", "association", "and", "or")
THRESHOLD = 0.85


def changed(updates: Updates, windows: Windows) -> Array:
    """The sorted codes of the fields and windows in which there was an update."""
    inside = updates.where(windows.holds(updates.day))
    codes = pack(inside.field, windows.of(inside.day))
    return codes[run_starts(codes)]


def _due_dates(updates: Updates, start: int) -> tuple[Updates, Array, Array]:
    """For the updates that point into the test year: the day at the field's mean gap, and the real next."""
    index = np.arange(len(updates.day), dtype=np.int32)
    starts = run_starts(updates.field)
    first = np.maximum.accumulate(np.where(starts, index, 0))
    due = updates.day + (updates.day - updates.day[first]) // np.maximum(index - first, 1)
    following = np.where(np.roll(starts, -1), np.iinfo(np.int32).max, np.roll(updates.day, -1))
    keep = ~starts & (due >= start) & (following >= start)
    return updates.where(keep), due[keep], following[keep]


class Paper:
    """The predictors, trained on what came before `start`, for the year that follows."""

    def __init__(self, cube: Cube, start: int, min_changes: int) -> None:
        self.cube = cube
        # The sorted codes of infobox and name, and the field of each.
        self._codes, self._fields = np.unique(pack(cube.box, cube.name), return_index=True)
        training = cube.updates(start, min_changes)
        self.correlations = correlations(cube, training)
        self.associations = associations(cube, training)
        self.last_year = training.where(training.day >= start - YEAR_DAYS)
        updates = cube.updates(start + YEAR_DAYS, min_changes)
        self.test = updates.where(updates.day >= start)
        self.due = _due_dates(updates, start)
        # With no filter, a field that never changes is judged too.
        self.judged = np.bincount(updates.field, minlength=len(cube.page)) >= (min_changes > 1)

    def _mean(self, windows: Windows) -> Array:
        last, due, following = self.due
        index = windows.of(due)
        opens = windows.first_day(index)
        waiting = windows.holds(due) & (last.day < opens) & (following >= opens)
        return distinct(pack(last.field, index)[waiting])

    def _threshold(self, windows: Windows) -> Array:
        before = Windows(windows.start - YEAR_DAYS, windows.size, YEAR_DAYS // windows.size)
        field, _ = unpack(changed(self.last_year, before))
        busy = np.flatnonzero(np.bincount(field) >= THRESHOLD * before.number)
        owner, index = expand(np.zeros_like(busy), np.full_like(busy, windows.number))
        return pack(busy[owner], index)

    def _could_be_stale(self, field: Array, day: Array, windows: Windows) -> Array:
        codes = distinct(pack(field, windows.of(day)))
        field, index = unpack(codes)
        kept: Array = codes[self.judged[field] & self.cube.is_filled(field, windows.first_day(index))]
        return kept

    def _correlation(self, test: Updates, windows: Windows) -> Array:
        update, rule = join(test.field, self.correlations.trigger)
        return self._could_be_stale(self.correlations.target[rule], test.day[update], windows)

    def _association(self, test: Updates, windows: Windows) -> Array:
        update, rule = join(test.prop, self.associations.trigger)
        names = self.cube.prop_name[self.associations.target[rule]]
        wanted, found = join(pack(self.cube.box[test.field[update]], names), self._codes)
        return self._could_be_stale(self._fields[found], test.day[update[wanted]], windows)

    def predict(self, windows: Windows) -> dict[str, Array]:
        """The sorted codes of the fields and windows that should change, by the predictor's name."""
        test = self.test.where(windows.holds(self.test.day))
        correlated, associated = self._correlation(test, windows), self._association(test, windows)
        both = np.intersect1d(correlated, associated, assume_unique=True)
        either = distinct(np.concatenate([correlated, associated]))
        predictions = self._mean(windows), self._threshold(windows), correlated, associated, both, either
        return dict(zip(NAMES, predictions, strict=True))

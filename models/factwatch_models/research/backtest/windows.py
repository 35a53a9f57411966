"""Tumbling windows over a test year."""

from typing import NamedTuple

import numpy as np

from .arrays import Array

SIZES = (1, 7, 30, 365)
YEAR_DAYS = 365


class Windows(NamedTuple):
    """`number` windows of `size` days each, back to back from day `start`."""

    start: int
    size: int
    number: int

    @property
    def end(self) -> int:
        """The day after the last window."""
        return self.start + self.size * self.number

    def holds(self, day: Array) -> Array:
        """Whether each day is in one of the windows."""
        return (day >= self.start) & (day < self.end)

    def of(self, day: Array) -> Array:
        """The index of each day's window; negative before the first."""
        return np.asarray((day - self.start) // self.size)

    def first_day(self, index: Array) -> Array:
        """The day on which each of these windows begins."""
        return np.asarray(self.start + index * self.size)

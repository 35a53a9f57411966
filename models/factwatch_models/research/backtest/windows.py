"""Tumbling windows over a test year."""

from typing import NamedTuple

import numpy as np

from .arrays import Array

SIZES = (1, 7, 30, 365)
YEAR_DAYS = 365


class Windows(NamedTuple):
    start: int  # a day
    size: int
    number: int

    @classmethod
    def of_year(cls, start: int, size: int, last_day: int) -> "Windows":
        """Without one that would run past the year, and without one that the data does not see to its end."""
        return cls(start, size, max(0, min(YEAR_DAYS // size, (last_day - start + 1) // size)))

    @property
    def end(self) -> int:
        return self.start + self.size * self.number

    def holds(self, day: Array) -> Array:
        return (day >= self.start) & (day < self.end)

    def of(self, day: Array) -> Array:
        return np.asarray((day - self.start) // self.size)

    def first_day(self, index: Array) -> Array:
        return np.asarray(self.start + index * self.size)

"""Array helpers that the predictors share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def pack(high: Array, low: Array | int) -> Array:
    """Two numbers under 2**31 as one, which sorts by the first and then the second."""
    return (high.astype(np.int64) << 32) + low


def unpack(codes: Array) -> tuple[Array, Array]:
    """The two numbers that `pack` made each code of."""
    return codes >> 32, codes & 0xFFFFFFFF


def run_starts(ordered: Array) -> Array:
    """True where a sorted array takes on a new value."""
    starts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def distinct(values: Array) -> Array:
    """The distinct values, sorted. On large integer arrays this is many times as fast as `numpy.unique`."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def number_rows(codes: Array) -> Array:
    """For each code, its rank among the distinct ones."""
    return np.unique(codes, return_inverse=True)[1]


def expand(starts: Array, ends: Array) -> tuple[Array, Array]:
    """For ranges of indices: the number of the range, and the index, of each member."""
    sizes = ends - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]


def join(keys: Array, ordered: Array) -> tuple[Array, Array]:
    """The index pairs at which `keys` equals the sorted array."""
    return expand(np.searchsorted(ordered, keys), np.searchsorted(ordered, keys, "right"))

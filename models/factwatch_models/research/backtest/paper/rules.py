"""Field correlations (section 3.2) and association rules (section 3.3), with the settings of section 5.2."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Array, number_rows, pack
from .cube import Cube, Updates

MAX_DISTANCE = 0.1
MIN_CORRELATED_CHANGES = 5
MIN_SUPPORT = 0.0025
MIN_CONFIDENCE = 0.6
VALIDATION_SHARE = 0.1
VALIDATION_PRECISION = 0.9
MAX_TOGETHER = 200  # more fields in one transaction are a rewrite, and their pairs would fill the memory
_CHUNK = 500_000  # updates


class Pairs(NamedTuple):
    """Rules, sorted by trigger: in `trials` changes of the trigger, the target changed `hits` times."""

    trigger: Array
    target: Array
    hits: Array
    trials: Array

    def where(self, keep: Array) -> "Pairs":
        """The rules that a mask selects."""
        return Pairs(*(column[keep] for column in self))


def _by_pages(cube: Cube, updates: Updates) -> Iterator[Updates]:
    pages = cube.page[updates.field]
    cuts = sorted({0, *np.searchsorted(pages, pages[::_CHUNK]), len(pages)})
    for start, end in pairwise(cuts):
        yield updates.where(slice(start, end))


def _incidence(transaction: Array, item: Array, items: int) -> csr_array:
    rows = number_rows(transaction)
    matrix = csr_array((np.ones(len(item), np.int32), (rows, item)), shape=(rows.max() + 1, items))
    matrix.data[:] = 1  # two changes of an item in one transaction count once
    return matrix[np.diff(matrix.indptr) <= MAX_TOGETHER]


def _pairs(together: csr_array) -> Pairs:
    entries = together.tocsr().tocoo()
    pairs = Pairs(entries.row, entries.col, entries.data, together.diagonal()[entries.row])
    return pairs.where(pairs.trigger != pairs.target)


def correlations(cube: Cube, updates: Updates) -> Pairs:
    """Fields of one page that change on the same days.

    The paper prints a distance divided by the number of days, by which all rare fields would correlate.
    As in its authors' code, it is the larger share of one field's days that the other lacks.
    """
    found = [Pairs(*np.zeros((4, 0), np.int64))]
    frequent = updates.where(np.bincount(updates.field)[updates.field] >= MIN_CORRELATED_CHANGES)
    for part in _by_pages(cube, frequent):
        first, fields = part.field[0], part.field - part.field[0]
        matrix = _incidence(pack(cube.page[part.field], part.day), fields, fields[-1] + 1)
        together = matrix.T @ matrix
        pairs = _pairs(together)
        days = np.maximum(pairs.trials, together.diagonal()[pairs.target])
        pairs = pairs.where((days - pairs.hits) / days < MAX_DISTANCE)
        found.append(pairs._replace(trigger=pairs.trigger + first, target=pairs.target + first))
    return Pairs(*map(np.concatenate, zip(*found, strict=True)))


def _weekly(cube: Cube, updates: Updates) -> tuple[csr_array, Array]:
    """How often two properties changed in one infobox and week, and each template's count of such weeks."""
    size = len(cube.prop_name)
    together = csr_array((size, size), dtype=np.int32)
    transactions = np.zeros(cube.prop_template.max() + 1, np.int64)
    for part in _by_pages(cube, updates):
        weeks = number_rows(pack(cube.box[part.field], (part.day + 3) // 7))  # from Monday
        matrix = _incidence(pack(weeks, cube.prop_template[part.prop]), part.prop, size)
        together += matrix.T @ matrix
        templates = cube.prop_template[matrix.indices[matrix.indptr[:-1]]]
        transactions += np.bincount(templates, minlength=len(transactions))
    return together, transactions


def associations(cube: Cube, updates: Updates) -> Pairs:
    """Properties of one template of which the first brings the second, also in the newest, held-out changes.

    For rules of one item on each side, Apriori comes down to counting pairs.
    """
    if not len(updates.day):
        return Pairs(*np.zeros((4, 0), np.int64))
    so_far = np.cumsum(np.bincount(updates.day))
    last_mined = np.searchsorted(so_far, (1 - VALIDATION_SHARE) * len(updates.day))
    mined, transactions = _weekly(cube, updates.where(updates.day <= last_mined))
    held_out, _ = _weekly(cube, updates.where(updates.day > last_mined))
    pairs = _pairs(mined)
    support = pairs.hits / transactions[cube.prop_template[pairs.trigger]]
    pairs = pairs.where((support >= MIN_SUPPORT) & (pairs.hits / pairs.trials >= MIN_CONFIDENCE))
    if not len(pairs.hits):
        return pairs
    hits, trials = held_out[pairs.trigger, pairs.target], held_out.diagonal()[pairs.trigger]
    return pairs.where(hits / np.maximum(trials, 1) >= VALIDATION_PRECISION)

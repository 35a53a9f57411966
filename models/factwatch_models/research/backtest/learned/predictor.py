"""The learned predictor over a whole wiki, a batch of pages at a time."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ....records import PageHistory
from ....wikitext.values import ValueReader
from ..arrays import Array
from ..windows import Windows
from . import model
from .events import Events, collect
from .features import Rows, rows

MAX_ROWS = 200_000  # to fit a model to
MAX_BATCHES = 4  # to draw them from


class Expected(NamedTuple):
    page_id: int
    box: int
    field: str
    number: int  # of the field on its page, in the order of `daily_changes`
    day: int  # the window's first
    changed: bool


class Batch:
    def __init__(self, pages: Iterator[PageHistory], reader: ValueReader) -> None:
        self.events: Events = collect(pages, reader)
        self._numbers = [
            n for _, page in groupby(self.events.fields, lambda f: f[0]) for n, _ in enumerate(page)
        ]

    def expected(self, fitted: model.Model, windows: Windows) -> Iterator[Expected]:
        """The changes that the model expects in the windows."""
        if fitted.booster and (found := rows(self.events, windows, windows.holds)):
            _, changed, fields, days = fitted.predict(found)
            for field, day, did in zip(fields.tolist(), days.tolist(), changed.tolist(), strict=True):
                page_id, box, name = self.events.fields[field]
                yield Expected(page_id, box, name, self._numbers[field], day, bool(did))


def fit(batches: Sequence[Batch], start: int, size: int) -> model.Model:
    """A model of the windows of `size` days that end before day `start`."""

    def sample(days: Array) -> Array:
        return np.random.default_rng(0).random(len(days)) * len(days) < MAX_ROWS / len(batches)

    pool = [found for batch in batches if (found := rows(batch.events, Windows(start, size, 0), sample))]
    return model.train(Rows(*map(np.concatenate, zip(*pool, strict=True))) if pool else None)

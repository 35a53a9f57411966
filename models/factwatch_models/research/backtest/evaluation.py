"""The backtest: precision and recall of predicted changes, in the paper's windows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from ...wikitext.values import ValueReader
from .arrays import Array, join, pack, unpack
from .catalogue import Catalogue, Loader
from .learned import predictor
from .paper.cube import Cube, build_cube
from .paper.predict import NAMES, Paper, changed
from .windows import SIZES, YEAR_DAYS, Windows

LEARNED = "learned"


@dataclass
class Score:
    """For each window: its first day, predictions, true positives and changes."""

    predictor: str
    window_days: int
    windows: list[tuple[int, int, int, int]] = field(default_factory=list)

    @property
    def totals(self) -> tuple[int, int, int]:
        predictions, true_positives, changes = (sum(row[i] for row in self.windows) for i in (1, 2, 3))
        return predictions, true_positives, changes

    @property
    def precision(self) -> float | None:
        """None if the predictor said nothing."""
        predictions, true_positives, _ = self.totals
        return true_positives / predictions if predictions else None

    @property
    def recall(self) -> float:
        _, true_positives, changes = self.totals
        return true_positives / changes if changes else 0.0


def _count(score: Score, windows: Windows, predicted: Array, truth: Array) -> None:
    right = predicted[join(predicted, truth)[0]]
    counts = (np.bincount(unpack(codes)[1], minlength=windows.number) for codes in (predicted, right, truth))
    days = windows.first_day(np.arange(windows.number))
    score.windows += zip(*(column.tolist() for column in (days, *counts)), strict=True)


def _learned(
    load: Loader, catalogue: Catalogue, cube: Cube, tests: list[Windows], reader: ValueReader
) -> dict[Windows, Array]:
    """Each model is fitted to a sample of the pages, and predicts for all."""
    ids = catalogue.batches()
    sample = [predictor.Batch(load(part), reader) for part in ids[: predictor.MAX_BATCHES]]
    models = {windows: predictor.fit(sample, windows.start, windows.size) for windows in tests}
    rest = (predictor.Batch(load(part), reader) for part in ids[predictor.MAX_BATCHES :])
    found: dict[Windows, list[Array]] = {windows: [np.zeros(0, np.int64)] for windows in tests}
    for batch in chain(sample, rest):
        for windows, model in models.items():
            expected = [(one.page_id, one.number, one.day) for one in batch.expected(model, windows)]
            page_ids, numbers, days = np.array(expected, np.int64).reshape(-1, 3).T
            found[windows].append(pack(cube.first_field(page_ids) + numbers, windows.of(days)))
    return {windows: np.concatenate(parts) for windows, parts in found.items()}


def windows_of_years(start: int, years: int, last_day: int) -> list[list[Windows]]:
    starts = range(start, min(start + years * YEAR_DAYS, last_day + 1), YEAR_DAYS)
    return [[Windows.of_year(first, size, last_day) for size in SIZES] for first in starts]


def score_cube(
    cube: Cube, years: list[list[Windows]], min_changes: int, learned: Mapping[Windows, Array] | None = None
) -> list[Score]:
    """Train before each test year, and pool the counts."""
    names = (*NAMES, LEARNED) if learned else NAMES
    scores = {(name, size): Score(name, size) for name in names for size in SIZES}
    for year in years:
        paper = Paper(cube, year[0].start, min_changes)
        for windows in year:
            predictions = paper.predict(windows)
            if learned:
                predictions[LEARNED] = learned[windows][paper.judged[unpack(learned[windows])[0]]]
            truth = changed(paper.test, windows)
            for name, predicted in predictions.items():
                _count(scores[name, windows.size], windows, predicted, truth)
    return list(scores.values())


def backtest(
    load: Loader,
    page_ids: Iterable[int],
    years: list[list[Windows]],
    min_changes: int,
    reader: ValueReader | None,
) -> list[Score]:
    """`page_ids` ascend. Without a `reader`, only the paper's predictors run: they read no values."""
    catalogue = Catalogue()
    cube = build_cube(catalogue.noting(load(page_ids)))
    learned = _learned(load, catalogue, cube, list(chain.from_iterable(years)), reader) if reader else None
    return score_cube(cube, years, min_changes, learned)

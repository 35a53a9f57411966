"""The backtest: precision and recall of predicted changes, in the paper's windows."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from zlib import crc32

import numpy as np

from ...records import PageHistory
from ...wikitext.values import ValueReader
from .arrays import Array, join, pack, unpack
from .learned import model
from .learned.events import Events, collect, series_of
from .paper.cube import Cube, build_cube
from .paper.predict import NAMES, Paper, changed
from .windows import SIZES, YEAR_DAYS, Windows

LEARNED = "learned"
BATCH_PAIRS = 700_000  # of an edit and a field, in one batch of the learned predictor

Loader = Callable[[Iterable[int]], Iterator[PageHistory]]


@dataclass
class Score:
    """How a predictor did. For each window: its first day, predictions, true positives and changes."""

    predictor: str
    window_days: int
    windows: list[tuple[int, int, int, int]] = field(default_factory=list)

    @property
    def totals(self) -> tuple[int, int, int]:
        """The predictions, true positives and changes of all windows."""
        predictions, true_positives, changes = (sum(row[i] for row in self.windows) for i in (1, 2, 3))
        return predictions, true_positives, changes

    @property
    def precision(self) -> float | None:
        """The share of predictions that came true; None without predictions."""
        predictions, true_positives, _ = self.totals
        return true_positives / predictions if predictions else None

    @property
    def recall(self) -> float:
        """The share of changes that were predicted; 0 without changes."""
        _, true_positives, changes = self.totals
        return true_positives / changes if changes else 0.0


def _count(windows: Windows, predicted: Array, truth: Array) -> Iterator[tuple[int, int, int, int]]:
    right = predicted[join(predicted, truth)[0]]
    counts = (np.bincount(unpack(codes)[1], minlength=windows.number) for codes in (predicted, right, truth))
    return zip(range(windows.start, windows.end, windows.size), *map(np.ndarray.tolist, counts), strict=True)


class _Batcher:
    """Groups pages, so that the learned predictor holds a bounded part of any wiki in memory."""

    def __init__(self) -> None:
        # For each template and page: its place in a fixed shuffle, id and pairs.
        self._pages: dict[str, array[int]] = defaultdict(lambda: array("q"))

    def add(self, page: PageHistory) -> PageHistory:
        """Note the page's size under the template of its first infobox, and return the page."""
        _, _, boxes, templates, names, _, _ = zip(*page.changes, strict=True)
        fields = len(set(zip(boxes, names, strict=True)))
        pairs = fields * (len(names) - fields + len(page.prose_edits) + 1)
        place = crc32(series_of(page.title).encode())  # the pages of a series stay together
        template = dict(zip(boxes, templates, strict=True))[boxes[0]]
        self._pages[template.lower()].extend((place, page.id, pairs))
        return page

    def batches(self) -> list[list[int]]:
        """The page ids, with like pages together, in a fixed shuffle of batches. A giant page is left out."""
        batches: list[list[int]] = []
        room = 0
        for template in sorted(self._pages):
            rows = np.array(self._pages[template]).reshape(-1, 3)
            for _, page_id, pairs in rows[np.argsort(rows[:, 0], kind="stable")].tolist():
                if pairs > BATCH_PAIRS:
                    continue
                if pairs > room:
                    batches.append([])
                    room = BATCH_PAIRS
                batches[-1].append(page_id)
                room -= pairs
        return [sorted(batches[index]) for index in np.random.default_rng(0).permutation(len(batches))]


def _learned(batches: Iterator[Events], cube: Cube, tests: list[Windows]) -> dict[Windows, Array]:
    """Each model is fitted to the first few batches, and predicts for all."""
    sample = list(islice(batches, model.MAX_BATCHES))
    models = {windows: fitted for windows in tests if (fitted := model.fit(sample, windows))}
    found: dict[Windows, list[Array]] = {windows: [np.zeros(0, np.int64)] for windows in tests}
    for events in chain(sample, batches):
        for windows, fitted in models.items():
            fields, days = fitted.predict(events, windows)
            page_ids, numbers = events.fields[fields].T
            found[windows].append(pack(cube.first_field(page_ids) + numbers, windows.of(days)))
    return {windows: np.concatenate(parts) for windows, parts in found.items()}


def windows_of_years(start: int, years: int, last_day: int) -> list[list[Windows]]:
    """For each test year, its windows of each size. None runs past the year, or past `last_day`."""
    return [
        [Windows(first, size, min(YEAR_DAYS, last_day + 1 - first) // size) for size in SIZES]
        for first in range(start, min(start + years * YEAR_DAYS, last_day + 1), YEAR_DAYS)
    ]


def score_cube(
    cube: Cube, years: list[list[Windows]], min_changes: int, learned: Mapping[Windows, Array] | None = None
) -> list[Score]:
    """The score of each predictor and window size, trained before each test year and pooled over them."""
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
                scores[name, windows.size].windows += _count(windows, predicted, truth)
    return list(scores.values())


def backtest(
    load: Loader,
    page_ids: Iterable[int],
    years: list[list[Windows]],
    min_changes: int,
    reader: ValueReader | None,
) -> list[Score]:
    """Score the predictors on `page_ids`, which ascend. The learned one runs only with a `reader`."""
    batcher = _Batcher()
    cube = build_cube(map(batcher.add, load(page_ids)))
    if not reader:
        return score_cube(cube, years, min_changes)
    batches = (collect(load(batch), reader) for batch in batcher.batches())
    return score_cube(cube, years, min_changes, _learned(batches, cube, list(chain.from_iterable(years))))

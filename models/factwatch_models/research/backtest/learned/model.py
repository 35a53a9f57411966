"""Fitting the predictor, and choosing its threshold on the newest part of the training data."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ....support import lower_bound
from ..arrays import Array, run_starts
from ..windows import Windows
from .events import Events
from .features import Rows, feature_rows

PRECISION = 0.85  # what validation must prove, as a lower confidence bound
MIN_SCORE = 0.72  # sure predictions must not pay for doubtful ones, whose precision drifts the most
MIN_CHANGES = 200
MIN_VALIDATED = 60  # predictions; fewer are often one editor's one campaign
_FOLDS = (0.5, 0.67, 0.83)  # each is predicted by a model of the changes before it
MAX_EXAMPLES = 25_000  # of each outcome
MAX_ROWS = 200_000  # to fit a model to
MAX_BATCHES = 4  # to draw them from
_ROUNDS = 180
_PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 24,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.4,
    "extra_trees": True,
    "lambda_l2": 5,
    "max_bin": 63,
    "num_threads": 1,  # more are far slower where the CPU is shared
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}


class Model(NamedTuple):
    """A LightGBM booster, and the score from which it predicts a change."""

    booster: Any
    threshold: float

    def predict(self, events: Events, windows: Windows) -> tuple[Array, Array]:
        """The changes that it expects: the index of each in `events.fields`, and its window's first day."""
        if not (rows := feature_rows(events, windows, windows.holds)):
            return np.zeros(0, int), np.zeros(0, int)
        expected = self.booster.predict(rows.features, num_threads=1) >= self.threshold
        return rows.field[expected], rows.day[expected]


def _boost(rows: Rows, among: Array) -> Any:
    import lightgbm

    # Most fields stay as they are; a weighted sample of each outcome teaches as much as all.
    outcome = rows.changed.astype(int)
    kept = np.minimum(1, MAX_EXAMPLES / np.maximum(1, np.bincount(outcome[among], minlength=2)))[outcome]
    drawn = among & (np.random.default_rng(0).random(len(among)) < kept)
    data = lightgbm.Dataset(rows.features[drawn], outcome[drawn], weight=1 / kept[drawn])
    return lightgbm.train(_PARAMETERS, data, _ROUNDS)


def _validation(rows: Rows) -> tuple[Array, Array]:
    """Scores and outcomes of the newer half of the changes, best score first."""
    cuts = np.unique(np.quantile(rows.day[rows.changed == 1], _FOLDS, method="lower"))
    scores = np.zeros(len(rows.day))
    for start, end in pairwise([*cuts, np.inf]):
        if rows.changed[rows.day < start].sum() >= MIN_CHANGES / 4:
            fold = (rows.day >= start) & (rows.day < end)
            scores[fold] = _boost(rows, rows.day < start).predict(rows.features[fold], num_threads=1)
    order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= MIN_SCORE)]
    return scores[order], rows.changed[order]


def fit(batches: Sequence[Events], windows: Windows) -> Model | None:
    """A model of the time before `windows`; None unless a threshold proves its precision in validation."""

    def sample(days: Array) -> Array:
        return np.random.default_rng(0).random(len(days)) * len(days) < MAX_ROWS / len(batches)

    pool = [rows for events in batches if (rows := feature_rows(events, windows._replace(number=0), sample))]
    if sum(rows.changed.sum() for rows in pool) < MIN_CHANGES:
        return None
    rows = Rows(*map(np.concatenate, zip(*pool, strict=True)))
    scores, changed = _validation(rows)
    hits, trials = np.cumsum(changed, dtype=float), np.arange(1.0, len(scores) + 1)
    whole = np.roll(run_starts(scores), -1)  # a threshold cannot part equal scores
    proven = np.flatnonzero(whole & (trials >= MIN_VALIDATED) & (lower_bound(hits, trials) >= PRECISION))
    return Model(_boost(rows, np.ones(len(rows.day), bool)), scores[proven[-1]]) if len(proven) else None

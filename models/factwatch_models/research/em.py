"""Which side of an update is true, from how often each is stated elsewhere.

The model is that of Karagiannis et al. (2019), section 6. A sentence is true with probability `u`. A
topic has a popularity class with a rate of hits, and its keywords follow that class (Naive Bayes). The
true sentence gets Poisson hits at `w` times the rate, and a false one at `1 - w` times the rate.

Unlike the paper, each step weighs all assignments by their probability, where it picks the likeliest,
and `w` maximises the Poisson likelihood. Both remove a bias that shows when hits are few.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TOLERANCE = 1e-4
MAX_ITERATIONS = 200
MAX_ODDS = 2.5  # texts copy each other, so many hits are not many independent sources
_LOWEST_CLASS = -2  # a small corpus has nothing on most topics
# Pseudo-observations, which keep the parameters sensible when there are few hits.
_PRIOR_U, _PRIOR_W, _PRIOR_SIZE = 0.5, 0.85, 10.0

# The four assignments: neither is true, only the new one, only the old one, and both.
_OLD = np.array([0.0, 0.0, 1.0, 1.0])
_NEW = np.array([0.0, 1.0, 0.0, 1.0])
CORRECTS = 1


class Fit(NamedTuple):
    """The fitted parameters, and what they say of each update."""

    u: float
    w: float
    truths: Floats  # for each update, the probability of each assignment
    rates: Floats  # for each update, the rate of its likeliest class
    iterations: int


def em0(hits: Floats) -> Floats:
    """The paper's starting point: the side with more hits is true, and both are if they tie."""
    old, new = hits.T
    return np.eye(4)[np.where(new > old, CORRECTS, np.where(old > new, 2, 3))]


def _best_w(true_hits: float, false_hits: float, true_rate: float, false_rate: float) -> float:
    """Maximises true_hits·log w + false_hits·log(1 − w) − w·true_rate − (1 − w)·false_rate."""
    true_hits += _PRIOR_W * _PRIOR_SIZE
    false_hits += (1 - _PRIOR_W) * _PRIOR_SIZE
    gap = true_rate - false_rate
    middle = true_hits + false_hits + gap
    return float(np.clip(2 * true_hits / (middle + np.sqrt(middle**2 - 4 * gap * true_hits)), 0.55, 0.999))


def fit(hits: Floats, keywords: Sequence[Collection[str]]) -> Fit:
    """Fit the model. `hits` has a row for each update: the hits of its old sentence, and of its new one."""
    from scipy.sparse import csr_array

    # A keyword of one update alone would only echo that update's own class.
    counts = Counter(word for words in keywords for word in set(words))
    columns = {word: at for at, word in enumerate(sorted(word for word in counts if counts[word] > 1))}
    rows = [[columns[word] for word in sorted(set(words)) if word in columns] for words in keywords]
    indexes = np.array([at for row in rows for at in row], dtype=np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    bag = csr_array((np.ones(len(indexes)), indexes, starts), shape=(len(rows), len(columns)))

    totals = hits.sum(axis=1)
    powers = np.arange(_LOWEST_CLASS, np.ceil(np.log10(max(totals.max(), 1))) + 1)
    rates = 10.0**powers
    nearest = np.abs(np.log10(np.maximum(totals, 0.1))[:, None] - powers).argmin(axis=1)
    joint = np.eye(len(rates))[nearest][:, :, None] * em0(hits)[:, None, :]  # update, class, assignment
    u = w = 0.0
    for iteration in range(1, MAX_ITERATIONS + 1):  # noqa: B007
        truths, classes = joint.sum(axis=1), joint.sum(axis=2)
        true = np.stack([truths @ _OLD, truths @ _NEW], axis=1)
        exposure = rates @ joint.sum(axis=0)
        before = u, w
        u = float((true.sum() + _PRIOR_U * _PRIOR_SIZE) / (true.size + _PRIOR_SIZE))
        true_rate, false_rate = exposure @ (_OLD + _NEW), exposure @ (2 - _OLD - _NEW)
        w = _best_w((true * hits).sum(), ((1 - true) * hits).sum(), true_rate, false_rate)
        usage = bag.T @ classes + 1
        popularity = bag @ np.log(usage / usage.sum(axis=0)) + np.log(classes.sum(axis=0) + 1)

        log = popularity[:, :, None] + np.log(u) * (_OLD + _NEW) + np.log(1 - u) * (2 - _OLD - _NEW)
        for side, is_true in enumerate((_OLD, _NEW)):
            expected = rates[:, None] * np.where(is_true, w, 1 - w)
            log += hits[:, side, None, None] * np.log(expected) - expected
        joint = np.exp(log - log.max(axis=(1, 2), keepdims=True))
        joint /= joint.sum(axis=(1, 2), keepdims=True)
        if max(abs(u - before[0]), abs(w - before[1])) < TOLERANCE:
            break
    return Fit(u, w, joint.sum(axis=1), rates[joint.sum(axis=2).argmax(axis=1)], iteration)


def log_odds(counts: Sequence[tuple[int, int]], keywords: Sequence[Collection[str]]) -> list[float]:
    """What its hits add to the log-odds that each update is a correction. No hits add nothing."""
    hits = np.array(counts, dtype=np.float64)
    if not hits.any():
        return [0.0] * len(hits)
    model = fit(hits, keywords)
    chance, prior = np.clip(model.truths[:, CORRECTS], 1e-9, 1 - 1e-9), model.u * (1 - model.u)
    odds = np.clip(np.log(chance / (1 - chance)) - np.log(prior / (1 - prior)), -MAX_ODDS, MAX_ODDS)
    # A rate between two classes can mislead the model, but never into siding with fewer hits.
    old, new = hits.T
    return list(np.where(new > old, np.maximum(odds, 0), np.where(old > 0, np.minimum(odds, 0), 0)))

"""Whether EM recovers known parameters from simulated hit counts, and how it compares with EM-0.

Usage: python benchmarks/akb_em.py
"""

import time

import numpy as np
from numpy.typing import NDArray

from factwatch_models.research import em

_RATES = np.array([1.0, 10.0, 100.0, 1000.0])
_KEYWORDS = 6  # of an update; two in three are typical of its popularity class


def simulate(
    size: int, u: float, w: float, seed: int
) -> tuple[em.Floats, list[list[str]], NDArray[np.int64], em.Floats]:
    """Hits and keywords drawn from the model, and the assignments and rates behind them."""
    random = np.random.default_rng(seed)
    classes = random.integers(len(_RATES), size=size)
    true = random.random((size, 2)) < u
    hits = random.poisson(_RATES[classes, None] * np.where(true, w, 1 - w)).astype(float)
    shape = size, _KEYWORDS
    topics = np.where(
        random.random(shape) < 2 / 3, classes[:, None], random.integers(len(_RATES), size=shape)
    )
    keywords = (topics * 100 + random.integers(50, size=shape)).astype(str).tolist()
    return hits, keywords, true @ [2, 1], _RATES[classes]


def main() -> None:
    print("u     w     fitted u  fitted w  EM precision  recall  EM-0 precision  recall  iterations  seconds")
    for u, w in (0.5, 0.9), (0.7, 0.8), (0.35, 0.7), (0.85, 0.95):
        hits, keywords, truth, _ = simulate(100_000, u, w, seed=0)
        start = time.process_time()
        fit = em.fit(hits, keywords)
        seconds = time.process_time() - start
        real = truth == em.CORRECTS
        scores = [
            f"{(said & real).sum() / said.sum():<13.3f} {(said & real).sum() / real.sum():<7.3f}"
            for said in (fit.truths.argmax(axis=1) == em.CORRECTS, em.em0(hits)[:, em.CORRECTS] == 1)
        ]
        print(f"{u:<5} {w:<5} {fit.u:<9.3f} {fit.w:<9.3f}", *scores, f"  {fit.iterations:<11} {seconds:.1f}")


if __name__ == "__main__":
    main()

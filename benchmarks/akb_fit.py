"""Fits the weights of the evidence, and scores each source with weights that were fitted without it.

Usage: python benchmarks/akb_fit.py [--write] [--nli]

The model is a logistic regression. Each weight starts from the way that its evidence leans, and keeps
that sign. A swap without a label counts as no correction. `--write` stores the weights of all sources.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from akb_data import TWO_ARTICLES, Judged, edits, history_of, labels, ranked, score
from factwatch.tasks.corrections import language
from factwatch_models.corrections import evidence
from factwatch_models.corrections.judging import Tools

SPREAD = 0.5  # the standard deviation of the prior around `leans`
MISS = 2.0  # a correction counts so many times, since a missed one costs more than the threshold implies
Example = tuple[Judged, Sequence[str], bool]  # a swap, its evidence, and whether it is a correction


def sources(tools: Tools) -> dict[str, list[Judged]]:
    return {
        "politicians": history_of("en-congress", tools),
        "musicians": history_of("en-musicians-later", tools),
        "WikiIns": edits("wikiins", tools),
        "long histories": [swap for name in TWO_ARTICLES for swap in history_of(name, tools)],
    }


def examples(swaps: Sequence[Judged]) -> list[Example]:
    truth = {source: labels(source) for source in {swap.source for swap in swaps}}
    return [(swap, own.evidence, truth[swap.source].get(swap.id, False)) for swap, own in ranked(swaps)]


def fit(known: Sequence[Example]) -> dict[str, float]:
    names = list(evidence.kinds())
    leans = np.array([evidence.kinds()[name]["leans"] for name in names], dtype=float)
    has = np.array([[name in found for name in names] for _, found, _ in known], dtype=float)
    truth = np.array([is_real for *_, is_real in known], dtype=float)
    cost = np.where(truth, MISS, 1.0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = has @ weights, (weights - leans) / SPREAD
        value = cost @ (np.logaddexp(0, odds) - truth * odds) + drift @ drift / 2
        return value, has.T @ (cost * (expit(odds) - truth)) + drift / SPREAD

    bounds = [(0 if lean > 0 else None, 0 if lean < 0 else None) for lean in leans]
    best = minimize(loss, leans, jac=True, bounds=bounds)
    return {name: round(float(weight), 2) for name, weight in zip(names, best.x, strict=True)}


def odds_of(found: Sequence[str], weights: Mapping[str, float]) -> float:
    return sum(weights[name] for name in found)


def chosen(known: Sequence[Example], weights: Mapping[str, float]) -> list[Judged]:
    return [swap for swap, found, _ in known if odds_of(found, weights) >= logit(evidence.LISTED)]


def fit_without(source: str, known: Mapping[str, Sequence[Example]]) -> dict[str, float]:
    return fit([example for name, own in known.items() if name != source for example in own])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--nli", action="store_true")
    options = parser.parse_args()
    swaps = sources(language.load(options.nli))
    known = {name: examples(own) for name, own in swaps.items()}
    for name, own in swaps.items():
        print(f"{name:<16}{len(own):>6,} swaps   {score(own, chosen(known[name], fit_without(name, known)))}")
    if options.write:
        lines = (f"{name} = {weight}\n" for name, weight in fit_without("", known).items())
        text = (
            "# The log-odds of each kind in evidence.toml. benchmarks/akb_fit.py --write makes this file.\n"
        )
        Path(evidence.__file__).with_name("weights.toml").write_text(text + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()

"""The weight that hits in a corpus earn, on labels that it was not fitted to.

Usage: python benchmarks/akb_hits.py

The corpus is en-musicians and en-mixed. Each source is scored with the weights of the evidence, and the
weight of EM's log-odds, that the other sources give. `ranking.HITS` is the weight that all sources give.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import logit

from akb_data import score
from akb_fit import SPREAD, examples, fit_without, odds_of, sources
from common import SCRATCH, archive
from factwatch.store.corrections.corpus import open_index
from factwatch.tasks.corrections import language
from factwatch.tasks.corrections.corpora import passages
from factwatch_models.corrections.evidence import LISTED
from factwatch_models.corrections.hits import in_index
from factwatch_models.corrections.words import content
from factwatch_models.research import em

CORPUS = ("en-musicians", "en-mixed")


def earned(tables: Sequence[np.ndarray]) -> float:
    """From rows of the evidence's log-odds, EM's log-odds and the label. It starts from no weight."""
    odds, moved, truth = np.concatenate(tables).T

    def loss(weight: float) -> float:
        total = odds + weight * moved
        return (np.logaddexp(0, total) - truth * total).sum() + (weight / SPREAD) ** 2 / 2

    return round(minimize_scalar(loss, bounds=(0, 1)).x, 2)


def main() -> None:
    tools = language.load()
    swaps = sources(tools)
    known, tables = {name: examples(own) for name, own in swaps.items()}, {}
    text = (passage for name in CORPUS for passage in passages(archive(name)))
    with open_index(SCRATCH / "akb-hits.corpus", " ".join(CORPUS), text) as find:
        for name, own in known.items():
            hits = [in_index(swap.verdict.claim, swap.page, find, tools.wordnet) for swap, _, _ in own]
            moved = em.log_odds(hits, [content(swap.verdict.claim.sentence) for swap, _, _ in own])
            weights = fit_without(name, known)
            odds = [odds_of(found, weights) for _, found, _ in own]
            tables[name] = np.array([odds, moved, [is_real for *_, is_real in own]]).T
            print(f"{name}: {sum(map(any, hits))} of {len(hits)} entries have a hit")
    for name, table in tables.items():
        for weight in 0, earned([other for other in tables.values() if other is not table]), 1:
            is_listed = table[:, 0] + weight * table[:, 1] >= logit(LISTED)
            shown = [swap for (swap, _, _), flag in zip(known[name], is_listed, strict=True) if flag]
            print(f"{name:<16}weight {weight:<5} {score(swaps[name], shown)}")
    print("All sources give the weight", earned(list(tables.values())))


if __name__ == "__main__":
    main()

"""How many of the 100 best triples can be understood without their article, by model-made labels.

Usage: python benchmarks/akb_triples.py [--show]

The pool is the listed prose entries of both articles, WikiIns and VitaminC.
"""

import hashlib
import sys
from collections import Counter

from akb_data import ARTICLES, article, edits, labels
from factwatch.tasks.corrections import language
from factwatch_models.akb import ranking
from factwatch_models.akb.claims import fill
from factwatch_models.akb.evidence import LISTED

TOP = 100


def main() -> None:
    tools = language.load()
    swaps = [one for name in ARTICLES for one in article(name, tools)]
    swaps += edits("wikiins", tools) + edits("vitaminc", tools)
    pool = [one for one in swaps if one.verdict.claim and not one.verdict.claim.field]
    ranks = ranking.rank([one.entry() for one in pool], max(one.as_of for one in pool))
    ranked = sorted(zip(ranks, pool, strict=True), key=lambda pair: -pair[0].score)
    listed = [one for rank, one in ranked if rank.confidence >= LISTED]
    known, counts = labels("triples"), Counter()
    for one in listed[:TOP]:
        triple = " | ".join(fill(one.verdict.claim.frame, one.verdict.claim.wrong))
        # A triple that has changed since it was labelled has no label.
        id_ = f"{one.source}:{one.edit}", hashlib.sha256(triple.encode()).hexdigest()[:8]
        counts[known.get(id_)] += 1
        if "--show" in sys.argv:
            print(*id_, known.get(id_), triple, sep="\t")
    print(
        f"Of the top {TOP} of {len(listed)}: {counts[True]} clear, {counts[False]} not, "
        f"{counts[None]} unlabelled"
    )


if __name__ == "__main__":
    main()

"""How many of the 100 best triples can be understood without their article. The labels are model-labelled.

Usage: python benchmarks/akb_triples.py [--half tuning|held-out] [--show]

The pool is the listed entries of en-congress and of VitaminC's edits.
"""

import argparse
import hashlib
from collections import Counter

from akb_data import HALVES, half, labels, mined, mined_edits
from common import archive
from factwatch.store.corrections import akb
from factwatch.store.database import open_database

TOP = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    pool = []
    for path in mined("congress", archive("en-congress")), mined_edits("vitaminc"):
        with open_database(path) as db:
            pool += [entry for entry in akb.entries(db) if half(entry.page) == options.half]
    known, counts = labels("triples"), Counter()
    for entry in sorted(pool, key=lambda entry: -entry.score)[:TOP]:
        triple = " | ".join(entry.mistake)
        # A triple that has changed since it was labelled has no label.
        key = str(entry.revision), hashlib.sha256(triple.encode()).hexdigest()[:8]
        counts[known.get(key)] += 1
        if options.show:
            print(*key, known.get(key), triple)
    print(
        f"Of the top {TOP} of {len(pool)}: {counts[True]} clear, "
        f"{counts[False]} not, {counts[None]} unlabelled"
    )


if __name__ == "__main__":
    main()

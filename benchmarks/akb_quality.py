"""Precision and recall of the listed entries, on real, model-labelled swaps.

Usage: python benchmarks/akb_quality.py [--nli]

A swap without a label counts as no correction.
"""

import argparse
from collections import Counter
from collections.abc import Sequence

from akb_data import HALVES, TWO_ARTICLES, Judged, edits, half, history_of, listed, score
from factwatch.tasks.corrections import language


def report(name: str, swaps: Sequence[Judged], shown: Sequence[Judged]) -> None:
    print(f"{name:<24}{len(swaps):>6,} swaps   {score(swaps, shown)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nli", action="store_true")
    options = parser.parse_args()
    tools = language.load(options.nli)
    congress = history_of("en-congress", tools)
    shown = listed(congress)
    for own in HALVES:
        swaps, chosen = ([swap for swap in found if half(swap.page) == own] for found in (congress, shown))
        report(f"en-congress, {own}", swaps, chosen)
    two = [swap for name in TWO_ARTICLES for swap in history_of(name, tools)]
    report("Two articles", two, listed(two))
    wikiins = edits("wikiins", tools)
    report("WikiIns", wikiins, listed(wikiins))
    reasons = Counter(swap.verdict.dropped or "(kept)" for swap in congress)
    print(
        "en-congress, by filter:", ", ".join(f"{reason} {count}" for reason, count in reasons.most_common())
    )


if __name__ == "__main__":
    main()

"""How well `check` finds mistakes in the words of other people.

Usage: python benchmarks/akb_check.py [--half tuning|held-out] [--show]

Each edit of restated.jsonl is mined, with a summary that calls it a fix and without one. Its two
restatements are then checked, each as a text on the page's topic.
"""

import argparse
from collections import Counter

from akb_data import HALVES, edits, half, listed, rows
from factwatch.tasks.corrections import language
from factwatch_models.akb import matching
from factwatch_models.akb.articles import Article
from factwatch_models.akb.index import Index


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--show", action="store_true", help="print each miss and false alarm")
    options = parser.parse_args()
    tools, restated = language.load(), list(rows("restated"))
    for comment in "", "fix an error":
        entries = listed(edits("restated", tools, comment=comment))
        claims = [one.verdict.claim for one in entries]
        index = Index({number: claim.cues for number, claim in enumerate(claims)})
        counts = Counter()
        for edit in sorted({int(one.edit) for one in entries if half(one.page) == options.half}):
            row = restated[edit]
            counts["listed"] += 1
            for side in "says_before", "says_after":
                text = Article(row["page"], row[side], tools.wordnet)
                found = any(matching.find(text, index, claims.__getitem__, tools.parse))
                counts[side] += found
                if options.show and found != (side == "says_before"):
                    claim = next(one.verdict.claim for one in entries if int(one.edit) == edit)
                    print(edit, side, row[side], *claim.mistake, sep=" | ")
        print(
            f"Summary {comment!r}: {counts['listed']} listed; found {counts['says_before']} mistaken claims "
            f"({counts['says_before'] / counts['listed']:.0%}), and flagged {counts['says_after']} corrected ones"
        )


if __name__ == "__main__":
    main()

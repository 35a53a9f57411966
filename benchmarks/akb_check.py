"""How well `check` finds mistakes in the words of other people.

Usage: python benchmarks/akb_check.py [--half tuning|held-out] [--show]

The edits of restated.jsonl are mined with a summary that calls each a fix. Both restatements of each
listed one are then checked, each as a file with its page's title for a heading.
"""

import argparse
from collections import Counter

from akb_data import HALVES, half, mined_edits, rows
from common import scratch
from factwatch.store.corrections import akb
from factwatch.store.database import open_database
from factwatch.tasks.corrections import check


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--show", action="store_true", help="print each miss and false alarm")
    options = parser.parse_args()
    restated, counts = list(rows("restated")), Counter()
    with open_database(mined_edits("restated", comment="wrong")) as db:
        entries = {entry.page_id - 1: entry for entry in akb.entries(db) if half(entry.page) == options.half}
        for number, entry in sorted(entries.items()):
            row = restated[number]
            for side in "says_before", "says_after":
                (file := scratch("claim.txt")).write_text(f"{row['page']}\n\n{row[side]}\n", "utf-8")
                found = bool(check.in_files([file], db))
                counts[side] += found
                if options.show and found != (side == "says_before"):
                    print(number, side, row[side], *entry.mistake, sep=" | ")
    print(
        f"Of {len(entries)} listed edits, {counts['says_before']} mistaken claims are found "
        f"({counts['says_before'] / len(entries):.0%}), "
        f"and {counts['says_after']} corrected ones are flagged."
    )


if __name__ == "__main__":
    main()

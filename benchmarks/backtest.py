"""Precision and recall at 7-day windows on each real history: python benchmarks/backtest.py [WIKI...]"""

import sys

import factwatch
from common import WIKIS, database

# The first two are the periods on which the paper's own code was run; the rest end with their data.
TESTS = {
    "en-sport": ("2017-01-01", 3),
    "vep": ("2018-07-01", 2),
    "sat": ("2020-03-18", 1),
    "nso": ("2018-07-01", 4),
    "pap": ("2018-07-01", 4),
    "ext": ("2018-07-01", 4),
}

if __name__ == "__main__":
    print("history   predictor  changes  predictions  precision  recall")
    for name in sys.argv[1:] or WIKIS:
        day, years = TESTS[name]
        for row in factwatch.Database(database(name)).evaluate(day, years=years):
            if row.window_days == 7 and row.predictor in ("or", "learned"):
                precision = f"{row.precision:.3f}" if row.predictions else "-"
                counts = f"{row.changes:8} {row.predictions:12}"
                print(f"{name:9} {row.predictor:9} {counts} {precision:>10} {row.recall:7.3f}")

"""Precision and recall at 7-day windows on each real history: python benchmarks/backtest.py [WIKI...]"""

import sys
from datetime import UTC, datetime

from common import WIKIS, database
from factwatch.store.database import open_database
from factwatch.tasks.detect.evaluate import evaluate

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
        with open_database(database(name)) as db:
            scores = evaluate(db, int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()), years)
        for score in scores:
            if score.window_days == 7 and score.predictor in ("or", "learned"):
                predictions, _, changes = score.totals
                precision = f"{score.precision:.3f}" if predictions else "-"
                counts = f"{changes:8} {predictions:12}"
                print(f"{name:9} {score.predictor:9} {counts} {precision:>10} {score.recall:7.3f}")

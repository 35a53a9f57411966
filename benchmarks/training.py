"""How fast training is: python benchmarks/training.py [paper] [scale]

paper: the paper's predictors, trained and evaluated, beside the plain Python version of the tests.
scale: the whole `train` on 2.5 and 25 million generated changes. It takes half an hour and 4 GB of disk.
"""

import sys
import time
from pathlib import Path

from common import FACTWATCH, database, measure
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch_models.records import DAY
from factwatch_models.research.backtest.evaluation import score_cube, windows_of_years
from factwatch_models.research.backtest.paper.cube import build_cube
from generated import generated

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
import plain_paper


def timed(function, *args):
    start = time.process_time()
    return function(*args), time.process_time() - start


def compare(name, path):
    with open_database(path) as db:
        end = meta.end_of_data(db)
        pages = list(timelines.histories(db, timelines.page_ids(db), end))
    start = end // DAY - 730
    years = windows_of_years(start, 2, end // DAY)
    ours, fast = timed(lambda: score_cube(build_cube(pages), years, 1))
    plain, slow = timed(lambda: plain_paper.evaluate(plain_paper.events_of(pages), start, 2))
    assert plain == {(score.predictor, score.window_days): score.totals for score in ours}
    each = 1e6 / sum(len(page.changes) for page in pages)
    print(f"{name:9} {slow * each:6.0f} {fast * each:6.1f} {slow / fast:6.0f}", flush=True)


def paper():
    print("history    plain   ours  ratio  (µs of CPU for each change, two test years)")
    for name in "vep", "en-sport":
        compare(name, database(name))
    compare("generated", generated(100_000))


def scale():
    for changes in 2_500_000, 25_000_000:
        cost = measure(*FACTWATCH, "train", "--db", generated(changes))
        print(f"train on {changes:,} changes: {cost.cpu:.0f} s of CPU, {cost.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("paper", "scale"):
        {"paper": paper, "scale": scale}[part]()

"""Times each offline command on a small and a large generated database: python benchmarks/commands.py

"a day" ingests one more edit of each of 200 pages, and `stale` then looks at those.
"""

import shutil
import sys
from pathlib import Path

from common import FACTWATCH, SCRATCH, measure, scratch
from generated import DAYS, FIRST_DAY, generated

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from dumpkit import START, box, dump, page, revision

SIZES = 250_000, 2_500_000


def steps(day):
    report = SCRATCH / "report"
    shutil.rmtree(report, ignore_errors=True)
    return {
        "train": ["train"],
        "stale": ["stale"],
        "explain": ["explain", "Page 1"],
        "a day: ingest": ["ingest", day],
        "a day: stale": ["stale"],
        "stale --all": ["stale", "--all"],
        "publish": ["publish"],
        "rules": ["rules"],
        "status": ["status"],
        "changes --page": ["changes", "--page", "Page 1"],
        "changes": ["changes", "--format", "csv"],
        "evaluate --paper-only": ["evaluate", "--test-start", "2023-01-01", "--paper-only"],
        "report": ["report", report],
    }


if __name__ == "__main__":
    when = FIRST_DAY + DAYS - START.timestamp() / 86_400
    edits = (page(n, f"Page {n:x}", [revision(10**9 + n, box(games=999), when)]) for n in range(1, 201))
    (day := scratch("day.xml")).write_text(dump(*edits, host="made-up.example"))
    for size in SIZES:
        db = shutil.copy(generated(size), scratch("commands.db"))
        for name, args in steps(day).items():
            cost = measure(*FACTWATCH, *args, "--db", db)
            print(f"{size:9,} changes  {name:22} {cost.seconds:7.2f} s {cost.megabytes:5.0f} MB", flush=True)

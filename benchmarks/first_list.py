"""From a dump to the first list, with one worker and with two: python benchmarks/first_list.py [NAME...]

Each step is the whole command, start-up included, and the best of three runs. The peer is mwxml with
`mwparserfromhell.parse` on every revision of the same plain XML, timed as in ingest.py. Run it on an idle
machine. The sources are compiled first, as pip does when it installs them.
"""

import compileall
import sys
from pathlib import Path

from common import FACTWATCH, measure, plain_xml, scratch
from ingest import peer


def steps(path, workers):
    options = "--workers", workers, "--db", scratch("first-list.db")
    commands = {"ingest": ["ingest", path], "train": ["train"], "stale": ["stale"]}
    return {name: measure(*FACTWATCH, *command, *options) for name, command in commands.items()}


if __name__ == "__main__":
    for folder in ("bot", "models"):
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=1)
    for name in sys.argv[1:] or ("en-mixed", "en-musicians", "vep"):
        path = plain_xml(name)
        print(f"{name}: parsing takes {(parsing := peer(path, parse=True)):.0f} s")
        for workers in (1, 2):
            runs = [steps(path, workers) for _ in range(3)]
            best = {step: min(run[step] for run in runs) for step in runs[0]}
            costs = (f"{step} {cost.seconds:.2f} s, {cost.megabytes:.0f} MB;" for step, cost in best.items())
            ratio = parsing / sum(cost.seconds for cost in best.values())
            print(f"  --workers {workers}:", *costs, f"{ratio:.1f} times as fast")

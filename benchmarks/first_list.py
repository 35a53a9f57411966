"""From a dump to the first list, with one worker: python benchmarks/first_list.py [NAME...]

Each step is the whole command, start-up included, and the best of three runs. The peer is mwxml with
`mwparserfromhell.parse` on every revision of the same plain XML, timed as in ingest.py. For current
articles it also projects the cost of all English ones. Run it on an idle machine.
"""

import sys

from common import FACTWATCH, measure, plain_xml, scratch
from ingest import peer

ENGLISH_XML = 75e9  # bytes, roughly: the current text of seven million articles


def steps(path):
    db = scratch("first-list.db")
    commands = {"ingest": ["ingest", path, "--workers", 1], "train": ["train"], "stale": ["stale"]}
    return {name: measure(*FACTWATCH, *command, "--db", db) for name, command in commands.items()}


if __name__ == "__main__":
    for name in sys.argv[1:] or ("en-mixed", "vep"):
        path = plain_xml(name)
        runs = [steps(path) for _ in range(3)]
        best = {step: min(run[step] for run in runs) for step in runs[0]}
        total, parsing = sum(cost.seconds for cost in best.values()), peer(path, parse=True)
        print(name, *(f"{step} {one.seconds:.2f} s, {one.megabytes:.0f} MB;" for step, one in best.items()))
        print(f"  train and stale take {total / best['ingest'].seconds - 1:.0%} of ingest's time")
        print(f"  all three are {parsing / total:.1f} times as fast as parsing, which takes {parsing:.0f} s")
        if name == "en-mixed":
            print(f"  all English articles: {total * ENGLISH_XML / path.stat().st_size / 3600:.1f} hours")

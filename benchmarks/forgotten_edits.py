"""Withholds half of real edits, and counts how often the gap is listed.

Usage: python benchmarks/forgotten_edits.py [WIKI...]

A field is related to another if it changed in the same edit in at least 80% of the other's updates,
and 20 times. That is counted on the whole history, and knows nothing of the rules. The cases are all
such edits of the last three years. Each is replayed with the rules learned before its year began,
two days after the edit: once without the field's change, and once as it was.
"""

import sys
from collections import Counter, defaultdict

from common import WIKIS, database
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch.tasks.detect.train import learn
from factwatch_models.records import DAY, YEAR
from factwatch_models.stale.detectors.base import Clock
from factwatch_models.stale.findings import find, rulebook
from factwatch_models.stale.timeline import boxes

KINDS = {"co-change", "relation", "as-of"}


def cases(pages):
    """Page, box, revision, time and the field to withhold."""
    edits = defaultdict(list)
    for page in pages:
        for box in boxes(page):
            for name, field in box.fields.items():
                for step in field.updates:
                    edits[page.id, box.key, box.family, step.revision, step.time].append(name)
    together = Counter((key[2], a, b) for key, names in edits.items() for a in names for b in names)
    for (page_id, box, template, revision, time), names in edits.items():
        for name in names:
            counts = (
                (together[template, other, name], together[template, other, other])
                for other in names
                if other != name
            )
            if any(both >= max(20, 0.8 * alone) for both, alone in counts):
                yield page_id, box, revision, time, name


def listed(page, rules, time):
    found = find(page, rules, Clock(time + 2 * DAY, time + 2 * DAY))
    return {one.field for one in found if not one.best.held and one.best.kind in KINDS}


def replay(db):
    end = meta.end_of_data(db)
    found = list(cases(timelines.histories(db, timelines.page_ids(db), end)))
    counts = defaultdict(Counter)
    for start in range(end - 3 * YEAR, end, YEAR):
        this_year = [case for case in found if start < case[3] <= start + YEAR]
        rules = rulebook(learn(db, start)) if this_year else {}
        for page_id, box, _, time, name in this_year:
            [page] = timelines.histories(db, [page_id], time)
            kept = [c for c in page.changes if (c.box, c.field) != (box, name) or c.timestamp < time - DAY]
            counts[name]["cases"] += 1
            counts[name]["listed"] += name in listed(page._replace(changes=kept), rules, time)
            counts[name]["false"] += bool(listed(page, rules, time))
    return counts


def show(wiki, name, count):
    cases = count["cases"]
    print(f"{wiki:9} {name:20} {cases:6} {count['listed'] / cases:7.1%} {count['false'] / cases:7.1%}")


if __name__ == "__main__":
    total = Counter()
    print("history   withheld field        cases  listed  page listed with nothing withheld")
    for wiki in sys.argv[1:] or WIKIS:
        with open_database(database(wiki)) as db:
            counts = replay(db)
        total += (own := sum(counts.values(), Counter()))
        for name, count in [*counts.items(), ("(all)", own)] if own else ():
            show(wiki, name, count)
    show("all", "", total)

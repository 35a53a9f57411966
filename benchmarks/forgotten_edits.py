"""Withholds half of real edits, and counts how often the gap is listed.

Usage: python benchmarks/forgotten_edits.py [WIKI...]

A field is related to another if it changed in the same edit in at least 80% of the other's updates,
and 20 times. That is counted on the whole history, and knows nothing of the rules. The cases are all
such edits of the last three years. Each is replayed with the rules learned before its year began,
two days after the edit: once without the field's change, and once as it was.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from common import WIKIS, database
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch.tasks.detect.library import StoredLibrary
from factwatch.tasks.detect.train import learn
from factwatch_models.findings.evidence import Clock, Context, Rulebook
from factwatch_models.findings.judging import Settling, find
from factwatch_models.records import DAY, YEAR

KINDS = {"co-change", "relation", "as-of"}


class Edit(NamedTuple):
    page_id: int
    box: int
    template: str
    time: int


def cases(pages):
    """Each edit, with a field to withhold."""
    edits = defaultdict(list)
    for page in pages:
        for box in page.boxes:
            for name, field in box.fields.items():
                for step in field.updates:
                    edits[Edit(page.id, box.key, box.family, step.time)].append(name)
    together = Counter((edit.template, a, b) for edit, names in edits.items() for a in names for b in names)
    for edit, names in edits.items():
        for name in names:
            others = (other for other in names if other != name)
            counts = (
                (together[edit.template, one, name], together[edit.template, one, one]) for one in others
            )
            if any(both >= max(20, 0.8 * alone) for both, alone in counts):
                yield edit, name


def listed(page, changes, rules, library, time):
    now = time + 2 * DAY
    then = replace(page, history=page.history._replace(changes=changes), read_text=str)
    found = find(then, Context(clock=Clock(now, now), rules=rules, library=library), Settling(now, DAY))
    return {one.field for one in found for reason in one.reasons if not reason.hold and reason.kind in KINDS}


def replay(db):
    end = meta.end_of_data(db)
    library = StoredLibrary(db, end)
    found = list(cases(library.pages(timelines.page_ids(db))))
    counts = defaultdict(Counter)
    for start in range(end - 3 * YEAR, end, YEAR):
        this_year = [(edit, name) for edit, name in found if start < edit.time <= start + YEAR]
        rules = Rulebook(learn(StoredLibrary(db, start)) if this_year else ())
        for edit, name in this_year:
            [page] = library.pages([edit.page_id])
            page = replace(page, history=timelines.history(db, page.newest, edit.time))
            whole = page.history.changes
            kept = [c for c in whole if (c.box, c.field) != (edit.box, name) or c.timestamp < edit.time - DAY]
            counts[name]["cases"] += 1
            counts[name]["listed"] += name in listed(page, kept, rules, library, edit.time)
            counts[name]["false"] += bool(listed(page, whole, rules, library, edit.time))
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

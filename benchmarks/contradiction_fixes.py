"""How many `contradiction` rows have a fix, and what editors later did about the same contradictions.

python benchmarks/contradiction_fixes.py [--show]    --show prints the held-out rows with their fixes

en-musicians-later has a second snapshot of some of en-musicians' pages. A fix agrees with the editors if
its place no longer says the old value there, and the infobox says the proposed one.
"""

import sys
from collections import Counter

from audit import listed, read_labels
from common import database, is_held_out
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.tasks.detect.library import StoredLibrary

SETS = "en-musicians", "en-philosophers", "en-mixed"


def contradictions(data):
    return [row for row in listed(data) if row.kind == "contradiction"]


def outcome(row, before, after):
    """What became of the date that the row disputes, in the infobox's field that its rule names."""
    name = row.rule.split("|")[2]

    def dates(article):
        fields = (field for field in article.fields if field.name.lower().replace("_", "") == name)
        return [date for field in fields for date in field.value.dates[:1]]

    if not (now := dates(after)):
        return "the date was removed"
    if any(later.page == row.page and later.rule == row.rule for later in listed("en-musicians-later")):
        return "still open"
    return "agrees" if now[0].agrees(before.reader.read(row.expected).dates[0]) else "differs"


def later_edits():
    with open_database(database("en-musicians")) as old, open_database(database("en-musicians-later")) as new:
        before, after = (StoredLibrary(db, meta.end_of_data(db)) for db in (old, new))
        rows = [row for row in contradictions("en-musicians") if row.diff and after.article(row.page)]
        return Counter(outcome(row, before.article(row.page), after.article(row.page)) for row in rows)


if __name__ == "__main__":
    labels = {(row["data"], row["page"], row["place"]): row for row in read_labels("contradiction-fixes")}
    total = Counter()
    for data in SETS:
        rows = contradictions(data)
        unseen = [row for row in rows if is_held_out(row.page)]
        counts = Counter(rows=len(rows), fixes=sum(bool(row.diff) for row in rows), held_out=len(unseen))
        for row in unseen:
            label = labels.get((data, row.page, row.place), {})
            counts.update(held_out_fixes=bool(row.diff), true=label.get("label") == "true")
            counts.update(fit=bool(row.diff) and label.get("fix") == "fit")
            if "--show" in sys.argv and not label:
                print(data, row.page, row.place, row.reason, row.diff, sep="\n")
        print(data, dict(counts))
        total += counts
    print("all", dict(total))
    print("later edits", dict(later_edits()))

"""Audits listed findings against the page histories. The rubric is in docs/methods.md.

python benchmarks/audit.py          scores the stored labels against today's findings
python benchmarks/audit.py --show   prints each sampled finding that has no label yet, with its history

"list" is a random 100 of what `stale` lists at the end of each history. Most of those are of one kind,
so "rare" holds every finding of the other kinds that was listed on a 1 April.
"""

import csv
import random
import re
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from common import WIKIS, database
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch.store.history.history import current_text
from factwatch.tasks.detect.detect import findings_as_of
from factwatch_models.stale.backtest.learned import predictor
from factwatch_models.stale.detectors.base import day, year_of
from factwatch_models.stale.timeline import boxes
from factwatch_models.wikitext.plain import plain
from factwatch_models.wikitext.sentences import is_prose, split

LABELS = Path(__file__).with_name("labels") / "findings.csv"
SEED = 3
MONTH = 4
predictor.MAX_BATCHES = 0  # what only it expects is never listed, and it takes most of the time


def history(db, finding):
    """The finding's fields to the end of the data, and what the text says of them."""
    [page] = timelines.histories(db, [finding.page_id], meta.end_of_data(db))
    box = next(box for box in boxes(page) if box.key == finding.box)
    for name in (finding.field, *finding.best.premises):
        steps = box.fields[name].steps[-6:]
        yield f"{name}: " + " > ".join(f"{step.value.text[:40]!r} {day(step.time)}" for step in steps)
    shown = {box.fields[name].value.text for name in (finding.field, *finding.best.premises)}
    digits = {re.sub(r"\D", "", text) for text in shown} - {""}
    for line in filter(
        is_prose, current_text(db, page.id).splitlines() if finding.best.kind != "laggard" else ()
    ):
        for sentence, _ in split(line):
            if any(number in re.sub(r"[ .,]", "", sentence) for number in digits):
                yield f"text now: {plain(sentence)[:140]}"


def listed(wiki, db, moment):
    for finding in findings_as_of(db, moment):
        if not finding.best.held:
            key = wiki, str(finding.page_id), finding.field, str(finding.best.revisions[-1])
            yield key, (finding, day(moment), list(history(db, finding)))


def samples():
    final, rare = {}, {}
    for wiki in WIKIS:
        with open_database(database(wiki)) as db:
            end = meta.end_of_data(db)
            final |= (now := dict(listed(wiki, db, end)))
            print(f"{wiki}: {dict(Counter(found[0].best.kind for found in now.values()))} listed")
            for year in range(year_of(end) - 6, year_of(end) + 1):
                moment = int(datetime(year, MONTH, 1, tzinfo=UTC).timestamp())
                for key, found in listed(wiki, db, moment) if moment < end else ():
                    if found[0].best.kind != "laggard" or found[0].best.message == "replaced":
                        rare.setdefault(key, found)
    return {"list": dict(random.Random(SEED).sample(sorted(final.items()), 100)), "rare": rare}


if __name__ == "__main__":
    with LABELS.open(encoding="utf-8") as file:
        labels = {tuple(row[:4]): row[4] for row in csv.reader(file)}
    for name, sample in samples().items():
        counts = Counter()
        for key, (finding, moment, lines) in sorted(sample.items()):
            label = labels.get(key, "unlabelled")
            counts[finding.best.kind, label] += 1
            if "--show" in sys.argv and key not in labels:
                print(
                    ",".join(key),
                    f"[{finding.page}, on {moment}] {finding.best.sentence}",
                    *lines,
                    sep="\n    ",
                )
        for (kind, label), count in sorted(counts.items()):
            print(f"{name:5} {kind:10} {label:10} {count:4}")

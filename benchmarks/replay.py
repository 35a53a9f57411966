"""Measures each kind of evidence from history on real edits. benchmarks/README.md has the method.

Usage: python benchmarks/replay.py [WIKI...]
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from common import WIKIS, database
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch.tasks.detect.judge import Judge
from factwatch.tasks.detect.train import learn
from factwatch_models.detectors import detectors
from factwatch_models.findings.evidence import Clock, Context, Measured, Rulebook
from factwatch_models.findings.judging import Settling, find
from factwatch_models.records import DAY, YEAR

YEARS = 6
# The gate that this feeds must not hold back what it counts.
KINDS = {kind: replace(detector, measured=Measured(100, 100)) for kind, detector in detectors().items()}
ON_EDITS = [KINDS[kind] for kind in ("relation", "co-change", "as-of", "prose")]
ON_SILENCE = [replace(KINDS["overdue"], threshold=0)]  # none of its rules is proven on so little history


class Update(NamedTuple):
    page_id: int
    box: int
    template: str
    time: int
    field: str = ""


def updates_of(articles):
    return [
        Update(article.id, box.key, box.family, step.time, name)
        for article in articles
        for box in article.boxes
        for name, field in box.fields.items()
        for step in field.updates
    ]


def with_a_partner(updates):
    """Those made with a field that they followed in at least 80% of its updates, and 20 times."""
    edits = defaultdict(list)
    for update in updates:
        edits[update._replace(field="")].append(update.field)
    both = Counter((edit.template, a, b) for edit, names in edits.items() for a in names for b in names)
    for edit, names in edits.items():
        for name in names:
            counts = (
                (both[edit.template, other, name], both[edit.template, other, other])
                for other in names
                if other != name
            )
            if any(together >= max(20, 0.8 * alone) for together, alone in counts):
                yield edit._replace(field=name)


def with_the_text(updates, articles):
    """Those whose edit also swapped a value in the text."""
    swapped = {(article.id, swap.timestamp) for article in articles for swap in article.history.swaps}
    return [update for update in updates if (update.page_id, update.time) in swapped]


def rows(article, history, kinds, judge, now):
    """The kind, field and age of each reason that would be listed. The replay has no texts."""
    context = Context(clock=Clock(now, now), rules=judge.rules, library=judge.library)
    found = find(replace(article, history=history, read_text=str), kinds, context, Settling(now, DAY))
    return {
        (reason.kind, row.field, reason.since) for row in found for reason in row.reasons if not reason.hold
    }


def withhold(update, article, judge):
    """The kinds that list an update's field without it, and the rows of the page as it really was."""
    whole, now = timelines.history(judge.db, article.newest, update.time), update.time + 2 * DAY
    place, start = (update.box, update.field), update.time - DAY
    kept = [
        change for change in whole.changes if (change.box, change.field) != place or change.timestamp < start
    ]
    without = rows(article, whole._replace(changes=kept), ON_EDITS, judge, now)
    return {kind for kind, field, _ in without if field == update.field}, rows(
        article, whole, ON_EDITS, judge, now
    )


def silences(article, judge, start):
    """For each row of `overdue` in a year: whether editors did update its field later."""
    if any(judge.rules.of("overdue", box.family) for box in article.boxes):
        for now in range(start, start + YEAR, YEAR // 12):
            history = timelines.history(judge.db, article.newest, now)
            for _, name, since in rows(article, history, ON_SILENCE, judge, now):
                fields = (box.fields[name] for box in article.boxes if name in box.fields)
                yield (
                    (article.id, name, since),
                    any(step.time > now for field in fields for step in field.updates),
                )


def replay(db):
    end, counts, silent, unasked = meta.end_of_data(db), Counter(), {}, set()
    articles = {article.id: article for article in Judge(db).library.pages(timelines.page_ids(db))}
    updates = updates_of(articles.values())
    partnered = set(with_a_partner(updates))
    cases = partnered.union(with_the_text(updates, articles.values()))
    for start in range(end - YEARS * YEAR, end, YEAR):
        judge = Judge(db, start)
        with judge.workers(1, pages=0) as spread:
            judge.rules = Rulebook(learn(judge, spread))
        for update in (update for update in cases if start < update.time <= start + YEAR):
            listing, as_it_was = withhold(update, articles[update.page_id], judge)
            counts.update((kind, True) for kind in listing)
            counts.update(cases=update in partnered, found=update in partnered and bool(listing))
            unasked.update((*row, update.page_id) for row in as_it_was)
        for article in articles.values():
            silent.update(silences(article, judge, start))
    counts.update((kind, False) for kind, *_ in unasked)
    counts.update(("overdue", was_updated) for was_updated in silent.values())
    return counts


def show(name, counts):
    kinds = (detector.kind for detector in ON_EDITS + ON_SILENCE)
    shares = (f"{kind} {counts[kind, True]}/{counts[kind, True] + counts[kind, False]}" for kind in kinds)
    print(f"{name:9} partners listed {counts['found']}/{counts['cases']}; true rows:", ", ".join(shares))


if __name__ == "__main__":
    total = Counter()
    for wiki in sys.argv[1:] or WIKIS:
        with open_database(database(wiki)) as db:
            show(wiki, counts := replay(db))
        total += counts
    show("all", total)

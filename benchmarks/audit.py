"""Audits the list by the rubric of benchmarks/README.md, on held-out pages.

python benchmarks/audit.py                        scores the samples of every kind, and the recall
python benchmarks/audit.py --kind aged --show     prints the sampled rows that have no label yet
python benchmarks/audit.py --sentences            `expired` and `aged` sentences
python benchmarks/audit.py --infoboxes            single patterns
python benchmarks/audit.py --recall               the share of all that was noted in whole articles
python benchmarks/audit.py --set vep --set nso    only these sets

A label goes into labels/audit-KIND.csv. A sample is the first rows of a fixed shuffle, so a change to
the rules replaces only the rows that it affects.
"""

import argparse
import csv
from collections import Counter, defaultdict
from functools import cache
from hashlib import sha1
from itertools import filterfalse, product
from pathlib import Path

import factwatch
from common import WIKIS, database, is_held_out
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.tasks.detect.library import StoredLibrary
from factwatch_models.records import day
from factwatch_models.support import lower_bound

LABELS = Path(__file__).with_name("labels")
LANGUAGES = ("ar", "de", "en", "es", "fr", "hi", "ko", "nl", "ru", "sv", "tr", "zh")
SETS = {
    "articles": ("en-mixed", "en-philosophers", "en-rock", "en-congress"),
    "companies": tuple(f"company-{language}" for language in LANGUAGES),
    **{wiki: (wiki,) for wiki in WIKIS},
}
SIZES = defaultdict(lambda: 25, articles=60, companies=40)  # rows of each kind
PROSE = ("en-musicians", "en-rock", "en-managers", "en-mixed")
PROSE_SIZES = {"expired": 60, "aged": 50}  # rows of each file


def read_labels(name):
    if not (path := LABELS / f"{name}.csv").exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def listed(data):
    with factwatch.Database(database(data)) as db:
        return db.stale()


def name_of(sentence):
    """Labels hold no text of an article, so a sentence goes by a hash."""
    return "#" + sha1(sentence.encode()).hexdigest()[:8]


def drawn(pool, size):
    keys = sorted(pool, key=lambda key: sha1(repr(key).encode()).digest())[:size]
    return {key: pool[key] for key in sorted(keys)}


def labels_of(kind):
    rows = [
        *read_labels(f"audit-{kind}"),
        *(row for row in read_labels("audit-cases") if row["kind"] == kind),
    ]
    return {(row["data"], row["page"], row["field"]): row["label"] for row in rows}


def is_of_prose_audit(row):
    return row.kind == "expired" or (row.kind == "aged" and not row.field)


def samples(name):
    """For each kind: how many rows the set's lists have, and a sample of those on pages that nobody read."""
    seen = {(row["data"], row["page"]) for row in read_labels("recall")}
    counts, pools = Counter(), defaultdict(dict)
    for data in SETS[name]:
        for row in filterfalse(is_of_prose_audit, listed(data)):
            counts[row.kind] += 1
            if is_held_out(row.page) and (data, row.page) not in seen:
                pools[row.kind][data, row.page, row.field] = row
    for kind, count in sorted(counts.items()):
        yield kind, count, drawn(pools[kind], SIZES[name])


def show(data, row):
    """The row, with what a reader needs to judge it."""
    with open_database(database(data)) as db:
        article = StoredLibrary(db, end := meta.end_of_data(db)).article(row.page)
        categories = "; ".join(category.name for category in article.categories)
        print(f"{data},{row.page},{row.field} = {row.value!r} (on {day(end)})")
        print(f"    {row.reason}\n    {article.first_sentence}\n    {categories}")


def precision(sets, kinds, show_unlabelled):
    totals = defaultdict(Counter)
    for name in sets:
        for kind, count, sample in samples(name):
            if kinds and kind not in kinds:
                continue
            labels = labels_of(kind)
            verdicts = Counter(labels.get(key, "unlabelled") for key in sample)
            totals[kind] += verdicts
            for key, row in sample.items() if show_unlabelled else ():
                if key not in labels:
                    show(key[0], row)
            print(f"{name:10} {kind:14} {count:5} listed; of {len(sample)} drawn: {dict(verdicts)}")
    for kind, verdicts in sorted(totals.items()):
        if labelled := verdicts.total() - verdicts["unlabelled"]:
            true = verdicts["true"]
            print(f"{kind}: {true} of {labelled} true, at least {lower_bound(true, labelled):.0%}")


def prose_precision(kinds, show_unlabelled):
    for kind, data in product(kinds or PROSE_SIZES, PROSE):
        rows = [row for row in listed(data) if row.kind == kind and is_of_prose_audit(row)]
        pool = {(data, r.page, r.field or name_of(r.value)): r for r in rows if is_held_out(r.page)}
        labels, sample = labels_of(kind), drawn(pool, PROSE_SIZES[kind])
        for key, row in sample.items() if show_unlabelled else ():
            if key not in labels:
                print(f"{','.join(key)}\n    {row.value}\n    {row.reason}")
        verdicts = Counter(labels.get(key, "unlabelled") for key in sample)
        print(f"{data:13} {kind:8} {len(rows):4} listed; of {len(sample)} drawn: {dict(verdicts)}")


def is_listed(fact):
    """If its field or sentence has a row, or is named in one."""
    rows, name = (row for row in listed(fact["data"]) if row.page == fact["page"]), fact["field"]
    return any((row.field or name_of(row.value)) == name or f"“{name}”" in row.reason for row in rows)


def recall(name):
    facts = [row for row in read_labels(name) if row["field"]]
    missed = [f"{fact['page']}: {fact['field']}" for fact in filterfalse(is_listed, facts)]
    print(
        f"{name}: {len(facts) - len(missed)} of {len(facts)} facts are listed", *missed, sep="\n    missed "
    )


def whole_recall():
    """Of the notes on the articles that reading_sample.py drew. A fact may have several fields."""
    notes, hits = read_labels("recall-whole"), defaultdict(list)
    for note in notes:
        if note["place"]:
            found = any(is_listed(note | {"field": field}) for field in note["field"].split("|"))
            hits[note["place"], note["fault"]].append(found)
    print(len({(note["data"], note["page"]) for note in notes}), "articles")
    for (place, fault), found in sorted(hits.items()):
        print(f"{place:9} {fault:16} {sum(found)} of {len(found)} are listed")


def cases():
    """The samples that were drawn for single patterns of a kind."""
    labelled = defaultdict(list)
    for row in read_labels("audit-cases"):
        labelled[row["kind"], row["case"]].append(row)
    for (kind, case), rows in labelled.items():
        true, still = sum(row["label"] == "true" for row in rows), sum(map(is_listed, rows))
        print(f"{kind:14} {case:26} {true} of {len(rows)} true; {still} of these are listed today")


def shares(data):
    rows = listed(data)
    print(f"{data}: {dict(Counter(row.tier for row in rows))}; the commonest fields:")
    for field, count in Counter(row.field for row in rows).most_common(5):
        print(f"    {field:24} {count / len(rows):4.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kind", action="append")
    parser.add_argument("--set", action="append", choices=SETS)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--sentences", action="store_true")
    parser.add_argument("--infoboxes", action="store_true")
    parser.add_argument("--recall", action="store_true")
    options = parser.parse_args()
    if options.infoboxes:
        cases()
        raise SystemExit
    if options.recall:
        whole_recall()
        raise SystemExit
    if options.sentences:
        prose_precision(options.kind, options.show)
        raise SystemExit
    precision(options.set or SETS, options.kind, options.show)
    if not options.kind and "articles" in (options.set or SETS):
        recall("recall")
        shares("en-mixed")

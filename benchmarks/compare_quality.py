"""What outside facts give on real pages: python benchmarks/compare_quality.py [STEP]...

patches: the pages of vep that get a patch from Wikidata.
recall: of the companies' fields for which a sister has a later figure, how many are listed.
audit: a sample of the rows on held-out pages, by benchmarks/README.md. It prints those with no label yet.
"""

import sys
from collections import Counter
from functools import cache
from hashlib import sha1

import factwatch
from audit import read_labels
from common import is_held_out
from factwatch_models.support import lower_bound
from outside_data import CODES, WITH_ITEMS, WITH_SISTERS, compared, linked_titles, outdated

KINDS = ("wikidata", "sister")
# Each set's kind and files, and how many rows are drawn from each file.
AUDITS = {
    "vep": ("wikidata", WITH_ITEMS, 100),
    "companies": ("sister", WITH_SISTERS["company"], 30),
    "universities": ("sister", WITH_SISTERS["university"], 10),
}


@cache
def listed(data):
    with factwatch.Database(compared(data)) as db:
        return db.stale()


def held_out(title):
    """A subject is held out in all languages at once, by its English title."""
    linked = (titles for subject in WITH_SISTERS for titles in linked_titles(subject))
    return is_held_out(next((titles["en"] for titles in linked if title in titles.values()), title))


def patches():
    pages = {row.page for row in listed("vep") if row.kind == "wikidata" and row.patch}
    print(f"vep: {len(pages)} pages get a patch from Wikidata")


def recall():
    for code in CODES:
        truth = outdated(code)
        found = {(row.page, row.field) for row in listed(f"company-{code}") if "sister" in row.kinds}
        unseen = {key for key in truth if held_out(key[0])}
        shares = (
            f"{len(part & found)} of {len(part)} ({len(part & found) / len(part):.0%})"
            for part in (unseen, truth)
        )
        print("{}: held out {}; all {}".format(code, *shares))


def audit():
    for name, (kind, files, size) in AUDITS.items():
        labels = {
            (row["data"], row["page"], row["field"]): row["label"] for row in read_labels(f"audit-{kind}")
        }
        verdicts = Counter()
        for data in files:
            rows = {
                (data, row.page, row.field): row
                for row in listed(data)
                if row.kind == kind and held_out(row.page)
            }
            for key in sorted(rows, key=lambda key: sha1(repr(key).encode()).digest())[:size]:
                verdicts[labels.get(key, "unlabelled")] += 1
                if key not in labels:
                    print(*key, rows[key].value, rows[key].expected, rows[key].reason, sep=" | ")
        true, total = verdicts["true"], verdicts.total()
        count = sum(kind in row.kinds for data in files for row in listed(data))
        print(f"{name}: {count} {kind} rows; drawn: {dict(verdicts)}", end="; ")
        print(f"{true / total:.1%} true, at least {lower_bound(true, total):.1%}")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (patches, recall, audit)}
    for name in sys.argv[1:] or steps:
        steps[name]()

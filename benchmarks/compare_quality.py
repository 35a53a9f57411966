"""What outside facts give on real pages: python benchmarks/compare_quality.py [STEP]...

patches: the pages of vep that get a patch from Wikidata.
recall: of the companies' fields for which a sister has a later figure, how many are listed.
audit: a sample of the rows on held-out pages, by docs/audit.md. It prints those that have no label yet.
apply: every patch of every kind is saved as a new revision, and the page is read and judged again.
"""

import re
import shutil
import sys
from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import cache
from hashlib import sha1
from pathlib import Path
from xml.sax.saxutils import escape

import factwatch
from audit import SETS, read_labels
from common import is_held_out, scratch
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import history, timelines
from factwatch_models.detectors.outside.amounts import agree
from factwatch_models.records import DAY
from factwatch_models.support import lower_bound
from factwatch_models.wikitext.infoboxes import InfoboxReader, infoboxes
from factwatch_models.wikitext.scanner import without
from factwatch_models.wikitext.values import Comparison, compare, reader
from outside_data import CODES, WITH_ITEMS, WITH_SISTERS, compared, linked_titles, outdated

KINDS = ("wikidata", "sister")
# Each set's kind and files, and how many rows are drawn from each file.
AUDITS = {
    "vep": ("wikidata", WITH_ITEMS, 100),
    "companies": ("sister", WITH_SISTERS["company"], 20),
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


def patched(text, row):
    """As an editor would do it, without factwatch's own code for it."""
    old = next(box.fields for box in infoboxes(text) if box.fields.get(row.field) == row.wikitext)
    for name, new in row.patch.items():
        start = rf"\|\s*{re.escape(name)}\s*=(?:\s|<!--(?:(?!-->).)*-->)*?"
        pattern = re.compile(f"({start}){re.escape(old.get(name, ''))}", re.S)
        text = pattern.sub(lambda match, new=new: match[1] + new, text, count=1)
    return text


def revisions(texts, time):
    """A dump with each text as its page's next revision. A new page, a week later, lets them settle."""
    pages = []
    for page_id, (title, text) in [*texts.items(), (10**9, ("A new page", "{{Infobox new|a=1}}"))]:
        when = datetime.fromtimestamp(time + 7 * DAY * (page_id not in texts), UTC)
        pages.append(
            f"<page><title>{escape(title)}</title><ns>0</ns><id>{page_id}</id>"
            f"<revision><id>{10**10 + page_id}</id><timestamp>{when:%Y-%m-%dT%H:%M:%SZ}</timestamp>"
            f"<text>{escape(text)}</text></revision></page>"
        )
    (path := scratch("patched.xml")).write_text(f"<mediawiki>{''.join(pages)}</mediawiki>", "utf-8")
    return path


def changed_fields(old, new):
    """None if anything outside the infoboxes changed."""
    old, new = (InfoboxReader().read(text) for text in (old, new))
    if old.body != new.body or len(old.boxes) != len(new.boxes):
        return None
    pairs = [(was.fields, now.fields) for was, now in zip(old.boxes, new.boxes, strict=True)]
    return {
        name: now.get(name, "") for was, now in pairs for name in was | now if was.get(name) != now.get(name)
    }


def says_it(row, read):
    written, proposed = read.read(row.patch.get(row.field, "")), read.read_text(row.expected)
    if written.quantity and proposed.quantity and not proposed.date:
        return agree(written.quantity, proposed.quantity) or agree(
            written.quantity._replace(unit=""), proposed.quantity
        )
    return row.expected in written.text or compare(written, proposed) is Comparison.SAME


def dates(db, titles):
    return {(row.page, row.template, row.field): row.as_of for row in db.explain(*titles)}


def faults(data, rows):
    """What is wrong with each patch, or "". The rows are of different pages."""
    path, titles = Path(shutil.copy(compared(data), scratch("patched.db"))), [row.page for row in rows]
    with open_database(path) as stored:
        end, read = meta.end_of_data(stored), reader(meta.get(stored, "language"))
        ids = [timelines.page_id(stored, title) for title in titles]
        old = [history.current_text(stored, page_id) for page_id in ids]
    new = list(map(patched, old, rows))
    with factwatch.Database(path) as db:
        before = dates(db, titles)
        db.ingest(
            revisions(dict(zip(ids, zip(titles, new, strict=True), strict=True)), end + 7 * DAY), workers=1
        )
        again = {(row.page, row.field, kind) for row in db.stale() for kind in row.kinds}
        after = dates(db, titles)
    with open_database(path) as stored:
        still_open = set(stored.execute("SELECT page_id, field, value FROM findings WHERE outcome = 'open'"))
    for row, page_id, was, now in zip(rows, ids, old, new, strict=True):
        own = row.page, row.template, row.field
        redated = [
            key for key in after if key[0] == row.page and before.get(key) and before[key] != after[key]
        ]
        checks = {
            "it changes other text": changed_fields(was, now)
            != {name: without(new, "").strip() for name, new in row.patch.items()},
            "the field does not say the proposed value": not says_it(row, read),
            "the figure lacks its date": row.kind in KINDS
            and before[own]
            and (after[own] or "") <= before[own],
            "it misdates another field": any(key[2] not in row.patch for key in redated),
            "the finding stays open": (page_id, row.field, row.wikitext) in still_open,
            "the field is listed again": (row.page, row.field, row.kind) in again,
        }
        yield row, next((fault for fault, is_there in checks.items() if is_there), "")


def apply():
    for data in (name for names in SETS.values() for name in names):
        turns, taken, counts = defaultdict(list), Counter(), Counter()
        for row in (row for row in listed(data) if row.patch):  # a page takes one patch at a time
            turns[taken[row.page]].append(row)
            taken[row.page] += 1
        for row, fault in (found for rows in turns.values() for found in faults(data, rows)):
            counts[fault or "right"] += 1
            if fault:
                print(f"    {row.page} ({row.kind}): {fault}: {row.wikitext!r}, {row.expected}, {row.patch}")
        print(f"{data}: {dict(counts)}")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (patches, recall, audit, apply)}
    for name in sys.argv[1:] or steps:
        steps[name]()

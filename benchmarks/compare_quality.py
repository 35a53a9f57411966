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
from xml.sax.saxutils import escape

import factwatch
from audit import SETS, read_labels
from common import is_held_out, scratch
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import history, timelines
from factwatch_models.records import DAY
from factwatch_models.stale.support import lower_bound
from factwatch_models.wikitext.infoboxes import InfoboxReader
from factwatch_models.wikitext.values import Comparison, compare, reader
from outside_data import CODES, COMPANIES, company_titles, compared, outdated

SAMPLE = {"wikidata": 100, "sister": 10}  # rows of each file


@cache
def listed(data):
    with factwatch.Database(compared(data)) as db:
        return db.stale()


def held_out(title):
    """A company is held out in all languages at once, by its English title."""
    return is_held_out(next((one["en"] for one in company_titles() if title in one.values()), title))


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
    for kind, files in (("wikidata", ["vep", "pap", "nso", "en-mixed"]), ("sister", COMPANIES)):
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
            for key in sorted(rows, key=lambda key: sha1(repr(key).encode()).digest())[: SAMPLE[kind]]:
                verdicts[labels.get(key, "unlabelled")] += 1
                if key not in labels:
                    print(*key, rows[key].value, rows[key].expected, rows[key].reason, sep=" | ")
        true, total = verdicts["true"], verdicts.total()
        print(f"{kind}: {dict(verdicts)}; {true / total:.1%} true, at least {lower_bound(true, total):.1%}")


def patched(text, row, boxes):
    """As an editor would do it, without factwatch's own code for it."""
    [fields] = [box.fields for box in boxes if box.fields.get(row.field) == row.wikitext][:1]
    for name, new in row.patch.items():
        pattern = (
            rf"(\|\s*{re.escape(name)}\s*=(?:\s|<!--(?:(?!-->).)*-->)*){re.escape(fields.get(name, ''))}"
        )
        text = re.sub(pattern, lambda match, new=new: match[1] + new, text, count=1, flags=re.S)
    return text


def save(path, texts, time):
    """Each text as its page's next revision. A new page, a week later, lets them settle."""
    pages = []
    for page_id, (title, text) in [*texts.items(), (10**9, ("A new page", "{{Infobox new|a=1}}"))]:
        when = datetime.fromtimestamp(time + 7 * DAY * (page_id not in texts), UTC)
        pages.append(
            f"<page><title>{escape(title)}</title><ns>0</ns><id>{page_id}</id><revision><id>{10**10 + page_id}</id>"
            f"<timestamp>{when:%Y-%m-%dT%H:%M:%SZ}</timestamp><text>{escape(text)}</text></revision></page>"
        )
    (dump := scratch("patched.xml")).write_text(f"<mediawiki>{''.join(pages)}</mediawiki>", "utf-8")
    with factwatch.Database(path) as db:
        db.ingest(dump, workers=1)
        return db.stale()


def fault(row, old, new, language, relisted):
    """What is wrong with a patch, given the page before and after it."""
    before, after = (
        {(key, name): raw for key, box in enumerate(one.boxes) for name, raw in box.fields.items()}
        for one in (old, new)
    )
    changed = {
        name: after.get((key, name), "")
        for key, name in before | after
        if before.get((key, name)) != after.get((key, name))
    }
    if changed != dict(row.patch) or old.body != new.body:
        return "it changes something else"
    read = reader(language)
    written, proposed = read.read(row.patch.get(row.field, "")), read.read_text(row.expected)
    if written.quantity and proposed.quantity:
        is_right = (
            compare(
                *(
                    read.read_text("")._replace(
                        kind=one.kind, quantity=one.quantity._replace(as_of=None, unit="")
                    )
                    for one in (written, proposed)
                )
            )
            is Comparison.SAME
        )
    else:
        is_right = row.expected in written.text or compare(written, proposed) is Comparison.SAME
    if not is_right:
        return "the field does not say the proposed value"
    return "it is listed again" if (row.page, row.field, row.kind) in relisted else ""


def apply(files=tuple(name for names in SETS.values() for name in names)):
    for data in files:
        turns, faults = defaultdict(list), Counter()
        for row in (row for row in listed(data) if row.patch):  # a page takes one patch at a time
            turn = next(turn for turn in range(99) if all(one.page != row.page for one in turns[turn]))
            turns[turn].append(row)
        for rows in turns.values():
            path, texts, parsed = shutil.copy(compared(data), scratch("patched.db")), {}, []
            with open_database(scratch_path := type(compared(data))(path)) as db:
                end, language = meta.end_of_data(db), meta.get(db, "language")
                for row in rows:
                    text = history.current_text(db, page_id := timelines.page_id(db, row.page))
                    old = InfoboxReader().read(text)
                    texts[page_id] = row.page, patched(text, row, old.boxes)
                    parsed.append((row, page_id, old, InfoboxReader().read(texts[page_id][1])))
            relisted = {
                (row.page, row.field, kind)
                for row in save(scratch_path, texts, end + 7 * DAY)
                for kind in row.kinds
            }
            with open_database(scratch_path) as db:
                still_open = set(
                    db.execute("SELECT page_id, field, value FROM findings WHERE outcome = 'open'")
                )
            for row, page_id, old, new in parsed:
                found = fault(row, old, new, language, relisted)
                found = found or "the finding stays open" * ((page_id, row.field, row.wikitext) in still_open)
                faults[found or "right"] += 1
                if found:
                    print(
                        f"    {row.page}: {row.wikitext!r} to {row.patch} for {row.expected} ({row.kind}): {found}"
                    )
        print(f"{data}: {dict(faults)}")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (patches, recall, audit, apply)}
    for name in sys.argv[1:] or steps:
        steps[name]()

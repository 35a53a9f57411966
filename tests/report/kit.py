"""Small databases to report on, and ways to read a report."""

import csv

from dumpkit import START, box, dump, factwatch, ingest, page, revision
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.findings import findings
from factwatch_models.records import DAY, Finding, Reason

ORIGIN = int(START.timestamp())


def reason(page_id, kind="as-of", confidence=0.9, trigger="population", held="", quoted="2,000"):
    facts, premises = {"new": quoted}, {trigger: quoted} if trigger else {}
    evidence = confidence, ORIGIN + 200 * DAY, (10 * page_id + 3,), "", premises, held
    return Reason(kind, kind, "The population became {new}.", "test", facts, *evidence)


def finding(page_id, *reasons, field="year", value="2011", template="Infobox town"):
    return Finding(page_id, "", 0, template, field, value, reasons or (reason(page_id),))


def town(page_id, title):
    """Its year followed its population once, and then did not."""
    figures = ("1,000", 2010), ("1,500", 2011), ("2,000", 2011)
    texts = (box(population=people, year=year) for people, year in figures)
    return page(
        page_id, title, [revision(10 * page_id + at + 1, text, 100 * at) for at, text in enumerate(texts)]
    )


def record(path, found, day=200):
    """Make these the open findings, whatever the rules say. Those that go were fixed."""
    with open_database(path, write=True) as db:
        findings.record(db, "test", found, page_ids=None, now=ORIGIN + day * DAY, is_fixed=lambda _: True)


def towns(path, titles, found=None):
    ingest(path, dump(*(town(number, title) for number, title in enumerate(titles, 1))))
    record(path, [finding(number) for number in range(1, len(titles) + 1)] if found is None else found)
    return path


def sql(path, query, *rows):
    with open_database(path, write=True) as db, db.atomic():
        db.conn.executemany(query, rows or [()])


def set_base(path, base):
    with open_database(path, write=True) as db:
        meta.put(db, "base", base)


def report(db, *options):
    """Writes it beside the database, and returns the folder."""
    folder = db.parent / "report"
    assert factwatch("report", folder, "--db", db, *options).stdout == f"{folder / 'index.html'}\n"
    return folder


def files(folder):
    return {str(one.relative_to(folder)): one.read_bytes() for one in folder.rglob("*") if one.is_file()}


def all_text(folder):
    return b"\n".join(files(folder).values()).decode()


def table(folder, name="findings"):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))

"""Small databases to report on, and ways to read a report."""

import csv

from akbkit import clock
from dumpkit import START, box, dump, factwatch, ingest, page, revision
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.findings import findings
from factwatch.tasks.detect import detect
from factwatch_models.records import (
    DAY,
    Case,
    Excerpt,
    Finding,
    Hold,
    Place,
    PlaceKind,
    Quote,
    Reason,
    Source,
    Tier,
)

ORIGIN = int(START.timestamp())


def said(page_id, text, own_words=None):
    """Words of a town's last edit. Unless told otherwise, they are a figure."""
    source = Source(page_id, "", 10 * page_id + 3, ORIGIN + 200 * DAY)
    return Quote(text, text if own_words is None else own_words, source)


def reason(page_id, kind="as-of", confidence=0.9, *, trigger="population", held="", expected="", **others):
    new = said(page_id, "2,000")
    usual = {
        "tier": Tier.STALE,
        "quotes": {"new": new} | ({"expected": said(page_id, expected)} if expected else {}),
    }
    return Reason(
        kind=kind,
        rule=kind,
        message="test",
        wording="The population became {new}.",
        facts={},
        confidence=confidence,
        since=new.source.timestamp,
        sources=(new.source,),
        premises=(Excerpt(Place(PlaceKind.FIELD, 0, trigger), new.text),),
        hold=Hold.WEAK if held else None,
        held=held,
        **usual | others,
    )


def finding(page_id, *reasons, field="year", value="2011", template="Infobox town"):
    return Finding(
        code=f"fw{page_id}",
        page_id=page_id,
        page="",
        place=Place(PlaceKind.FIELD, 0, field),
        template=template,
        value=value,
        quote=said(page_id, value),
        reasons=reasons or (reason(page_id),),
    )


def town(page_id, title):
    """Its year followed its population once, and then did not."""
    figures = (11000, 2010), (11500, 2011), (12000, 2011)
    texts = (box(population=people, year=year) for people, year in figures)
    return page(
        page_id, title, [revision(10 * page_id + at + 1, text, 100 * at) for at, text in enumerate(texts)]
    )


def record(path, found, day=200):
    """Make these the open findings, whatever the rules say."""
    with open_database(path, write=True) as db:
        detect.refresh(db)
        with db.atomic():
            db.execute("DELETE FROM findings")
            for one in found:
                findings.save(db, Case(one), ORIGIN + day * DAY)


def towns(path, titles, found=None):
    """The data ends on day 400."""
    ingest(path, dump(*(town(number, title) for number, title in enumerate(titles, 1)), clock()))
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


def break_for(monkeypatch, module, name, title):
    """Make a function raise when its first argument is a finding or a correction of this article."""
    work = getattr(module, name)

    def broken(record, *args, **kwargs):
        return 1 / 0 if record.page == title else work(record, *args, **kwargs)

    monkeypatch.setattr(module, name, broken)

"""`factwatch ingest` beside its peers: python benchmarks/ingest.py [parse] [bz2] [skip] [workers]

Ours is the whole command, start-up included, and the best of three runs. Run it on an idle machine.
parse: one worker on plain XML, against mwxml with `mwparserfromhell.parse` on every revision. The peer
    reads the whole file, parses every 40th revision, and has that time multiplied by 40.
bz2: two workers on a bz2 file, against mwxml only reading it through the standard bz2 module.
skip: the same reading, against ingesting 1% of the pages, and against ingesting the file again.
workers: two workers against one.
"""

import bz2
import shutil
import sqlite3
import sys
import time

import mwparserfromhell
import mwxml

from common import FACTWATCH, SCRATCH, database, measure, plain_xml, scratch

EVERY = 40
LONG, SHORT = ("en-naomi-klein", "en-anarchism"), ("vep", "sat")


def peer(path, parse, clock=time.perf_counter):
    start, parsing = clock(), 0
    with (bz2.open if path.suffix == ".bz2" else open)(path, "rb") as file:
        revisions = (revision for page in mwxml.Dump.from_file(file) for revision in page)
        for number, revision in enumerate(revisions):
            text = revision.text or ""
            if parse and number % EVERY == EVERY // 2:
                before = clock()
                mwparserfromhell.parse(text)
                parsing += clock() - before
    return clock() - start + (EVERY - 1) * parsing


def ours(path, *options, start_from=None):
    def once():
        db = scratch("timed.db")
        if start_from:
            shutil.copy(start_from, db)
        return measure(*FACTWATCH, "ingest", path, "--db", db, *options)

    return min(once() for _ in range(3))


def show(what, name, theirs, cost):
    times = f"{theirs:7.1f} s against {cost.seconds:5.2f} s"
    print(
        f"{what:12} {name:15} {times}: {theirs / cost.seconds:5.1f} times, {cost.megabytes:.0f} MB",
        flush=True,
    )


def compressed(name):
    if not (path := SCRATCH / f"{name}.xml.bz2").exists():
        with plain_xml(name).open("rb") as source, bz2.open(draft := scratch("packing"), "wb") as target:
            shutil.copyfileobj(source, target)
        draft.rename(path)
    return path


def parse():
    for name in (*LONG, *SHORT):
        show("parse", name, peer(plain_xml(name), parse=True), ours(plain_xml(name), "--workers", 1))


def on_bz2():
    for name in LONG:
        reading = peer(path := compressed(name), parse=False)
        show("bz2", name, reading, ours(path, "--workers", 2))
        show("again", name, reading, ours(path, start_from=database(name)))


def skip():
    for name in SHORT:
        reading = peer(path := compressed(name), parse=False)
        titles = sqlite3.connect(database(name)).execute("SELECT title FROM pages WHERE id % 100 = 50")
        (wanted := scratch("titles.txt")).write_text("\n".join(title for [title] in titles), encoding="utf-8")
        show("1% wanted", name, reading, ours(path, "--titles", wanted))
        show("again", name, reading, ours(path, start_from=database(name)))


def workers():
    for name in SHORT:
        show(
            "two workers",
            name,
            ours(plain_xml(name), "--workers", 1).seconds,
            ours(plain_xml(name), "--workers", 2),
        )


if __name__ == "__main__":
    parts = {"parse": parse, "bz2": on_bz2, "skip": skip, "workers": workers}
    for part in sys.argv[1:] or parts:
        parts[part]()

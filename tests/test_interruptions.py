"""Every offline job, killed at random points or starved of disk, ends on a rerun as if it had not been."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import faults
from dumpkit import factwatch, tables
from factwatch.tasks.demo import made_up

pytestmark = pytest.mark.slow


def everything(db):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return tables(
            db,
            [
                name
                for [name] in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
                if name != "_sqlite_migrations"
            ],
        )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("interruptions")
    (dump := folder / "dump.xml").write_text("".join(made_up.dump()))
    factwatch("ingest", dump, "--db", folder / "ingested.db")
    for number in 1, 2:
        factwatch("ingest", dump, "--db", folder / f"shard{number}.db", "--shard", f"{number}/2")
    return folder


@pytest.mark.parametrize("name", ["ingest", "merge", "train", "mine"])
def test_a_rerun_ends_as_an_unbroken_run(folder, request, name):
    if name == "mine":
        request.getfixturevalue("language_data")
    inputs = {"ingest": [folder / "dump.xml", "--workers", 2], "merge": sorted(folder.glob("shard?.db"))}
    db = folder / f"{name}.db"
    args = name, *inputs.get(name, ()), "--db", db

    def start_over():
        db.unlink(missing_ok=True)
        if name not in inputs:
            shutil.copy(folder / "ingested.db", db)

    start_over()
    points, expected = faults.kill_points(*args), everything(db)
    for fault, where in [
        *((faults.kill_at, point) for point in points),
        (faults.fill_disk, 250_000 if name in inputs else 8192),
    ]:
        start_over()
        fault(where, *args)
        factwatch(*args)
        assert everything(db) == expected, (fault, where)

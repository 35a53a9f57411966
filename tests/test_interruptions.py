"""Every offline job, killed at random points or starved of disk, ends on a rerun as if it had not been.

FACTWATCH_KILLS sets the number of kills for each job.
"""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from dumpkit import factwatch, tables
from factwatch.tasks import demo_history

KILLS = int(os.environ.get("FACTWATCH_KILLS", "20"))

# Runs a command with frequent commits, and kills it at its nth SQL statement, or counts them.
DRIVER = """
import itertools, os, signal, sqlite3, sys
from factwatch.cli.main import main
from factwatch.tasks import ingest, merge

ingest._COMMIT_BYTES, merge._COMMIT_PAGES = 20_000, 5
counter, connect = itertools.count(), sqlite3.connect

def traced(*args, **kwargs):
    connection = connect(*args, **kwargs)
    connection.set_trace_callback(lambda _: next(counter) == int(sys.argv[1]) and os.kill(os.getpid(), 9))
    return connection

sqlite3.connect = traced
main(sys.argv[2:], standalone_mode=False)
print(next(counter))
"""


def everything(db):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return tables(
            db, [name for [name] in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("interruptions")
    (dump := folder / "dump.xml").write_text("".join(demo_history.dump()))
    factwatch("ingest", dump, "--db", folder / "ingested.db")
    for number in 1, 2:
        factwatch("ingest", dump, "--db", folder / f"shard{number}.db", "--shard", f"{number}/2")
    return folder


class Job:
    def __init__(self, name, folder):
        inputs = {"ingest": [folder / "dump.xml", "--workers", 2], "merge": sorted(folder.glob("shard?.db"))}
        self.db = folder / f"{name}.db"
        self.start = None if name in inputs else folder / "ingested.db"
        self.args = [name, *map(str, inputs.get(name, ())), "--db", str(self.db)]
        self.statements = int(self.attempt(-1).stdout.split()[-1])
        self.expected = everything(self.db)

    def attempt(self, kill_at, **options):
        self.db.unlink(missing_ok=True)
        if self.start:
            shutil.copy(self.start, self.db)
        command = [
            sys.executable,
            "-B",
            *(("-c", DRIVER, str(kill_at)) if kill_at else ("-m", "factwatch")),
            *self.args,
        ]
        return subprocess.run(command, capture_output=True, text=True, **options)

    def check_rerun(self):
        factwatch(*self.args)
        assert everything(self.db) == self.expected


@pytest.fixture(scope="module", params=["ingest", "merge", "train", "mine"])
def job(request, folder):
    return Job(request.param, folder)


def test_a_killed_job_ends_the_same_on_a_rerun(job):
    for statement in random.Random(0).choices(range(1, job.statements), k=KILLS):
        assert job.attempt(statement).returncode == -signal.SIGKILL
        job.check_rerun()


def test_a_full_disk_gets_one_line_and_a_rerun_ends_the_same(job):
    limit = 8192 if job.start else 250_000
    failed = job.attempt(None, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert failed.returncode == 1
    assert "disk" in failed.stderr.splitlines()[-1]
    assert "Traceback" not in failed.stderr
    job.check_rerun()

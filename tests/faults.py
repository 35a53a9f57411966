"""Runs a command that is killed midway, or whose disk is full.

FACTWATCH_KILLS sets the number of kills for each job.
"""

import os
import random
import resource
import subprocess
import sys

KILLS = int(os.environ.get("FACTWATCH_KILLS", "20"))

# Runs a command with frequent commits, and kills it at its nth SQL statement, or counts them.
_DRIVER = """
import itertools, os, signal, sqlite3, sys
from factwatch.cli.main import main
from factwatch.tasks.ingest import ingest, merge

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


def _python(*args, **options):
    return subprocess.run([sys.executable, "-B", *map(str, args)], capture_output=True, text=True, **options)


def kill_points(*args):
    """Run the command unbroken, and draw from its SQL statements."""
    result = _python("-c", _DRIVER, -1, *args)
    assert result.returncode == 0, result.stderr
    count, rng = int(result.stdout.split()[-1]), random.Random(0)
    # Most statements insert rows; a job's few last ones record its results and posts.
    return [rng.randrange(max(1, count - 80) if kill % 2 else 1, count) for kill in range(KILLS)]


def kill_at(statement, *args):
    assert _python("-c", _DRIVER, statement, *args).returncode == -9


def fill_disk(limit, *args):
    """No file can grow past `limit` bytes; the command must say so and fail."""
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))}
    result = _python("-m", "factwatch", *args, **full)
    assert result.returncode == 1
    assert "disk" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr

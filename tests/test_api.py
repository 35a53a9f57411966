"""The Python API, as a program or a notebook uses it."""

import doctest
import inspect
import subprocess
import sys
from dataclasses import asdict
from datetime import date
from pathlib import Path

import pytest

import factwatch
from dumpkit import rows
from factwatch.cli.main import main
from players import FORGOT, wiki

UNDISTURBED = """
import gc, logging, os, signal, sys

def state():
    handlers = [signal.getsignal(one) for one in (signal.SIGTERM, signal.SIGINT)]
    own = logging.getLogger("factwatch")
    return handlers, dict(os.environ), gc.get_threshold(), [*logging.root.handlers, *own.handlers], own.level

before = state()
import factwatch
db = factwatch.Database("w.db")
db.ingest("dump.xml", workers=1)
assert db.stale()
assert state() == before
import numpy, sqlite_utils
assert numpy.int64 in sqlite_utils.db.COLUMN_TYPE_MAPPING
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dump.xml").write_text(wiki(FORGOT), "utf-8")


@pytest.mark.usefixtures("folder")
@pytest.mark.slow
def test_the_documented_session_runs():
    result = doctest.testfile(str(Path(__file__).parents[1] / "docs/api.md"), False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)


@pytest.mark.parametrize("name", main.commands)
def test_each_command_is_a_method_with_its_options(name):
    parameters = set(inspect.signature(getattr(factwatch.Database, name)).parameters)
    if "wiki_options" in parameters:
        parameters |= factwatch.options.WikiOptions.__optional_keys__
    options = {one.opts[0].lstrip("-").replace("-", "_") for one in main.commands[name].params}
    assert options - parameters <= {"db", "format", "more"}, "`more` are the paths after --official"


@pytest.mark.usefixtures("folder")
def test_rows_are_what_the_command_line_prints():
    with factwatch.Database("w.db") as db:
        assert db.ingest(["dump.xml"], workers=1).pages == 32
        assert [asdict(rule) for rule in db.train()] == rows("rules", "--db", "w.db")
        assert [asdict(change) for change in db.changes(all=True)] == rows("changes", "--all", "--db", "w.db")
        assert db.stale(as_of=date(2021, 2, 1)) == db.stale(as_of="2021-02-01") == db.stale()


@pytest.mark.usefixtures("folder")
@pytest.mark.slow
def test_it_changes_nothing_for_the_caller():
    subprocess.run([sys.executable, "-c", UNDISTURBED], check=True)


@pytest.mark.usefixtures("folder")
def test_a_failure_names_its_cause():
    db = factwatch.Database("typo.db")
    with pytest.raises(factwatch.FactwatchError, match="does not exist"):
        db.stale()
    with pytest.raises(FileNotFoundError):
        db.ingest("typo.xml")
    with pytest.raises(TypeError, match="catgory"):
        db.sync(catgory="Towns")
    assert not db.path.exists()

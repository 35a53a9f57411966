import os
import pty
import subprocess
import sys

import pytest

from dumpkit import box, dump, factwatch, ingest, page, revision, rows
from factwatch.cli.main import main
from factwatch.store.database import open_database
from factwatch.tasks.corrections import language
from factwatch_models.detectors import detectors

LOADED = """
import sys
from factwatch.cli.main import main
main(sys.argv[1:], standalone_mode=False)
print("\\n", *{name.partition(".")[0] for name in sys.modules})
"""


def loaded(*args):
    output = subprocess.run(
        [sys.executable, "-c", LOADED, *map(str, args)], check=True, capture_output=True, text=True
    )
    return set(output.stdout.splitlines()[-1].split())


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder / "demo.db", factwatch("demo", "--dir", folder)


def test_help_loads_no_heavy_library():
    heavy = {"numpy", "scipy", "lightgbm", "spacy", "pywikibot", "mwxml", "mwparserfromhell", "sqlite_utils"}
    assert not loaded("--help") & {*heavy, "requests", "jinja2", "yaml", "lxml"}


@pytest.mark.parametrize("command", ["changes", "rules", "stale", "status", "publish", "akb"])
@pytest.mark.slow
def test_offline_commands_never_load_pywikibot(demo, command):
    assert not loaded(command, "--db", demo[0]) & {"pywikibot", "lightgbm", "spacy"}


@pytest.mark.parametrize("name", main.commands)
def test_every_command_has_an_example(name):
    assert "factwatch " + name in factwatch(name, "--help").stdout.partition("Example")[2]


def test_the_demo_shows_each_kind_of_finding_and_can_run_again(demo):
    db, result = demo
    found = rows("stale", "--db", db)
    unlisted = {"overdue", "known-mistake"} if language.lacking() else {"overdue"}
    assert {kind for row in found for kind in row["kinds"]} == detectors().keys() - unlisted
    assert not [row for row in found if (row["page"], row["field"]) == ("Yarnton", "population_year")]
    assert all(row["page"] in result.stdout for row in found)
    assert factwatch("demo", "--dir", db.parent).stdout == result.stdout


def test_a_missing_database_is_named_and_not_made(tmp_path):
    assert "does not exist" in factwatch("stale", "--db", tmp_path / "typo.db", ok=False).stderr
    assert not list(tmp_path.iterdir())


def shell(command, **environment):
    command = f"{sys.executable} -m factwatch {command}"
    return subprocess.run(command, shell=True, capture_output=True, env=os.environ | environment)


@pytest.mark.slow
def test_a_reader_that_has_seen_enough_causes_no_error(demo):
    result = shell(f"changes --all --format jsonl --db {demo[0]} | head -1")
    assert (result.stdout.count(b"\n"), result.stderr) == (1, b"")


@pytest.mark.slow
def test_a_pipe_gets_every_character_whatever_the_terminal_can_show(demo):
    result = shell(f"stale --db {demo[0]}", PYTHONIOENCODING="latin-1")
    assert "“" in result.stdout.decode()


@pytest.mark.slow
def test_a_first_list_loads_no_research_and_no_numpy(tmp_path):
    ingest(db := tmp_path / "w.db", dump(page(1, "A", [revision(1, box(size=1))])))
    loaded = shell(f"publish --db {db}", PYTHONPROFILEIMPORTTIME="1").stderr
    assert b"factwatch_models.findings" in loaded
    assert b"factwatch_models.research" not in loaded and b"numpy._core" not in loaded


@pytest.mark.slow
def test_a_latin_1_terminal_gets_what_it_can_show(demo):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "factwatch", "explain", "Shamwick", "--db", demo[0]]
    subprocess.run(command, stdout=terminal, env=os.environ | {"PYTHONIOENCODING": "latin-1"}, check=True)
    assert b"?population?" in os.read(screen, 4096)


def test_evaluate_waits_its_turn_to_write(demo):
    with open_database(demo[0], write=True):
        result = shell(f"evaluate --test-start 2024-01-01 --paper-only --db {demo[0]}")
    assert b"another factwatch command is writing" in result.stderr

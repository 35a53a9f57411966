"""The command: its files, its folder and its failures."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from dumpkit import factwatch
from factwatch.errors import FactwatchError
from factwatch.render import evidence
from factwatch.store.database import open_database
from factwatch.tasks.report import report as task
from factwatch.tasks.report import selection
from factwatch.tasks.report.folder import MANIFEST, replace_report
from factwatch_models.findings import quoting
from report.kit import all_text, break_for, files, finding, reason, report, sql, table, towns

pytestmark = pytest.mark.slow


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    held = finding(3, reason(3, held="too weak"), template="Infobox village")
    return towns(tmp_path / "wiki.db", ["Alby", "=Borby", "Secretby"], [finding(1), finding(2), held])


def test_the_csv_has_the_findings_by_template_or_project(db):
    first, second = table(report(db))
    assert (first["page"], first["url"]) == ("'=Borby", "https://en.wiki.example/wiki/%3DBorby")
    assert [second[key] for key in ("project", "page", "field", "value")] == [
        "Infobox town",
        "Alby",
        "year",
        "2011",
    ]
    assert (second["tier"], second["reason"]) == ("stale", "The population became 2,000.")
    sql(db, "INSERT INTO members VALUES (?, 1, '', '')", ["category:Towns: old"], ["wikiproject:Ports"])
    projects = {row["page"]: row["project"] for row in table(report(db))}
    assert projects == {"Alby": "Towns: old; Ports", "'=Borby": "Outside the projects"}


def test_a_public_report_over_a_private_one_equals_a_fresh_one(db):
    fresh = files(report(db))
    folder = report(db, "--private")
    assert table(folder)[-1]["held"] == "too weak"
    assert not any(one.stat().st_mode & 0o077 for one in folder.rglob("*.*"))
    (folder / "assets" / "mine.js").write_bytes(b"mine")
    assert files(report(db)) == fresh | {"assets/mine.js": b"mine"}
    assert "Secretby" not in all_text(folder)
    assert (folder / "index.html").stat().st_mode == (folder / "assets" / "mine.js").stat().st_mode


@pytest.mark.parametrize("earlier", [False, True], ids=["the operator's own", "edited since"])
@pytest.mark.parametrize("name", ["index.html", "findings.csv", MANIFEST])
def test_it_never_replaces_a_file_that_it_did_not_write(tmp_path, name, earlier):
    content = {"index.html": b"new", "findings.csv": b"new"}
    if earlier:
        replace_report(tmp_path, content, private=False)
    (tmp_path / name).write_text("Mine")
    before = files(tmp_path)
    with pytest.raises(FactwatchError, match=name):
        replace_report(tmp_path, content, private=False)
    assert files(tmp_path) == before


def test_a_manifest_cannot_name_files_outside_its_folder(tmp_path):
    replace_report(tmp_path, {"notes.txt": b"mine"}, private=False)
    sums = json.loads((tmp_path / MANIFEST).read_text())["factwatch_files"]["notes.txt"]
    (tmp_path / "report").mkdir()
    (tmp_path / "report" / MANIFEST).write_text(json.dumps({"factwatch_files": {"../notes.txt": sums}}))
    with pytest.raises(FactwatchError):
        replace_report(tmp_path / "report", {}, private=False)
    assert (tmp_path / "notes.txt").exists()


def test_the_next_run_cleans_up_after_one_that_broke_off(tmp_path, monkeypatch):
    def full_disk(path, target):
        if target.name == "last.html":
            raise OSError("No space left on device")
        return path.rename(target)

    monkeypatch.setattr(Path, "replace", full_disk)
    replace_report(tmp_path, {"index.html": b"first"}, private=False)
    with pytest.raises(OSError, match="No space"):
        replace_report(
            tmp_path, dict.fromkeys(["assets/a.js", "index.html", "last.html"], b"secret"), private=True
        )
    replace_report(tmp_path, {"index.html": b"third"}, private=False)
    assert files(tmp_path).keys() == {"index.html", MANIFEST}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out", "--db", "absent.db"], "absent.db does not exist"),
        (["wiki.db"], "is a file"),
        (["wiki.db/out"], "Not a directory"),
        (["out", "--recheck"], "give --wiki and --contact"),
        (["out", "--recheck", "--private"], "does not go with"),
        (["out", "--contact", "me@example.org"], "only with --recheck"),
    ],
)
def test_a_failure_is_one_line(db, arguments, cause):
    [line] = factwatch("report", "--db", db, *arguments, ok=False).stderr.splitlines()
    assert cause in line
    assert not (db.parent / "out").exists()


def test_each_page_of_an_empty_database_says_what_to_do(tmp_path):
    with open_database(tmp_path / "empty.db", create=True) as db:
        index = task.write_report(db, tmp_path / "report")
    assert ["factwatch ingest" in one.read_text() for one in index.parent.glob("*.html")] == [True] * 4


def test_only_a_small_database_is_backtested_unasked(db, monkeypatch):
    assert "This quick test" in (report(db) / "trust.html").read_text()
    monkeypatch.setattr(task, "QUICK_BACKTEST_CHANGES", 3)
    assert "run <code>factwatch evaluate --test-start 2020-02-05" in (report(db) / "trust.html").read_text()


def test_it_stays_offline_even_beside_a_config(db):
    (db.parent / "factwatch.yaml").write_text("not: [valid")
    command = [sys.executable, "-X", "importtime", "-m", "factwatch", "report", "out", "--db", db]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "matplotlib" in imports
    assert "pywikibot" not in imports and "pandas" not in imports


@pytest.mark.parametrize(
    ("module", "name", "options"),
    [(quoting, "public", []), (evidence, "links", []), (evidence, "links", ["--private"])],
)
def test_an_article_that_fails_is_left_out_and_named(db, monkeypatch, module, name, options):
    break_for(monkeypatch, module, name, "Alby")
    assert "Alby (ZeroDivisionError" in factwatch("report", "out", "--db", db, *options, ok=False).stderr
    assert table(Path("out"))[0]["page"] == "'=Borby" and "Alby" not in all_text(Path("out"))


def test_a_timeline_that_fails_leaves_its_row_without_one(db, monkeypatch):
    break_for(monkeypatch, selection, "timeline", "Alby")
    assert "Alby (ZeroDivisionError" in factwatch("report", "out", "--db", db, ok=False).stderr
    assert [row["page"] for row in table(Path("out"))] == ["'=Borby", "Alby"]


@pytest.mark.parametrize(("module", "name"), [(quoting, "public"), (evidence, "links")])
def test_the_list_without_a_config_leaves_out_an_article_that_fails(db, monkeypatch, module, name):
    break_for(monkeypatch, module, name, "Alby")
    result = factwatch("publish", "--db", db, ok=False)
    assert "Alby (ZeroDivisionError" in result.stderr
    assert "Borby" in result.stdout and "Alby" not in result.stdout

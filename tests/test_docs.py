"""The manual keeps up with the product."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dumpkit
from factwatch.cli.main import main
from factwatch.store.database import open_database

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md"]
PAGES += sorted((ROOT / "docs").glob("*.md"))


@pytest.mark.slow
def test_the_readmes_examples_run_and_print_what_it_says(tmp_path):
    """Those in `console` blocks; the others install, or talk to a real wiki."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    blocks = "".join(re.findall(r"```console\n(.*?)```", PAGES[0].read_text("utf-8"), re.S))
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", blocks, re.M)
    assert len(examples) >= 4
    for command, shown in examples:
        options = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}, "capture_output": True, "text": True}
        result = subprocess.run(command, shell=True, **options)
        assert result.returncode == 0, result.stderr
        for piece in shown.split("…"):
            assert " ".join(piece.split()) in " ".join(result.stdout.split())


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_option_is_documented(name):
    text = (ROOT / "docs/commands.md").read_text("utf-8")
    options = [option.opts[0] for option in main.commands[name].params if not getattr(option, "hidden", True)]
    assert f"| `{name}" in text
    assert not [option for option in options if option not in text]


def test_every_table_is_documented_and_the_queries_run(tmp_path):
    text = (ROOT / "docs/database.md").read_text("utf-8")
    with open_database(tmp_path / "new.db", create=True) as db:
        assert not [name for name in db.table_names() if f"`{name}`" not in text]
        for query in re.findall(r"```sql\n(.*?)```", text, re.S):
            assert db.execute(query).fetchall() == []


@pytest.mark.slow
def test_the_manuals_kind_and_language_work_as_new_files(tmp_path):
    package = shutil.copytree(ROOT / "models/factwatch_models", tmp_path / "factwatch_models")
    text = (ROOT / "docs/extending.md").read_text("utf-8")

    def python(*args):
        """The working folder comes first on the path, so this runs the copy."""
        result = subprocess.run([sys.executable, *args], cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    span = (
        "from factwatch_models.wikitext.values import reader; print(reader('id').read('2017–sekarang').span)"
    )
    assert python("-c", span).strip() == "None"
    for path, content in re.findall(r"```\w+\n# (\S+)\n(.*?)```", text, re.S):
        (package / path).write_text(content, "utf-8")
    assert python("-c", span).strip() != "None"

    town = dumpkit.page(1, "Mockford", [dumpkit.revision(1, dumpkit.box(population="-500"))])
    (tmp_path / "dump.xml").write_text(dumpkit.dump(town), "utf-8")
    python("-m", "factwatch", "ingest", "dump.xml")
    stale = ("-m", "factwatch", "stale", "--kind", "negative")
    assert "cannot be below zero" in python(*stale, "--all")
    assert "cannot be below zero" not in python(*stale)
    assert "cannot be below zero" in python("-m", "factwatch", "wording")


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"

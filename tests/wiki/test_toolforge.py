"""The job files, run the way that a build-service image's launcher runs them."""

import hashlib
import os
import shlex
import subprocess
import sys

import pytest
import yaml

from dumpkit import dump, ingest, page, revision, tables
from wikikit.bot import LIST, town
from wikikit.server import ROOT

KEYS = {"name", "command", "schedule", "image", "mem", "cpu", "retry", "emails", "mount", "timeout"}
PROCESSES = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())


def jobs(name):
    found = yaml.safe_load((ROOT / "deploy" / name).read_text())
    assert all(job.keys() <= KEYS and job["mount"] == "all" for job in found)
    return found


def launch(command, home, options=""):
    """A Procfile's entry runs as a script. Of any other command, a shell first expands each word.

    `factwatch download` is given `options` too.
    """
    (programs := home.with_name("bin")).mkdir(exist_ok=True)
    extra = f'[ "$1" = download ] && set -- "$@" {options}'
    (programs / "factwatch").write_text(f'#!/bin/sh\n{extra}\nexec {sys.executable} -m factwatch "$@"\n')
    (programs / "factwatch").chmod(0o755)
    env = os.environ | {"TOOL_DATA_DIR": str(home), "PATH": f"{programs}:{os.environ['PATH']}"}

    def run(*words):
        done = subprocess.run(words, cwd=ROOT, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    if command in PROCESSES:
        return run("bash", "-c", PROCESSES[command])
    return run(*(run("bash", "-c", f'printf %s "{word}"') for word in shlex.split(command)))


@pytest.mark.slow
def test_the_shard_jobs_read_a_whole_dump(tmp_path):
    folder = tmp_path / "mount/other/mediawiki_content_current/enwiki/2026-12-01/xml/bzip2"
    folder.mkdir(parents=True)
    (home := tmp_path / "tool").mkdir()
    xmls = [dump(page(n, f"Town {n}", [revision(n, town(n))])) for n in range(1, 6)]
    with (folder / "SHA256SUMS").open("w") as sums:
        for number, xml in enumerate(xmls, 1):
            (path := folder / f"enwiki-2026-12-01-p{number}p{number}.xml").write_text(xml)
            print(hashlib.sha256(xml.encode()).hexdigest(), path.name, sep="  ", file=sums)
    for job in jobs("shard-jobs.yaml"):
        launch(job["command"], home, f"--mount {tmp_path / 'mount'} --mirror file:///nowhere")
    ingest(tmp_path / "whole.db", *xmls)
    assert tables(home / "factwatch.db") == tables(tmp_path / "whole.db")
    assert (home / "findings.txt").exists()


@pytest.mark.wiki
def test_the_daily_jobs_keep_the_list_and_the_public_report(bot, wiki, tmp_path_factory):
    wiki.ann.edit("Aton", town())
    home = tmp_path_factory.mktemp("toolforge") / "tool"
    home.symlink_to(bot.folder)
    launch("dry-run", home)
    assert not wiki.bot_edits()
    for job in jobs("jobs.yaml"):
        launch(job["command"], home)
    assert LIST in wiki.bot_edits() and (home / "www/static/index.html").exists()
    assert "run --write: ok" in launch("show-status", home)

"""The daily job, killed at random points or starved of disk, ends on a rerun as if it had not been."""

import pytest

import faults
from dumpkit import tables
from factwatch.tasks.demo import made_up
from factwatch_models.findings import policy

pytestmark = pytest.mark.wiki
TOWNS = "Mockford", "Shamwick", "Fableton", "Fibton", "Mythton", "Shamton", "Mockton", "Fableby"


def test_a_rerun_ends_as_an_unbroken_run(bot, wiki, monkeypatch):
    # So that there is a notice, whatever the audits say: here, and in the runs that are killed.
    monkeypatch.setattr(policy, "NOTICE_AUDITED", 0)
    monkeypatch.setattr(
        faults, "_DRIVER", f"import {policy.__name__} as p; p.NOTICE_AUDITED = 0{faults._DRIVER}"
    )
    wiki.server.load("".join(made_up.dump()))
    bot.allow_notices()
    (bot.folder / "towns.txt").write_text("\n".join(TOWNS))
    bot.configure(
        projects=[{"name": "Towns", "titles_file": "towns.txt", "talk_notices": True}], talk_confidence=0.8
    )
    wiki.server.keep("before the run")

    def state():
        found = bot.sql("SELECT page_id, field, value, reasons, outcome FROM findings ORDER BY 1, 2")
        posts = bot.sql("SELECT title, state FROM posts ORDER BY 1")
        return tables(bot.db), tables(bot.db, ["rules"]), found, posts, wiki.bot_edits(), bot.listed()

    points, expected = faults.kill_points("run", "--write"), state()
    assert "Talk:Mockford" in wiki.bot_edits()
    for fault, where in [*((faults.kill_at, point) for point in points), (faults.fill_disk, 160_000)]:
        wiki.server.restore("before the run")
        bot.db.unlink()
        fault(where, "run", "--write")
        bot("run", "--write")
        assert state() == expected, (fault, where)

"""A fault in one page costs that page alone, and the command ends by naming it."""

import json
from dataclasses import replace

import pytest

import factwatch as api
from akbkit import clock, history, needs_language
from dumpkit import dump, factwatch, ingest, rows, tables
from factwatch.tasks.detect import judge
from factwatch.tasks.ingest import work
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.detectors import detectors
from players import FORGOT, wiki

SECRET = "words that the wiki hid"


@pytest.fixture
def db(tmp_path):
    ingest(path := tmp_path / "w.db", wiki(FORGOT, forgetful=3))
    return path


@pytest.fixture(params=[1, 2])
def workers(request, monkeypatch):
    monkeypatch.setattr(judge, "PAGES_PER_WORKER", 1)
    return "--workers", request.param


def break_on(monkeypatch, step, *titles):
    """Makes a detector fail when it checks one of these pages, or learns from one."""
    detector = detectors()["co-change"]

    def failing(given, *rest):
        articles = [box.article for box in given.boxes] if step == "learn" else [given]
        if any(article.title in titles for article in articles):
            raise KeyError(SECRET)
        return getattr(detector, step)(given, *rest)

    monkeypatch.setitem(detectors(), detector.kind, replace(detector, **{step: failing}))


def failing(*command):
    """The pages of the rows that a failing command prints, and its last line."""
    result = factwatch(*command, "--format", "jsonl", ok=False)
    assert SECRET not in result.output and "Traceback" not in result.output
    return [json.loads(line).get("page") for line in result.stdout.splitlines()], result.stderr.splitlines()[
        -1
    ]


def test_the_rest_is_listed_and_the_page_is_tried_again(db, monkeypatch, workers):
    with monkeypatch.context() as patch:
        break_on(patch, "check", "Player 2")
        for _ in range(2):
            pages, error = failing("stale", "--db", db, *workers)
            assert pages == ["Player 1", "Player 3"] and "Player 2 (KeyError at " in error
    assert len(rows("stale", "--db", db)) == 3


def test_the_pages_findings_stay_as_they_were(db, monkeypatch, workers):
    listed, stored = rows("stale", "--db", db), tables(db, ["findings"])
    break_on(monkeypatch, "check", "Player 2")
    assert "Player 2" in factwatch("train", "--db", db, *workers, ok=False).stderr
    assert tables(db, ["findings"]) == stored
    assert failing("stale", "--db", db)[0] == [row["page"] for row in listed]


@pytest.mark.parametrize("titles", [["Player 17"], ["Player 12", "Player 33"]])
def test_rules_are_learned_without_the_pages_that_break_learning(db, monkeypatch, workers, titles):
    break_on(monkeypatch, "learn", *titles)
    pages, error = failing("stale", "--db", db, *workers)
    assert pages == ["Player 1", "Player 2", "Player 3"]
    assert error.count("Player") == len(titles) and all(title in error for title in titles)


def test_the_api_gives_the_result_with_the_faults(db, monkeypatch):
    break_on(monkeypatch, "check", "Player 2")
    for call in ({}, {"as_of": "2021-01-30"}):
        with pytest.raises(api.PageFaults) as raised:
            api.Database(db).stale(**call)
        assert list(raised.value.pages) == ["Player 2"]
        assert [row.page for row in raised.value.result] == ["Player 1", "Player 3"]


def test_the_other_pages_are_explained(db, monkeypatch):
    break_on(monkeypatch, "check", "Player 2")
    pages, error = failing("explain", "Player 1", "Player 2", "--as-of", "2021-01-30", "--db", db)
    assert set(pages) == {"Player 1"} and "Player 2" in error


def test_the_other_pages_are_ingested_and_a_rerun_adds_the_page(tmp_path, db, monkeypatch, workers):
    join, other = work.pages.join, tmp_path / "other.db"
    with monkeypatch.context() as patch:
        patch.setattr(work.pages, "join", lambda id_, *rest: join(id_, *rest) if id_ != 2 else {}[SECRET])
        assert "Player 2" in ingest(other, wiki(FORGOT, forgetful=3), options=workers, ok=False).stderr
    assert len(tables(other)["pages"]) == len(tables(db)["pages"]) - 1
    ingest(other, wiki(FORGOT, forgetful=3))
    assert tables(other) == tables(db)


@needs_language
def test_the_other_pages_are_mined(tmp_path, monkeypatch):
    titles, start = ("Elmby Bridge", "Oakby Bridge"), Topic.__init__
    pages = (
        history(
            number, title, *(f"{title} was opened in {year}." for year in (1931, 1934)), comments=["wrong"]
        )
        for number, title in enumerate(titles, 1)
    )
    ingest(db := tmp_path / "w.db", dump(*pages, clock()))
    with monkeypatch.context() as patch:
        patch.setattr(
            Topic,
            "__init__",
            lambda self, *args: start(self, *args) if args[0].title != titles[0] else {}[SECRET],
        )
        assert "Elmby Bridge" in factwatch("mine", "--db", db, ok=False).stderr
    assert [row["page"] for row in rows("akb", "--db", db)] == ["Oakby Bridge"]
    factwatch("mine", "--db", db)
    assert len(rows("akb", "--db", db)) == 2


def test_workers_change_no_row(tmp_path, db, workers):
    ingest(alone := tmp_path / "alone.db", wiki(FORGOT, forgetful=3))
    assert rows("stale", "--all", "--db", db, *workers) == rows(
        "stale", "--all", "--db", alone, "--workers", 1
    )
    assert rows("rules", "--db", db) == rows("rules", "--db", alone)

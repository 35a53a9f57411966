"""The life of a finding, through the command line."""

import pytest

from dumpkit import box, dump, factwatch, ingest, page, revision, rows, tables
from factwatch.store.database import open_database
from factwatch.store.findings import feedback, findings
from players import FORGOT, player, wiki


@pytest.fixture
def db(tmp_path):
    ingest(path := tmp_path / "w.db", wiki(FORGOT))
    return path


def outcomes(path):
    with open_database(path) as db:
        return [fate.outcome for fate in findings.outcomes(db)]


def test_a_finding_names_its_rule_and_revisions(db):
    [row] = rows("stale", "--db", db)
    assert (row["page"], row["field"], row["value"], row["kind"]) == (
        "Player 1",
        "matches",
        "41",
        "co-change",
    )
    assert (row["revisions"], row["since"]) == ([105], "2020-07-19T00:00:00Z")
    assert row["rule"] in {"|".join(list(rule.values())[:5]) for rule in rows("rules", "--db", db)}
    assert (row["tier"], row["source"]) == ("stale", "https://en.wiki.example/wiki/Special:Diff/105")
    assert "Player 1" in factwatch("publish", "--db", db).stdout


def test_it_closes_as_fixed_when_the_field_changes(db):
    factwatch("stale", "--db", db)
    ingest(db, wiki(FORGOT, (410, 45, 6)))
    assert (rows("stale", "--db", db), outcomes(db)) == ([], ["open"])  # it may yet be reverted
    ingest(db, wiki(end=412))
    assert rows("stale", "--db", db) == []
    assert outcomes(db) == ["fixed"]


def test_it_is_published_once_its_edit_has_settled(tmp_path):
    ingest(db := tmp_path / "w.db", wiki(FORGOT, end=200))
    assert rows("stale", "--db", db) == []
    ingest(db, wiki(FORGOT, end=202))
    assert len(rows("stale", "--db", db)) == 1


def test_the_past_is_seen_as_it_was_then(db):
    """The forgetful edit is reverted later, and training has seen that."""
    ingest(full := db.with_name("full.db"), wiki(FORGOT, (500, 40, 5), end=400), wiki(end=600))
    factwatch("train", "--db", full)
    assert rows("stale", "--db", full) == []
    assert rows("stale", "--db", full, "--as-of", "2021-02-04", "--all") == rows("stale", "--db", db, "--all")


def dismiss(path, users, wrong=True, established=True):
    with open_database(path, write=True) as db:
        given = zip(findings.open_findings(db), users, strict=False)
        feedback.dismiss(
            db,
            [feedback.Dismissal(f.code, user, wrong, established, 1) for f, user in given],
        )


@pytest.mark.parametrize(
    ("users", "how", "left"),
    [("ABC", {}, 0), ("AAA", {}, 2), ("ABC", {"wrong": False}, 2), ("ABC", {"established": False}, 2)],
)
def test_only_several_established_editors_mute_a_rule(tmp_path, users, how, left):
    ingest(db := tmp_path / "w.db", wiki(FORGOT, forgetful=5))
    factwatch("stale", "--db", db)
    dismiss(db, users, **how)
    factwatch("train", "--db", db)
    assert len(rows("stale", "--db", db)) == left
    assert ("muted" in factwatch("status", "--db", db).stdout) == (left == 0)
    assert outcomes(db).count("dismissed") == 3


def test_training_again_changes_no_finding(db):
    factwatch("stale", "--db", db)
    before = tables(db, ["findings", "rules"])
    factwatch("train", "--db", db)
    factwatch("stale", "--db", db)
    assert tables(db, ["findings", "rules"]) == before


def test_a_young_wiki_gets_no_finding_and_is_told_why(tmp_path):
    ingest(db := tmp_path / "w.db", dump(player(1, FORGOT), player(2)))
    assert rows("stale", "--db", db) == []
    assert "prove no rule yet" in factwatch("status", "--db", db).stdout


@pytest.mark.parametrize("text", ["No infobox.", box(size=1)])
def test_a_wiki_without_updates_still_trains_and_evaluates(tmp_path, text):
    ingest(db := tmp_path / "w.db", dump(page(1, "A", [revision(1, text)])))
    assert rows("stale", "--db", db, "--all") == []
    assert {row["changes"] for row in rows("evaluate", "--db", db, "--test-start", "2020-01-01")} == {0}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["evaluate", "--test-start", "2031-01-01"], "after the data ends"),
        (["stale", "--as-of", "01/02/2020"], "not a date"),
    ],
)
def test_a_bad_date_is_named(db, args, cause):
    assert cause in factwatch(*args, "--db", db, ok=False).stderr

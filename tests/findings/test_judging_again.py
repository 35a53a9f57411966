"""Stored pages are judged again when the release or the profile changes."""

import pytest

from dumpkit import box, dump, factwatch, ingest, page, revision, rows
from factwatch.tasks.detect import state
from factwatch_models.detectors import detectors
from players import FORGOT, wiki


def test_a_new_release_finds_what_the_old_one_could_not(tmp_path, monkeypatch):
    ingest(db := tmp_path / "w.db", wiki(FORGOT))
    with monkeypatch.context() as old:
        old.delitem(detectors(), "co-change")
        old.setattr(state, "release", lambda: "an older one")
        assert rows("stale", "--db", db) == []
    assert [row["kind"] for row in rows("stale", "--db", db)] == ["co-change"]


@pytest.mark.parametrize(
    ("template", "staff", "words"),
    [
        ("Firmcard", "40 (2010)", "infoboxes: [firmcard]"),
        ("Firm card", "40 (2010)", "infoboxes: ['Template:Firm_card']"),
        ("Infobox firm", "4 myriad (2010)", "scales: {myriad: 10000}"),
    ],
)
def test_an_operators_words_apply_to_pages_that_are_already_stored(tmp_path, template, staff, words):
    text = f"Acme is a firm.\n==Facts==\nSee {box(template, staff=staff)}"
    ingest(
        db := tmp_path / "w.db",
        dump(page(1, "Acme", [revision(1, text)]), page(2, "B", [revision(9, "Now.")])),
    )
    assert rows("stale", "--db", db) == []
    (profile := tmp_path / "own.yaml").write_text(
        f"words: {{{words}}}\ncommon: {{fields: {{staff: {{keeps: 1}}}}}}"
    )
    factwatch("train", "--profile", profile, "--db", db)
    assert [(row["field"], row["kind"]) for row in rows("stale", "--db", db)] == [("staff", "aged")]
    assert [row["amount"] for row in rows("explain", "Acme", "--db", db)] == [
        40_000 if "myriad" in staff else 40
    ]

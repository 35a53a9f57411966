import hashlib
import json
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

import factwatch
from dumpkit import box, dump, ingest, page, revision, tables
from factwatch.errors import FactwatchError
from factwatch.store import database, migrations
from factwatch.store.findings import findings
from factwatch.store.ledger import ignore_lines
from factwatch_models.records import Place, PlaceKind
from players import FORGOT, wiki

RULE = "co-change|infobox player|matches|goals|rose"
RELEASED = {
    1: "0aaaf8b1d905",
    2: "cddbb86593e5",
    3: "dcc38333d61e",
    4: "7d191114cad2",
    5: "db9c106731b2",
    6: "3b4babd1d31b",
    7: "68d257e31743",
    8: "a07d9d0e2b5a",
    9: "86b6569b6490",
    10: "087cc4756af8",
    11: "a6079084d481",
    12: "49654a77d39f",
    13: "8c1ab2241bbe",
    14: "62644a8988bc",
}


def test_released_migrations_never_change():
    """Databases that they made are in use; a change goes into a new migration."""
    texts = {number: migrations.STEPS[number].read_text("utf-8") for number in RELEASED}
    assert {n: hashlib.sha256(text.encode()).hexdigest()[:12] for n, text in texts.items()} == RELEASED


@pytest.mark.parametrize("works", [True, False])
def test_a_new_migration_is_applied_whole_or_not_at_all(tmp_path, monkeypatch, works):
    ingest(db := tmp_path / "w.db", dump(page(1, "A", [revision(1, box(a=1)), revision(2, box(a=2))])))
    before, version = tables(db), max(migrations.STEPS)
    (script := tmp_path / "next.sql").write_text("CREATE TABLE extra (x);" + ("" if works else "NONSENSE;"))
    monkeypatch.setitem(migrations.STEPS, version + 1, script)
    with suppress(FactwatchError), database.open_database(db):
        pass
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (version + works,)
        assert connection.execute("SELECT count(*) FROM sqlite_master WHERE name = 'extra'").fetchone() == (
            works,
        )
    assert tables(db) == before


@pytest.fixture
def format_4(tmp_path):
    """As the first release left it: one finding dismissed, one fixed, and a list posted."""
    ingest(source := tmp_path / "source.db", wiki(FORGOT, forgetful=3))
    reason = {
        "kind": "co-change",
        "rule": RULE,
        "message": "partner",
        "wording": "It went from {old}.",
        "facts": {"old": "5"},
        "confidence": 0.9,
        "since": 5,
        "revisions": [105],
        "expected": "",
        "premises": {"goals": "6"},
        "held": "",
    }
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as db, db:
        db.executescript("".join(migrations.STEPS[number].read_text("utf-8") for number in range(1, 5)))
        db.executescript(f"PRAGMA application_id = {migrations.APPLICATION_ID}; PRAGMA user_version = 4")
        db.execute("ATTACH ? AS source", [str(source)])
        for table in ("meta", "pages", "texts", "revisions", "changes", "swaps"):
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO {table} SELECT {columns} FROM source.{table}")
        db.executemany(
            "INSERT INTO findings VALUES (NULL, 'stale', ?, 0, 'Infobox player', 'matches', ?, 'co-change', "
            "?, 0.9, '', ?, 7, ?, ?)",
            [
                (page_id, value, RULE, json.dumps([reason]), closed_at, outcome)
                for page_id, value, closed_at, outcome in [
                    (1, "41", None, "open"),
                    (2, "42", None, "open"),
                    (10, "20", 9, "fixed"),
                ]
            ],
        )
        db.execute("INSERT INTO dismissals VALUES (1, 'matches', '41', 'Ann', 1, 1, 8)")
        db.execute("INSERT INTO ignore_lines VALUES ('Player 1| |1|1', 'Ann', 8, 1, '[\"fw1-0\"]')")
        db.execute("INSERT INTO posts VALUES (1, 'List', 'List', 3, 0, 4, 8, '', 'saved')")
    return path


def test_a_format_4_database_keeps_its_history_ledger_dismissals_and_outcomes(format_4):
    before = tables(format_4, ["revisions", "changes", "texts"])
    assert [row.page for row in factwatch.Database(format_4).stale()] == ["Player 2", "Player 3"]
    assert tables(format_4, before) == before
    with database.open_database(format_4) as db:
        assert [row["revision"] for row in db["posts"].rows] == [4]
        assert ignore_lines.load(db, "Ignore") == {"Player 1| |1|1": ("Ann", 0, 8, True, True, ["fw1-0"], "")}
        fates = [(fate.outcome, fate.start == 7) for fate in findings.outcomes(db)]
        assert fates == [("dismissed", True), ("open", True), ("fixed", True), ("open", False)]
        # The code that the first release wrote into lists and ignore pages.
        assert findings.open_findings(db)[0].code == "fw2-df1c5555"


def test_rules_are_learned_anew_after_an_upgrade(format_4):
    assert "co-change" in {row.kind for row in factwatch.Database(format_4).rules()}


def test_a_reader_does_not_upgrade_a_database_under_its_writer(format_4):
    hold = f"import fcntl; fcntl.lockf(file := open('{format_4}.lock', 'a'), fcntl.LOCK_EX); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    before = format_4.read_bytes()
    with subprocess.Popen([sys.executable, "-uc", hold], **pipes) as writer:
        writer.stdout.readline()
        with pytest.raises(FactwatchError, match="must be upgraded before it can be read"):
            factwatch.Database(format_4).changes()
        writer.communicate(b"\n")
    assert format_4.read_bytes() == before
    assert factwatch.Database(format_4).changes()


def test_a_format_9_finding_keeps_its_code_and_gets_its_place(format_4, monkeypatch):
    with monkeypatch.context() as released:
        for number in [number for number in migrations.STEPS if number > 9]:
            released.delitem(migrations.STEPS, number)
        with database.open_database(format_4) as db, db.atomic():
            db.execute("UPDATE findings SET box = -1, field = '', value = 'It is so.' WHERE page_id = 1")
            db.execute(
                "UPDATE findings SET reasons = json_set(reasons, '$[0].patch', json('{\"a\": \"b\"}'))"
            )
            codes = [
                code for [code] in db.execute("SELECT code FROM findings WHERE page_id < 3 ORDER BY page_id")
            ]
    with database.open_database(format_4) as db:
        sentence, field = (case.finding for page_id in (1, 2) for case in findings.cases(db, page_id))
        assert [line.codes for line in ignore_lines.load(db, "Ignore").values()] == [["fw1-0"]]
    assert [sentence.code, field.code] == codes
    assert (sentence.place, field.place) == (Place(PlaceKind.SENTENCE), Place(PlaceKind.FIELD, 0, "matches"))
    assert field.fields_beside(field.best) == {"goals": "6"}

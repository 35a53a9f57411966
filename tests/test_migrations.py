import hashlib
import sqlite3
from contextlib import closing, suppress

import pytest

from dumpkit import box, dump, ingest, page, revision, tables
from factwatch.errors import FactwatchError
from factwatch.store import database

RELEASED = {1: "0aaaf8b1d905", 2: "cddbb86593e5", 3: "dcc38333d61e", 4: "7d191114cad2"}


def test_released_migrations_never_change():
    """Databases that they made are in use; a change goes into a new migration."""
    texts = {number: database.MIGRATIONS[number].read_text("utf-8") for number in RELEASED}
    assert {n: hashlib.sha256(text.encode()).hexdigest()[:12] for n, text in texts.items()} == RELEASED


@pytest.mark.parametrize("works", [True, False])
def test_a_new_migration_is_applied_whole_or_not_at_all(tmp_path, monkeypatch, works):
    ingest(db := tmp_path / "w.db", dump(page(1, "A", [revision(1, box(a=1)), revision(2, box(a=2))])))
    before, version = tables(db), max(database.MIGRATIONS)
    (script := tmp_path / "next.sql").write_text("CREATE TABLE extra (x);" + ("" if works else "NONSENSE;"))
    monkeypatch.setitem(database.MIGRATIONS, version + 1, script)
    with suppress(FactwatchError), database.open_database(db):
        pass
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (version + works,)
        assert connection.execute("SELECT count(*) FROM sqlite_master WHERE name = 'extra'").fetchone() == (
            works,
        )
    assert tables(db) == before

import json
import sqlite3
from contextlib import closing

from akbkit import needs_language
from dumpkit import rows
from factwatch.store import migrations

pytestmark = needs_language

WRONG, RIGHT = (f"Elmby Bridge was opened in {year}." for year in (1931, 1934))
CLAIM = [
    ["Elmby Bridge", "was opened in", "\0"],
    "1931",
    "1934",
    WRONG,
    "Elmby Bridge",
    "open",
    True,
    False,
    False,
    "",
    False,
]


def test_an_entry_of_format_4_is_listed_and_found_but_not_public_until_it_is_judged_again(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as db, db:
        db.executescript("".join(migrations.STEPS[number].read_text("utf-8") for number in range(1, 5)))
        db.executescript(f"PRAGMA application_id = {migrations.APPLICATION_ID}; PRAGMA user_version = 4")
        db.execute("INSERT INTO pages VALUES (1, 'Elmby Bridge', 2, 9000000, 0)")
        db.execute(
            "INSERT INTO verdicts VALUES (1, 2, '0', 1, 5, 'number', '1931', '1934', ?, ?, '', '[]')",
            [WRONG, RIGHT],
        )
        db.execute(
            "INSERT INTO entries VALUES (1, 1, 2, '0', ?, 'bridge', '1931', ' elmby', 0, '[]', "
            "'x', 1, 2, 0, 0, 0, 0.9, 0.5, '[]', NULL, 1)",
            [json.dumps(CLAIM)],
        )
    [entry] = rows("akb", "--db", path)
    assert [entry[key] for key in ("subject", "object", "new_object", "new_hits")] == [
        "Elmby Bridge",
        "1931",
        "1934",
        2,
    ]
    assert rows("akb", "--share", "--db", path) == []
    (tmp_path / "a.txt").write_text("In 1931, Elmby Bridge was inaugurated.")
    assert [row["new"] for row in rows("check", tmp_path / "a.txt", "--db", path)] == ["1934"]

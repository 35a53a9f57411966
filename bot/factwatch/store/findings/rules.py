"""What `train` learned, and the last backtest."""

import json
from collections.abc import Iterable
from typing import Any

from factwatch_models.records import Rule

from ..database import IN_LIST, Database


def replace_rules(db: Database, rules: Iterable[Rule]) -> None:
    db.execute("DELETE FROM rules")
    db.conn.executemany("INSERT INTO rules VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rules)


def all_rules(db: Database) -> list[Rule]:
    return list(map(Rule._make, db.execute("SELECT * FROM rules ORDER BY rowid")))


def rules_of_pages(db: Database, forms: Iterable[str]) -> list[Rule]:
    """The rules for whole templates, and those of the pages that `forms` names."""
    rows = db.execute(
        f"SELECT * FROM rules WHERE form < 'page ' OR form >= 'page!' OR form {IN_LIST} ORDER BY +rowid",
        [json.dumps(list(forms))],
    )
    return list(map(Rule._make, rows))


def save_backtest(db: Database, scores: Iterable[tuple[str, int, list[tuple[int, int, int, int]]]]) -> None:
    with db.atomic():
        db.execute("DELETE FROM backtest")
        db.conn.executemany(
            "INSERT INTO backtest VALUES (?, ?, ?, ?, ?, ?)",
            ((name, size, *window) for name, size, windows in scores for window in windows),
        )


def last_backtest(db: Database) -> list[tuple[Any, ...]]:
    """Predictor, window size, first day (since 1970), predictions, true positives and changes."""
    return db.execute("SELECT * FROM backtest ORDER BY rowid").fetchall()

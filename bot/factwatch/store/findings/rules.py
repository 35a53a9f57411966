"""What `train` learned, and the last backtest."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from factwatch_models.records import Rule

from ..database import Database


def replace_rules(db: Database, rules: Iterable[Rule]) -> None:
    """Store these rules in place of all earlier ones."""
    db.table("rules").delete_where()
    db.table("rules").insert_all(map(asdict, rules))


def all_rules(db: Database) -> list[Rule]:
    """The stored rules, in the order in which they were learned."""
    rows = db.table("rules").rows_where(order_by="rowid")
    return [Rule(**row | {"terms": json.loads(row["terms"])}) for row in rows]


def save_backtest(db: Database, scores: Iterable[tuple[str, int, list[tuple[int, int, int, int]]]]) -> None:
    """Replace the stored backtest. A score is a predictor's name, a window size and its windows."""
    rows = ((name, size, *window) for name, size, windows in scores for window in windows)
    with db.atomic():
        db.execute("DELETE FROM backtest")
        db.conn.executemany("INSERT INTO backtest VALUES (?, ?, ?, ?, ?, ?)", rows)


def last_backtest(db: Database) -> list[tuple[Any, ...]]:
    """Predictor, window size, first day (since 1970), predictions, true positives and changes."""
    return db.execute("SELECT * FROM backtest ORDER BY rowid").fetchall()

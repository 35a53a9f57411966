"""The lines of the ignore page, and who first wrote each."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from factwatch_models.records import Finding

from ..database import Database


class Line(NamedTuple):
    user: str
    timestamp: int
    established: bool
    codes: list[str]  # the findings that it dismisses at present


def load(db: Database) -> dict[str, Line]:
    return {
        key: Line(user, timestamp, bool(established), json.loads(codes))
        for key, user, timestamp, established, codes in db.execute("SELECT * FROM ignore_lines")
    }


def put(db: Database, key: str, line: Line) -> None:
    db.execute(
        "INSERT OR REPLACE INTO ignore_lines VALUES (?, ?, ?, ?, ?)", [key, *line[:3], json.dumps(line.codes)]
    )


def undismiss(db: Database, findings: Iterable[Finding], user: str) -> None:
    db.conn.executemany(
        "DELETE FROM dismissals WHERE (page_id, field, value, user) = (?, ?, ?, ?)",
        [(finding.page_id, finding.field, finding.value, user) for finding in findings],
    )

"""What the search of articles for known mistakes needs to know."""

import json
from collections.abc import Iterable, Iterator

from ..database import Database


def queue(db: Database, ids: Iterable[int]) -> None:
    db.conn.executemany("INSERT OR IGNORE INTO pending VALUES ('check', ?)", ((id_,) for id_ in ids))


def open_reasons(db: Database) -> Iterator[tuple[int, str, float, str]]:
    """Page, rule, confidence and hold of each reason of the open findings."""
    for page_id, reasons in db.execute(
        "SELECT page_id, reasons FROM findings WHERE outcome = 'open' AND source = 'check'"
    ):
        for reason in json.loads(reasons):
            yield page_id, reason["rule"], reason["confidence"], reason["held"]


def box_of(db: Database, page_id: int, field: str, value: str) -> int:
    """The number of the infobox whose field last got this value."""
    row = db.execute(
        "SELECT box FROM changes WHERE (page_id, field, new) = (?, ?, ?) ORDER BY timestamp DESC LIMIT 1",
        [page_id, field, value],
    ).fetchone()
    return int(row[0]) if row else 0


def file_of(db: Database) -> str:
    return str(db.execute("PRAGMA database_list").fetchone()[2])

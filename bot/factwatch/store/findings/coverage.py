"""What was looked at when a page was last judged."""

import json
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..database import IN_LIST, Database


class Coverage(NamedTuple):
    """How many of the fields that vary in time were judged, and how many could not be read."""

    judged: int
    unread: int


def record(db: Database, page_id: int, coverage: Coverage, looked_up: Mapping[str, bool]) -> None:
    """Store a page's coverage, and the titles that it looked up, each with whether it is a holder's."""
    db.conn.execute("INSERT OR REPLACE INTO coverage VALUES (?, ?, ?)", [page_id, *coverage])
    db.conn.execute("DELETE FROM lookups WHERE page_id = ?", [page_id])
    rows = [(title, page_id, is_holder) for title, is_holder in looked_up.items()]
    db.conn.executemany("INSERT INTO lookups VALUES (?, ?, ?)", rows)


def total(db: Database, page_ids: Collection[int] | None = None) -> Coverage:
    """The sum over the given pages, or over all."""
    where, ids = ("", []) if page_ids is None else (f"WHERE page_id {IN_LIST}", [json.dumps(list(page_ids))])
    judged, unread = db.execute(f"SELECT total(judged), total(unread) FROM coverage {where}", ids).fetchone()
    return Coverage(judged=int(judged), unread=int(unread))


def dependants(db: Database, page_ids: Collection[int]) -> set[int]:
    """The pages that looked up one of these, or whose open findings rest on one."""
    ids = json.dumps(list(page_ids))
    rows = db.execute(
        f"SELECT page_id FROM pages CROSS JOIN lookups USING (title) WHERE id {IN_LIST} UNION "
        "SELECT f.page_id FROM finding_sources s CROSS JOIN findings f ON f.id = finding "
        f"WHERE s.page_id {IN_LIST} AND outcome = 'open'",
        [ids, ids],
    )
    return {page_id for [page_id] in rows}

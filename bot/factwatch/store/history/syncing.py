"""Where each page stands against the wiki."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..database import IN_LIST, Database
from . import pending


class Cursor(NamedTuple):
    title: str
    revision: int
    timestamp: int
    gone: bool
    depth: int | None  # None unless older history is yet to be read


class Stored(NamedTuple):
    page_id: int
    title: str
    id: int
    timestamp: int
    user: str
    comment: str
    hidden: bool


def cursors(db: Database, page_ids: Iterable[int]) -> dict[int, Cursor]:
    rows = db.execute(
        "SELECT id, title, revision, timestamp, gone, depth "
        f"FROM pages LEFT JOIN backfills ON page_id = id WHERE id {IN_LIST}",
        [json.dumps(list(page_ids))],
    )
    return {row[0]: Cursor(*row[1:]) for row in rows}


def update_page(db: Database, page_id: int, title: str, *, gone: bool) -> None:
    with db.atomic():
        db.execute("UPDATE pages SET title = ?, gone = ? WHERE id = ?", [title, gone, page_id])
        pending.add(db, page_id)


def set_depth(db: Database, page_id: int, depth: int | None) -> None:
    with db.atomic():
        db.execute("DELETE FROM backfills WHERE page_id = ?", [page_id])
        if depth is not None:
            db.execute("INSERT INTO backfills VALUES (?, ?)", [page_id, depth])


def revisions(db: Database, page_ids: Mapping[int, int]) -> list[Stored]:
    """The stored ones of some revisions, each given with its page's id, or 0. That takes a scan."""
    select = (
        "SELECT page_id, title, r.id, r.timestamp, user, comment, hidden "
        "FROM revisions r CROSS JOIN pages p ON page_id = p.id WHERE "
    )
    rows = [
        row
        for id_, page_id in page_ids.items()
        for row in db.execute(select + "page_id = ? AND r.id = ?", [page_id, id_])
    ]
    if homeless := [id_ for id_, page_id in page_ids.items() if not page_id]:
        rows += db.execute(f"{select} r.id {IN_LIST}", [json.dumps(homeless)])
    return [Stored(*row) for row in rows]


def history_size(db: Database) -> tuple[int, int, int]:
    """Articles, their revisions, and how many of them have older history on the wiki."""
    counts = (
        "(SELECT count(*) FROM pages), (SELECT count(*) FROM revisions), (SELECT count(*) FROM backfills)"
    )
    size: tuple[int, int, int] = db.execute(f"SELECT {counts}").fetchone()
    return size

"""Pages and their histories."""

import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from factwatch_models.history.build import History, KeptRevision
from factwatch_models.records import FieldChange, Swap

from ..database import Database
from . import pending

Row = tuple[Any, ...]


class PageRows(NamedTuple):
    """A page as the tables hold it. Plain tuples, because they cross process borders cheaply."""

    page: tuple[int, str, int, int]
    text: bytes | None
    revisions: list[Row]
    changes: list[Row]
    swaps: list[Row]


def to_rows(page_id: int, title: str, history: History, text: str) -> PageRows:
    reverted = {edit.id: edit.reverted_at for edit in history.edits if edit.reverted_at}
    newest = history.edits[-1]
    return PageRows(
        (page_id, title, newest.id, newest.timestamp),
        zlib.compress(text.encode(), 1) if text else None,
        [(page_id, *edit) for edit in history.edits],
        [(page_id, *change, reverted.get(change.revision)) for change in history.changes],
        [
            (page_id, number, *swap, reverted.get(revision))
            for revision, swaps in groupby(history.swaps, lambda swap: swap.revision)
            for number, swap in enumerate(swaps)
        ],
    )


def from_rows(rows: PageRows) -> tuple[History, str]:
    history = History(
        [KeptRevision(*row[1:]) for row in rows.revisions],
        [FieldChange(*row[1:-1]) for row in rows.changes],
        [Swap(*row[2:-1]) for row in rows.swaps],
    )
    return history, zlib.decompress(rows.text).decode() if rows.text else ""


def load(db: Database, page_id: int) -> PageRows | None:
    def select(query: str) -> list[Row]:
        return db.conn.execute(query, [page_id]).fetchall()

    if not (page := select("SELECT id, title, revision, timestamp FROM pages WHERE id = ?")):
        return None
    return PageRows(
        page[0],
        next((text for [text] in select("SELECT text FROM texts WHERE page_id = ?")), None),
        select("SELECT * FROM revisions WHERE page_id = ? ORDER BY timestamp, id"),
        select("SELECT * FROM changes WHERE page_id = ? ORDER BY timestamp, revision, box, field"),
        select("SELECT * FROM swaps WHERE page_id = ? ORDER BY timestamp, revision, number"),
    )


# For each table, the positions and names of the columns that identify a row.
_KEYS = {
    "revisions": {0: "page_id", 1: "id"},
    "changes": {0: "page_id", 1: "revision", 2: "timestamp", 3: "box", 5: "field"},
    "swaps": {0: "page_id", 1: "number", 2: "revision"},
}


def save(db: Database, rows: PageRows, stored: PageRows | None) -> None:
    """Write the rows that differ from `stored`. The caller's transaction keeps the page whole."""
    if rows == stored:
        return
    page_id = rows.page[0]
    execute = db.conn.execute
    execute(
        "INSERT INTO pages (id, title, revision, timestamp) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET title = excluded.title, revision = excluded.revision, timestamp = excluded.timestamp",
        rows.page,
    )
    if rows.text:
        execute("INSERT OR REPLACE INTO texts VALUES (?, ?)", [page_id, rows.text])
    else:
        execute("DELETE FROM texts WHERE page_id = ?", [page_id])
    for table, key in _KEYS.items():
        new = getattr(rows, table)
        if stored:
            old = set(getattr(stored, table))
            where = " AND ".join(f"{column} = ?" for column in key.values())
            outdated = [[row[index] for index in key] for row in old.difference(new)]
            db.conn.executemany(f"DELETE FROM {table} WHERE {where}", outdated)
            new = [row for row in new if row not in old]
        if new:
            db.conn.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(new[0]))})", new)
    pending.add(db, page_id)


def known_revisions(db: Database, page_id: int) -> tuple[set[int], set[int]]:
    """The page's stored revisions, and those of them with nothing left to hide."""
    rows = db.conn.execute(
        "SELECT id, hidden AND user = '' AND comment = '' FROM revisions WHERE page_id = ?", [page_id]
    ).fetchall()
    return {id_ for id_, _ in rows}, {id_ for id_, hidden in rows if hidden}


def current_text(db: Database, page_id: int) -> str:
    """The page's newest text, or "" if that is hidden or not at hand."""
    row = db.conn.execute("SELECT text FROM texts WHERE page_id = ?", [page_id]).fetchone()
    return zlib.decompress(row[0]).decode() if row else ""


def retitle(db: Database, page_id: int, title: str, newest: int) -> None:
    """Take the title only from a source that reaches the newest revision: an older one may be outdated."""
    changed = db.conn.execute(
        "UPDATE pages SET title = ? WHERE id = ? AND revision = ? AND title != ?",
        [title, page_id, newest, title],
    )
    if changed.rowcount:
        pending.add(db, page_id)


def standing_changes(db: Database, *, title: str | None, everything: bool) -> Iterator[Row]:
    """Title, template, field, old, new, revision, time and box of the changes that were not reverted."""
    yield from db.execute(
        "SELECT title, template, field, old, new, c.revision, c.timestamp, box "
        "FROM pages p CROSS JOIN changes c ON c.page_id = p.id WHERE reverted_at IS NULL AND field != '' "
        f"AND (:everything OR (old != '' AND new != '')) {'AND title = :title' if title else ''} "
        "ORDER BY p.id, c.timestamp, c.revision, box, field",
        {"title": title, "everything": everything},
    )

"""Where each page stands against the wiki."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ..database import IN_LIST, Database
from . import pending

_CURSORS = (
    "SELECT id, title, revision, timestamp, gone, depth, max(timestamp, coalesce(seen_at, 0)) FROM pages "
    "LEFT JOIN backfills b ON b.page_id = id LEFT JOIN sightings s ON s.page_id = id"
)


class Cursor(NamedTuple):
    """How far a page has been read."""

    page_id: int
    title: str
    revision: int  # the newest one read
    timestamp: int
    gone: bool
    depth: int | None  # how many of the newest revisions were read; None if the wiki has no others
    seen_at: int  # the latest time at which its title, and whether it is gone, are known to have held

    @property
    def has_history(self) -> bool:
        """Whether any of its revisions are stored."""
        return bool(self.revision) and not self.gone


class HistorySize(NamedTuple):
    """How much history is stored."""

    articles: int
    revisions: int
    incomplete: int  # articles with older revisions on the wiki


def cursors(db: Database, page_ids: Iterable[int]) -> dict[int, Cursor]:
    """The cursors of those of the pages that are stored, by page id."""
    rows = db.conn.execute(f"{_CURSORS} WHERE id {IN_LIST}", [json.dumps(list(page_ids))])
    return {cursor.page_id: cursor for cursor in map(Cursor._make, rows)}


def cursor(db: Database, page_id: int) -> Cursor | None:
    """A page's cursor, or None if it was never read."""
    return next(map(Cursor._make, db.conn.execute(f"{_CURSORS} WHERE id = ?", [page_id])), None)


def id_of(db: Database, title: str) -> int:
    """The id of the stored article with this title, or 0."""
    query = "SELECT coalesce(max(id), 0) FROM pages WHERE title = ? AND NOT gone"
    return int(db.conn.execute(query, [title]).fetchone()[0])


def update_page(db: Database, page_id: int, title: str, *, gone: bool, seen_at: int) -> None:
    """Store a page's title and whether it is gone. Triggers delete all that a gone page said."""
    with db.atomic():
        db.execute(
            "UPDATE pages SET title = ?, revision = iif(gone, 0, revision), gone = ? WHERE id = ?",
            [title, gone, page_id],
        )
        db.execute("INSERT OR REPLACE INTO sightings VALUES (?, ?)", [page_id, seen_at])
        pending.add(db, page_id)


def set_depth(db: Database, page_id: int, depth: int | None) -> None:
    """Store `Cursor.depth`. Call it in the transaction that stores the revisions."""
    if depth is None:
        db.conn.execute("DELETE FROM backfills WHERE page_id = ?", [page_id])
    else:
        db.conn.execute("INSERT OR REPLACE INTO backfills VALUES (?, ?)", [page_id, depth])


def most_promising(db: Database, page_ids: Iterable[int]) -> list[int]:
    """The pages in the order in which to read their histories: by open findings, then by values with digits.

    Pages of which less was read go first, so that all get some history before any gets more.
    """
    query = f"""
        SELECT page_id FROM backfills b WHERE page_id {IN_LIST} ORDER BY
            depth > 1,
            (SELECT count(*) FROM findings WHERE page_id = b.page_id AND +outcome = 'open') DESC,
            (SELECT count(*) FROM changes WHERE page_id = b.page_id AND new GLOB '*[0-9]*') DESC,
            page_id"""
    return [page_id for [page_id] in db.execute(query, [json.dumps(list(page_ids))])]


def history_size(db: Database) -> HistorySize:
    """The numbers of stored articles and revisions."""
    return HistorySize(
        articles=db.table("pages").count_where("NOT gone"),
        revisions=db.table("revisions").count,
        incomplete=db.table("backfills").count,
    )

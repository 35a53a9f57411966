"""Where the wiki's articles repeat known mistakes, and which side of each they take."""

from collections.abc import Iterable

from factwatch_models.corrections.evidence import LISTED
from factwatch_models.corrections.matching import Match, Occurrences
from factwatch_models.records import Repeat

from ..database import Database
from ..history import pending
from . import akb

JOB = "check"  # in `pending`: the pages that are to be searched for all entries


def of_page(db: Database, page_id: int) -> list[Repeat]:
    """The listed mistakes that the page stated when `mine` last read it."""
    rows = db.execute(
        "SELECT entry, template, field, text FROM repeats r JOIN entries e ON e.id = entry "
        "WHERE r.page_id = ? AND confidence >= ? ORDER BY template, field, text, entry",
        [page_id, LISTED],
    ).fetchall()
    return [Repeat(template, field, text, akb.correction(db, entry)) for entry, template, field, text in rows]


def _replace(db: Database, table: str, columns: str, page_id: int, rows: set[tuple[int | str, ...]]) -> None:
    """Only if they differ, since triggers set other jobs to work."""
    if rows != set(db.execute(f"SELECT {columns} FROM {table} WHERE page_id = ?", [page_id])):
        db.execute(f"DELETE FROM {table} WHERE page_id = ?", [page_id])
        marks = ", ?" * len(columns.split(","))
        insert = f"INSERT INTO {table} (page_id, {columns}) VALUES (?{marks})"
        db.conn.executemany(insert, [(page_id, *row) for row in sorted(rows)])


def save(db: Database, page_id: int, occurrences: Occurrences) -> None:
    """Replace the page's repeats and hits."""
    [revision] = db.execute("SELECT max(revision) FROM pages WHERE id = ?", [page_id]).fetchone()
    found = ((revision, *match) for match in occurrences.repeats)
    _replace(db, "repeats", f"revision, {', '.join(Match._fields)}", page_id, set(found))
    hits = ((entry, count.old, count.new) for entry, count in occurrences.hits.items())
    _replace(db, "article_hits", "entry, old, new", page_id, set(hits))


def unqueued_pages(db: Database) -> list[int]:
    """The ids of the pages that do not already wait to be searched."""
    query = "SELECT id FROM pages WHERE NOT gone EXCEPT SELECT page_id FROM pending WHERE job = ?"
    return [page_id for [page_id] in db.execute(query, [JOB])]


def announce(db: Database, page_ids: Iterable[int]) -> None:
    """Note that only these pages, and those that wait already, may speak of the new entries."""
    with db.atomic():
        pending.queue(db, JOB, page_ids)
        db.execute("UPDATE entries SET announced = 1 WHERE NOT announced")

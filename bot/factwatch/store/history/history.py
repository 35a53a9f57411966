"""Pages and their histories."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from isal import isal_zlib

from factwatch_models.history.build import History, KeptRevision, as_change
from factwatch_models.records import FieldChange, Swap

from ..database import Database
from . import pending

_Row = tuple[Any, ...]


class StoredPage(NamedTuple):
    """A page's history and current text, in the form in which they are stored."""

    id: int
    title: str
    history: History
    packed_text: bytes | None  # the current text in zlib's format, so that a worker can compress it

    @classmethod
    def of(cls, page_id: int, title: str, history: History, text: str) -> "StoredPage":
        """The page with its text compressed."""
        return cls(page_id, title, history, isal_zlib.compress(text.encode(), 1) if text else None)

    @property
    def text(self) -> str:
        """The current text, or "" if that is hidden or not at hand."""
        return _unpacked(self.packed_text)


class _Table(NamedTuple):
    """Beside `page_id`, the columns of a table, and those of them that identify a row."""

    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]


_REVISIONS = _Table("revisions", KeptRevision._fields, key=("id",))
_CHANGE_KEY = "timestamp", "revision", "box", "field"
_CHANGES = _Table("changes", (*FieldChange._fields, "reverted_at"), key=_CHANGE_KEY)
_SWAPS = _Table("swaps", (*Swap._fields, "number", "reverted_at"), key=("revision", "number"))


def _unpacked(packed: bytes | None) -> str:
    return isal_zlib.decompress(packed).decode() if packed else ""


def _packed_text(db: Database, page_id: int) -> bytes | None:
    row = db.conn.execute("SELECT text FROM texts WHERE page_id = ?", [page_id]).fetchone()
    return bytes(row[0]) if row else None


def current_text(db: Database, page_id: int) -> str:
    """The page's newest text, or "" if that is hidden or not at hand."""
    return _unpacked(_packed_text(db, page_id))


def load(db: Database, page_id: int) -> StoredPage | None:
    """A stored page, or None if it was never read. One that is gone has an empty history."""

    def select(table: _Table, record: Any, order: str) -> list[Any]:
        query = f"SELECT {', '.join(record._fields)} FROM {table.name} WHERE page_id = ? ORDER BY {order}"
        return list(map(record._make, db.conn.execute(query, [page_id])))

    for [title] in db.conn.execute("SELECT title FROM pages WHERE id = ?", [page_id]).fetchall():
        history = History(
            edits=select(_REVISIONS, KeptRevision, "timestamp, id"),
            changes=select(_CHANGES, FieldChange, "timestamp, revision, box, field"),
            swaps=select(_SWAPS, Swap, "timestamp, revision, number"),
        )
        return StoredPage(page_id, title, history, _packed_text(db, page_id))
    return None


def _rows(history: History) -> dict[_Table, list[Any]]:
    reverted_at = {edit.id: edit.reverted_at for edit in history.edits if edit.reverted_at}
    swaps = defaultdict(list)
    for swap in history.swaps:
        swaps[swap.revision].append(swap)
    return {
        _REVISIONS: history.edits,
        _CHANGES: [(*change, reverted_at.get(change.revision, 0)) for change in history.changes],
        _SWAPS: [
            (*swap, number, reverted_at.get(revision, 0))
            for revision, of_revision in swaps.items()
            for number, swap in enumerate(of_revision)
        ],
    }


@cache
def _insertion(table: _Table) -> str:
    """Python's sqlite3 seeks an adapter for each None, which costs a quarter of a row. So 0 stands for it."""
    marks = ("nullif(?, 0)" if column == "reverted_at" else "?" for column in table.columns)
    return f"INSERT INTO {table.name} (page_id, {', '.join(table.columns)}) VALUES (?, {', '.join(marks)})"


def _replace(db: Database, table: _Table, page_id: int, old: set[_Row], new: list[_Row]) -> None:
    """Rows that stay are not touched, since triggers withdraw what was derived from a deleted one."""
    if old:
        where = " AND ".join(f"{column} = ?" for column in ("page_id", *table.key))
        places = list(map(table.columns.index, table.key))
        keys = [[page_id, *(row[place] for place in places)] for row in old.difference(new)]
        db.conn.executemany(f"DELETE FROM {table.name} WHERE {where}", keys)
    if added := [(page_id, *row) for row in new if not old or row not in old]:
        db.conn.executemany(_insertion(table), added)


def save(db: Database, page: StoredPage, stored: StoredPage | None) -> None:
    """Write what differs from `stored`. The caller's transaction keeps the page whole."""
    if page == stored:
        return
    execute, newest = db.conn.execute, page.history.edits[-1:]
    execute(
        "INSERT INTO pages (id, title, revision, timestamp) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET title = excluded.title, revision = excluded.revision, timestamp = excluded.timestamp",
        [page.id, page.title, *((newest[0].id, newest[0].timestamp) if newest else (0, 0))],
    )
    if page.packed_text:
        execute("INSERT OR REPLACE INTO texts VALUES (?, ?)", [page.id, page.packed_text])
    else:
        execute("DELETE FROM texts WHERE page_id = ?", [page.id])
    old = _rows(stored.history) if stored else {}
    for table, rows in _rows(page.history).items():
        _replace(db, table, page.id, set(old.get(table, ())), rows)
    pending.add(db, page.id)


def known_revisions(db: Database, page_id: int) -> tuple[set[int], set[int]]:
    """The ids of a page's stored revisions, and of those among them with nothing left to hide."""
    query = "SELECT id, hidden AND user = '' AND comment = '' FROM revisions WHERE page_id = ?"
    rows = db.conn.execute(query, [page_id]).fetchall()
    return {id_ for id_, _ in rows}, {id_ for id_, hidden in rows if hidden}


def standing_changes(db: Database, title: str | None) -> Iterator[tuple[str, Iterator[FieldChange]]]:
    """Each page's title, with its changes to fields that were not reverted. Read those before the next."""
    query = (
        f"SELECT {', '.join(FieldChange._fields)} FROM changes "
        f"WHERE page_id = ? AND reverted_at IS NULL AND field != '' ORDER BY {', '.join(_CHANGE_KEY)}"
    )
    where, parameters = ("WHERE title = ?", [title]) if title else ("", [])
    for page_id, name in db.execute(f"SELECT id, title FROM pages {where} ORDER BY id", parameters):
        yield name, map(as_change, db.conn.execute(query, [page_id]))

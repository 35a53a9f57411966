"""Which articles belong to which project."""

from collections.abc import Iterable

from ..database import Database


def replace(db: Database, scope: str, members: Iterable[tuple[int, str, str]]) -> None:
    """`members` are page id, importance and the title it was listed as."""
    new = set(members)
    old = set(db.execute("SELECT page_id, importance, listed_as FROM members WHERE scope = ?", [scope]))
    with db.atomic():
        db.conn.executemany(
            "DELETE FROM members WHERE scope = ? AND page_id = ?", [(scope, row[0]) for row in old - new]
        )
        db.conn.executemany(
            "INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?)", [(scope, *row) for row in new - old]
        )


def importance(db: Database, scope: str | None = None) -> dict[int, str]:
    """The members of a scope, or of all, each with its importance or ""."""
    query = "SELECT page_id, max(importance) FROM members WHERE ? IN (scope, '') GROUP BY page_id"
    return dict(db.execute(query, [scope or ""]))


def listed_as(db: Database) -> dict[str, int]:
    return dict(db.execute("SELECT listed_as, page_id FROM members WHERE listed_as != ''"))


def keep_only(db: Database, scopes: Iterable[str]) -> None:
    unused = {scope for [scope] in db.execute("SELECT DISTINCT scope FROM members")} - set(scopes)
    with db.atomic():
        db.conn.executemany("DELETE FROM members WHERE scope = ?", [(scope,) for scope in unused])

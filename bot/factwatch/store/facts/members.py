"""Which articles belong to which project."""

from collections.abc import Iterable
from typing import NamedTuple

from ..database import Database


class Member(NamedTuple):
    """An article of a project."""

    page_id: int
    importance: str = ""
    listed_as: str = ""  # in a list of titles, the title that led to it


def replace(
    db: Database, scope: str, members: Iterable[Member], *, definition: str = "", now: int = 0
) -> None:
    """Store the members of a scope in place of its earlier ones, writing only what differs."""
    new = set(members)
    rows = db.execute("SELECT page_id, importance, listed_as FROM members WHERE scope = ?", [scope])
    old = set(map(Member._make, rows))
    gone, added = [(scope, row.page_id) for row in old - new], [(scope, *row) for row in new - old]
    with db.atomic():
        db.conn.executemany("DELETE FROM members WHERE scope = ? AND page_id = ?", gone)
        db.conn.executemany("INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?)", added)
        db.table("scopes").insert({"scope": scope, "definition": definition, "listed_at": now}, replace=True)


def importance(db: Database, scope: str | None = None) -> dict[int, str]:
    """The members of a scope, or of all, each with its importance or ""."""
    query = "SELECT page_id, max(importance) FROM members WHERE ? IN (scope, '') GROUP BY page_id"
    return dict(db.execute(query, [scope or ""]))


def listed_as(db: Database) -> dict[str, int]:
    """The page id that each title in a list of titles led to."""
    return dict(db.execute("SELECT listed_as, page_id FROM members WHERE listed_as != ''"))


def definitions(db: Database) -> dict[str, str]:
    """The definition by which each scope was last listed."""
    return {row["scope"]: row["definition"] for row in db.table("scopes").rows}


def expire(db: Database, listed_before: int, *, keep: Iterable[str]) -> None:
    """Drop the scopes that no config has listed since then."""
    old = {row["scope"] for row in db.table("scopes").rows_where("listed_at < ?", [listed_before])}
    with db.atomic():
        for scope in old.difference(keep):
            for table in "members", "scopes":
                db.table(table).delete_where("scope = ?", [scope])

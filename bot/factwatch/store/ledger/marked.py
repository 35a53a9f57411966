"""The projects whose findings are marked in articles. Several configs on one database share the marks."""

from collections.abc import Mapping

from ..database import Database


def note(db: Database, marks_page: str, scopes: Mapping[str, str], now: int) -> None:
    """Record a config's projects: the scope of each, by its list page. `marks_page` is "" without marks."""
    with db.atomic():
        db.conn.executemany(
            "INSERT OR REPLACE INTO marked (place, scope, marks_page, seen_at) VALUES (?, ?, ?, ?)",
            [(place, scope, marks_page, now) for place, scope in scopes.items()],
        )


def scopes(db: Database, marks_page: str, since: int) -> dict[str, str]:
    """The scope of each project that has used these marks since then, by its list page."""
    query = "SELECT place, scope FROM marked WHERE marks_page = ? AND seen_at >= ?"
    return dict(db.execute(query, [marks_page, since]))

"""Facts about the database as a whole."""

from urllib.parse import urlsplit

from ..errors import FactwatchError
from .database import Database


def get(db: Database, key: str, default: str = "") -> str:
    row = db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
    return str(row[0]) if row else default


def put(db: Database, key: str, value: str | int) -> None:
    with db.atomic():
        db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [key, str(value)])


def claim_wiki(db: Database, base: str, language: str) -> None:
    """Tie the database to the wiki whose main page is at `base`, or refuse if it holds another."""
    host, held = urlsplit(base).hostname, get(db, "host")
    if host and held and host != held:
        raise FactwatchError(f"the database holds {held}, not {host}; use one --db for each wiki")
    with db.atomic():
        if host and not held:
            put(db, "host", host)
            put(db, "base", base)
        # Some dumps name no language, but a Wikipedia's host does.
        if not language and host and host.endswith(".wikipedia.org"):
            language = host.partition(".")[0].replace("simple", "en")
        if language and not get(db, "language"):
            put(db, "language", language)


def end_of_data(db: Database) -> int:
    """The last sync, or else the newest revision; 0 if there is neither."""
    [newest] = db.execute("SELECT coalesce(max(timestamp), 0) FROM pages").fetchone()
    return max(int(get(db, "synced_at", "0")), int(newest))

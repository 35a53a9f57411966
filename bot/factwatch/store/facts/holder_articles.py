"""This wiki's articles of the holders whom Wikidata names. They show whether a holder fits, or has died."""

import json
from collections.abc import Collection, Mapping

from factwatch_models.records import Revision

from ..database import IN_LIST, Database
from ..history import pending

_MISSING = Revision(id=0, timestamp=0, user="", comment="", text="")


def wanted(db: Database) -> list[str]:
    """The titles that detectors asked for, but for the projects' own articles."""
    query = """SELECT DISTINCT title FROM lookups WHERE is_holder
        AND title NOT IN (SELECT title FROM pages JOIN members ON page_id = id) ORDER BY title"""
    return [title for [title] in db.execute(query)]


def newest(db: Database, title: str) -> Revision | None:
    """The stored revision, which has no text if the article is missing; None if it was never read."""
    query = "SELECT revision, timestamp, '', '', text FROM holder_articles WHERE title = ?"
    return next((Revision(*row) for row in db.execute(query, [title])), None)


def put(db: Database, found: Mapping[str, Revision | None]) -> None:
    """Store each title's newest revision, and queue the pages that looked up one which has changed."""
    with db.atomic():
        for title, revision in found.items():
            new, old = revision or _MISSING, newest(db, title)
            if not old or old.id != new.id:
                row = title, new.id, new.timestamp, new.text
                db.execute("INSERT OR REPLACE INTO holder_articles VALUES (?, ?, ?, ?)", row)
                asking = db.execute("SELECT page_id FROM lookups WHERE title = ?", [title])
                pending.queue(db, "stale", [page_id for [page_id] in asking])


def keep_only(db: Database, titles: Collection[str]) -> None:
    """Forget all other articles."""
    with db.atomic():
        db.execute(f"DELETE FROM holder_articles WHERE title NOT {IN_LIST}", [json.dumps(list(titles))])

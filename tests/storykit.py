"""One article, edited step by step, and what becomes of its findings."""

import sqlite3
from contextlib import closing

from dumpkit import dump, ingest, page, revision, rows


class Story:
    def __init__(self, db):
        self.db, self.texts = db, []

    def edit(self, text):
        """The rows, by their place, once the edit has settled."""
        self.texts.append(text)
        edits, day = (
            [revision(at + 1, text, 10 * at) for at, text in enumerate(self.texts)],
            10 * len(self.texts),
        )
        ingest(self.db, dump(page(1, "Ada", edits), page(2, "Clock", [revision(100 + day, "Now.", day - 1)])))
        return {row["place"]: row for row in rows("stale", "--db", self.db)}

    def findings(self, place):
        with closing(sqlite3.connect(self.db)) as connection:
            return connection.execute(
                "SELECT code, outcome FROM findings WHERE place = ?", [place]
            ).fetchall()

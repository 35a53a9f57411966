"""What the bot has posted. No dump can rebuild it."""

import json
import time
from collections.abc import Iterable
from typing import NamedTuple

from ..database import Database


class Notice(NamedTuple):
    page_id: int
    codes: list[str]
    revisions: list[int]
    state: str


class Ledger:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _write(self, query: str, *parameters: object) -> int:
        with self._db.atomic():
            return self._db.conn.execute(query, parameters).lastrowid or 0

    def begin(self, place: str, title: str, page_id: int, base: int, trial: str) -> int:
        query = "INSERT INTO posts VALUES (NULL, ?, ?, ?, ?, 0, ?, ?, 'sent')"
        return self._write(query, place, title, page_id, base, int(time.time()), trial)

    def finish(self, post: int, page_id: int, revision: int) -> None:
        query = "UPDATE posts SET state = 'saved', page_id = ?, revision = ?, timestamp = ? WHERE id = ?"
        self._write(query, page_id, revision, int(time.time()), post)

    def drop(self, post: int) -> None:
        self._write("DELETE FROM posts WHERE id = ?", post)

    def unsettled(self) -> dict[int, tuple[str, int, int]]:
        """Title, base revision and time of each post that was sent, with no word of the outcome."""
        rows = self._db.execute("SELECT id, title, base, timestamp FROM posts WHERE state = 'sent'")
        return {row[0]: row[1:] for row in rows}

    def knows(self, revision: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM posts WHERE revision = ?", [revision]).fetchone())

    def count(self, trial: str) -> int:
        return int(self._db.execute("SELECT count(*) FROM posts WHERE trial = ?", [trial]).fetchone()[0])

    def seconds_idle(self) -> float:
        """At least this long ago was the last edit, of this run or an earlier one."""
        last = self._db.execute("SELECT timestamp FROM posts ORDER BY id DESC").fetchone()
        return max(0.0, time.time() - (last[0] + 1 if last else 0))

    def last(self, place: str) -> tuple[int, int] | None:
        """The number of the last post to a place, and the id of the page that it went to."""
        query = "SELECT id, page_id FROM posts WHERE place = ? AND state = 'saved' ORDER BY id DESC"
        row: tuple[int, int] | None = self._db.execute(query, [place]).fetchone()
        return row

    def own_lines(self, place: str) -> set[str]:
        return {line for [line] in self._db.execute("SELECT line FROM own_lines WHERE place = ?", [place])}

    def add_own_lines(self, place: str, lines: Iterable[str]) -> None:
        with self._db.atomic():
            rows = [(place, line) for line in lines]
            self._db.conn.executemany("INSERT OR IGNORE INTO own_lines VALUES (?, ?)", rows)

    def listed(self, place: str) -> set[str]:
        return {code for [code] in self._db.execute("SELECT code FROM listed WHERE place = ?", [place])}

    def set_listed(self, place: str, codes: Iterable[str]) -> None:
        with self._db.atomic():
            self._write("DELETE FROM listed WHERE place = ?", place)
            self._db.conn.executemany("INSERT INTO listed VALUES (?, ?)", [(place, code) for code in codes])

    def notices(self) -> dict[int, Notice]:
        return {
            page_id: Notice(page_id, json.loads(codes), json.loads(revisions), state)
            for page_id, codes, revisions, state in self._db.execute("SELECT * FROM notices")
        }

    def put_notice(self, notice: Notice) -> None:
        row = notice.page_id, json.dumps(notice.codes), json.dumps(notice.revisions), notice.state
        self._write("INSERT OR REPLACE INTO notices VALUES (?, ?, ?, ?)", *row)

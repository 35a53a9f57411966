"""What the bot has posted. No dump can rebuild it."""

import json
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from ...records import Post
from ..database import Database


class NoticeState(StrEnum):
    """What has become of a notice on a talk page."""

    OPEN = "open"
    RESOLVED = "resolved"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"  # by people, for good


class Notice(NamedTuple):
    """The bot's notice on an article's talk page, and the codes of the findings in it."""

    page_id: int  # of the article
    codes: Collection[str]
    state: NoticeState
    revisions: Collection[int] = ()  # that it quotes, if it is so old that its points do not say


def notice_place(article_id: int) -> str:
    """The key under which the ledger files the posts on an article's talk page."""
    return f"notice:{article_id}"


class Ledger:
    """Reads and writes the record of the bot's edits. Each write is committed at once."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def _write(self, query: str, *parameters: object) -> int:
        with self._db.atomic():
            return self._db.execute(query, parameters).lastrowid or 0

    def _posts(self, where: str, *parameters: object) -> Iterator[Post]:
        """Newest first."""
        query = f"SELECT {', '.join(Post._fields)} FROM posts WHERE {where} ORDER BY id DESC"
        return map(Post._make, self._db.execute(query, parameters))

    def begin(self, *, place: str, title: str, page_id: int, base: int, trial: str) -> Post:
        """Record an edit before it is sent, so that a kill cannot hide it. Returns its post."""
        now = int(time.time())
        columns = "place, title, page_id, base, timestamp, trial, revision, state"
        query = f"INSERT INTO posts ({columns}) VALUES (?, ?, ?, ?, ?, ?, 0, 'sent')"
        post_id = self._write(query, place, title, page_id, base, now, trial)
        return Post(id=post_id, place=place, title=title, page_id=page_id, base=base, timestamp=now)

    def finish(self, post_id: int, *, page_id: int, revision: int, timestamp: int) -> None:
        """Record that the edit was saved, and when by the wiki's clock."""
        query = "UPDATE posts SET state = 'saved', page_id = ?, revision = ?, timestamp = ? WHERE id = ?"
        self._write(query, page_id, revision, timestamp, post_id)

    def drop(self, post_id: int) -> None:
        """Forget an edit that was not saved."""
        self._write("DELETE FROM posts WHERE id = ?", post_id)

    def unanswered(self) -> list[Post]:
        """The posts that were sent, with no word of the outcome."""
        return list(self._posts("state = 'sent'"))

    def knows(self, revision: int) -> bool:
        """Whether the revision is recorded as an edit of the bot's."""
        return any(self._posts("revision = ?", revision))

    def count(self, trial: str) -> int:
        """The number of edits that count against this trial."""
        return int(self._db.execute("SELECT count(*) FROM posts WHERE trial = ?", [trial]).fetchone()[0])

    def last_edit_time(self) -> int:
        """The timestamp of the newest post; 0 if there is none."""
        return next((post.timestamp for post in self._posts("true")), 0)

    def seconds_idle(self) -> float:
        """A lower bound of the seconds since the last edit, of this run or an earlier one."""
        return max(0.0, time.time() - self.last_edit_time() - 1)

    def last(self, place: str) -> Post | None:
        """The newest saved edit of the page, if there is one."""
        return next(self._posts("place = ? AND state = 'saved'", place), None)

    def place_of(self, page_id: int) -> str:
        """What the ledger files a page under, wherever it has moved; "" if the bot never saved it."""
        return next((post.place for post in self._posts("page_id = ?", page_id)), "")

    def bases(self, page_id: int) -> dict[int, int]:
        """The revisions that the bot made of the page, each with the one that it had read."""
        return dict(self._db.execute("SELECT revision, base FROM posts WHERE page_id = ?", [page_id]))

    def own_lines(self) -> set[str]:
        """The fingerprints of the lines that the bot has written, on any page, since people copy rows."""
        return {line for [line] in self._db.execute("SELECT line FROM own_lines")}

    def add_own_lines(self, place: str, lines: Iterable[str]) -> None:
        """Add to the fingerprints of the lines that the bot has written on the page."""
        with self._db.atomic():
            rows = [(place, line) for line in lines]
            self._db.conn.executemany("INSERT OR IGNORE INTO own_lines VALUES (?, ?)", rows)

    def listed(self, place: str) -> set[str]:
        """The codes of the findings that a list has shown and not yet reported as closed."""
        return {code for [code] in self._db.execute("SELECT code FROM listed WHERE place = ?", [place])}

    def set_listed(self, place: str, codes: Iterable[str]) -> None:
        """Replace the codes that `listed` returns for this list."""
        with self._db.atomic():
            self._write("DELETE FROM listed WHERE place = ?", place)
            self._db.conn.executemany("INSERT INTO listed VALUES (?, ?)", [(place, code) for code in codes])

    def notices(self) -> dict[int, Notice]:
        """The notices by their article's id. One whose edit never reached the wiki is left out."""
        rows = self._db.execute("SELECT page_id, codes, state, revisions FROM notices").fetchall()
        return {
            page_id: Notice(page_id, json.loads(codes), NoticeState(state), json.loads(revisions))
            for page_id, codes, state, revisions in rows
            if state != NoticeState.OPEN or self.last(notice_place(page_id))
        }

    def put_notice(self, notice: Notice) -> None:
        """Store the notice in place of its article's earlier one."""
        row = notice._replace(codes=list(notice.codes), revisions=list(notice.revisions))._asdict()
        self._db.table("notices").insert(row, replace=True)  # which stores lists as JSON

    def note_projects(self, scopes: Mapping[str, str], marks_page: str, now: int) -> None:
        """Record a config's projects: the scope of each, by its list page. Without marks, the page is ""."""
        query = "INSERT OR REPLACE INTO marked (place, scope, marks_page, seen_at) VALUES (?, ?, ?, ?)"
        with self._db.atomic():
            self._db.conn.executemany(query, [(*project, marks_page, now) for project in scopes.items()])

    def marked_projects(self, marks_page: str, since: int) -> dict[str, str]:
        """The scope of each project, of any config, that has used these marks since then, by list page."""
        query = "SELECT place, scope FROM marked WHERE marks_page = ? AND seen_at >= ?"
        return dict(self._db.execute(query, [marks_page, since]))

"""Which pages changed since a job last ran, so that a day's work follows the day's edits."""

from collections.abc import Iterable

from ..database import Database

JOBS = ("train", "stale", "mine", "check")


def add(db: Database, page_id: int) -> None:
    """Have every job do a page again."""
    db.conn.executemany("INSERT OR IGNORE INTO pending VALUES (?, ?)", [(job, page_id) for job in JOBS])


def queue(db: Database, job: str, page_ids: Iterable[int] | None = None) -> None:
    """Have one job do these pages again, or all."""
    if page_ids is None:
        db.execute("INSERT OR IGNORE INTO pending SELECT ?, id FROM pages", [job])
    else:
        db.conn.executemany("INSERT OR IGNORE INTO pending VALUES (?, ?)", ((job, id_) for id_ in page_ids))


def pages(db: Database, job: str) -> list[int]:
    """The ids of the pages that wait for a job."""
    return [page_id for [page_id] in db.execute("SELECT page_id FROM pending WHERE job = ?", [job])]


def count(db: Database, job: str) -> int:
    """How many pages wait for a job."""
    return int(db.execute("SELECT count(*) FROM pending WHERE job = ?", [job]).fetchone()[0])


def all_done(db: Database, job: str) -> None:
    """Empty a job's queue."""
    db.execute("DELETE FROM pending WHERE job = ?", [job])


def done(db: Database, job: str, page_ids: Iterable[int]) -> None:
    """Take pages off a job's queue. Call it in the transaction that stores the job's results."""
    db.conn.executemany("DELETE FROM pending WHERE job = ? AND page_id = ?", [(job, id_) for id_ in page_ids])

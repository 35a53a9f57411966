"""How each run ended."""

import time

from ..database import Database

_SHOWN = 5


def start(db: Database, command: str) -> int:
    """Record a new run, and return its id. The caller holds the lock, so any open run was killed."""
    with db.atomic():
        db.execute("UPDATE runs SET outcome = 'killed' WHERE outcome = 'running'")
        query = "INSERT INTO runs (command, started_at) VALUES (?, ?)"
        return db.execute(query, [command, int(time.time())]).lastrowid or 0


def end(db: Database, run: int, outcome: str, message: str) -> None:
    """Record how a run ended."""
    with db.atomic():
        query = "UPDATE runs SET ended_at = ?, outcome = ?, message = ? WHERE id = ?"
        db.execute(query, [int(time.time()), outcome, message, run])


def summary(db: Database) -> list[tuple[str, str]]:
    """Labelled lines for `status`: the posts, then the last runs, newest first."""
    [posts] = db.execute("SELECT count(*) FROM posts WHERE state = 'saved'").fetchone()
    notices = db.execute(
        "SELECT count(*) || ' ' || state FROM notices "
        "WHERE 'notice:' || page_id IN (SELECT place FROM posts) GROUP BY state"
    ).fetchall()
    runs = db.execute(
        "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', started_at, 'unixepoch'), command, "
        "iif(outcome = 'running', 'running, or killed', outcome), message FROM runs ORDER BY id DESC LIMIT ?",
        [_SHOWN],
    ).fetchall()
    lines = [("edits saved", f"{posts:,}")]
    if notices:
        lines.append(("talk notices", ", ".join(line for [line] in notices)))
    for index, (started, command, outcome, message) in enumerate(runs):
        line = f"{started} {command}: {outcome}" + (f" ({message})" if message else "")
        lines.append(("earlier run" if index else "last run", line))
    return lines if runs else [*lines, ("last run", "none")]

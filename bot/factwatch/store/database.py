"""Opening the database: one wiki, one writer, and the current format."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from sqlite_utils import Database

from ..errors import FactwatchError
from .migrations import is_behind, migrate

__all__ = ["IN_LIST", "Database", "connect", "file_of", "open_database"]

# Takes a JSON array as its parameter, which unlike "?, ?, ..." has no limit of length.
IN_LIST = "IN (SELECT value FROM json_each(?))"
_BUSY_SECONDS = 60
_UPGRADE_LATER = ", and it must be upgraded before it can be read; try again when that command has ended"


@contextmanager
def _writer_lock(path: Path, advice: str = "") -> Iterator[None]:
    """A POSIX lock works over NFS and ends with its process, so a killed run leaves none behind."""
    real = path.resolve()
    with real.with_name(real.name + ".lock").open("a") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise FactwatchError(f"{path}: another factwatch command is writing to it{advice}") from None
        yield


def connect(path: Path) -> Database:
    """A connection to a database as it is. It is for a worker whose parent has opened the file."""
    db = Database(sqlite3.connect(path, timeout=_BUSY_SECONDS), execute_plugins=False)
    db.execute("PRAGMA cache_size = -32000")
    db.execute("PRAGMA secure_delete = ON")  # so that hidden text leaves the file too
    return db


def file_of(db: Database) -> Path:
    """The file that a database was opened from."""
    return Path(db.execute("SELECT file FROM pragma_database_list WHERE name = 'main'").fetchone()[0])


@contextmanager
def open_database(path: Path, *, write: bool = False, create: bool = False) -> Iterator[Database]:
    """Open and migrate the database. Write inside `db.atomic()`.

    It keeps SQLite's rollback journal, since write-ahead logging is unsafe on NFS.
    """
    if not path.exists() and not create:
        raise FactwatchError(f"{path} does not exist; `factwatch ingest` or `factwatch sync` makes it")
    if not path.parent.is_dir():
        raise FactwatchError(f"{path}: the folder {path.parent} does not exist")
    try:
        with ExitStack() as stack:
            if write or create:
                stack.enter_context(_writer_lock(path))
            db = stack.enter_context(closing(connect(path)))
            if is_behind(db, path):
                # A reader must not change the tables under a writer of an older release.
                with nullcontext() if write or create else _writer_lock(path, _UPGRADE_LATER):
                    migrate(db)
            yield db
    except sqlite3.Error as error:
        hint = "; is the disk full?" if str(error) == "disk I/O error" else ""
        raise FactwatchError(f"{path}: {error}{hint}") from error

"""Opening the database: one wiki, one writer, and the current format."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.resources import files
from pathlib import Path

from ..errors import FactwatchError
from ..imports import hiding

# sqlite-utils loads both if it can, only to name their column types. That would double our start-up.
with hiding("numpy", "pandas"):
    from sqlite_utils import Database

__all__ = ["IN_LIST", "Database", "open_database"]

# Takes a JSON array as its parameter, which unlike "?, ?, ..." has no limit of length.
IN_LIST = "IN (SELECT value FROM json_each(?))"
APPLICATION_ID = 0x66637477  # "fctw"
_BUSY_SECONDS = 60

# The format's version is the number of the last migration. A released migration never changes.
MIGRATIONS = {
    int(script.name.partition("_")[0]): script
    for script in files(__package__).joinpath("migrations").iterdir()
    if script.name.endswith(".sql")
}


@contextmanager
def _writer_lock(path: Path) -> Iterator[None]:
    """A POSIX lock works over NFS and ends with its process, so a killed run leaves none behind."""
    real = path.resolve()
    with real.with_name(real.name + ".lock").open("a") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise FactwatchError(f"{path}: another factwatch command is writing to it") from None
        yield


def _migrate(db: Database, path: Path) -> None:
    [version] = db.execute("PRAGMA user_version").fetchone()
    [application] = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID and db.table_names():
        raise FactwatchError(f"{path} is not a factwatch database")
    if version > max(MIGRATIONS):
        raise FactwatchError(
            f"{path} has format {version}, from a newer factwatch; this one reads up to "
            f"{max(MIGRATIONS)}. Upgrade factwatch"
        )
    if scripts := [
        MIGRATIONS[number].read_text("utf-8") for number in sorted(MIGRATIONS) if number > version
    ]:
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {max(MIGRATIONS)};"
        db.conn.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts, marks, "COMMIT;"]))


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
            connection = stack.enter_context(closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)))
            db = Database(connection, execute_plugins=False)
            _migrate(db, path)
            db.execute("PRAGMA cache_size = -32000")
            db.execute("PRAGMA secure_delete = ON")  # so that hidden text leaves the file too
            yield db
    except sqlite3.Error as error:
        hint = "; is the disk full?" if str(error) == "disk I/O error" else ""
        raise FactwatchError(f"{path}: {error}{hint}") from error

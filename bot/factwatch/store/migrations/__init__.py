"""Brings a database to the current format. Each file here is one step, and a released one never changes.

A step is SQL, or a module with a function `migrate(db)`. The format is the number of the last.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from sqlite_utils import Database, Migrations
from xxhash import xxh3_64_hexdigest

from ...errors import FactwatchError

APPLICATION_ID = 0x66637477  # "fctw"
_UNRECORDED = 4  # up to this format, only `user_version` told which steps a database had

STEPS = {
    int(step.name.partition("_")[0]): step for step in files(__package__).iterdir() if step.name[0].isdigit()
}


def _finding_code(page_id: int, field: str, value: str) -> str:
    """As format 4 named a finding."""
    return f"fw{page_id}-{xxh3_64_hexdigest(f'{field}|{value}'.encode())[:8]}"


def _step(number: int) -> Callable[[Database], None]:
    def apply(db: Database) -> None:
        stem, _, suffix = STEPS[number].name.rpartition(".")
        if suffix == "sql":
            db.executescript(STEPS[number].read_text("utf-8"))
        else:
            import_module(f"{__package__}.{stem}").migrate(db)

    return apply


def is_behind(db: Database, path: Path) -> bool:
    """Whether it lacks a step, by reading alone. Raises FactwatchError for a foreign or newer file."""
    [version] = db.execute("PRAGMA user_version").fetchone()
    [application] = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID and db.table_names():
        raise FactwatchError(f"{path} is not a factwatch database")
    if version > max(STEPS):
        raise FactwatchError(
            f"{path} has format {version}, from a newer factwatch; this one reads up to {max(STEPS)}. "
            "Upgrade factwatch"
        )
    return bool(version < max(STEPS))


def migrate(db: Database) -> None:
    """Apply all missing steps, or none. The caller holds the writer's lock."""
    [version] = db.execute("PRAGMA user_version").fetchone()
    migrations = Migrations("factwatch")
    for number in sorted(STEPS):
        if number > min(version, _UNRECORDED):
            migrations(name=STEPS[number].name)(_step(number))
    db.conn.create_function("finding_code", 3, _finding_code, deterministic=True)
    with db.atomic():
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        migrations.apply(db)
        db.execute(f"PRAGMA user_version = {max(STEPS)}")

"""Which shard of which job a database holds."""

from typing import NamedTuple

from ...errors import FactwatchError
from .. import meta
from ..database import Database


class ShardMark(NamedTuple):
    """A shard, the fingerprint of its job, and whether its `ingest` has ended."""

    shard: str  # such as "2/8"; "" if the database is no shard
    job: str
    finished: bool


def read(db: Database) -> ShardMark:
    """The database's mark, which is blank if it is no shard."""
    return ShardMark(meta.get(db, "shard"), meta.get(db, "shard_job"), bool(meta.get(db, "shard_finished")))


def write(db: Database, mark: ShardMark) -> None:
    """Mark the database. Raises FactwatchError if it holds another shard."""
    if (held := read(db).shard) not in ("", mark.shard):
        raise FactwatchError(f"the database holds shard {held}; give each shard a --db of its own")
    with db.atomic():
        meta.put(db, "shard", mark.shard)
        meta.put(db, "shard_job", mark.job)
        meta.put(db, "shard_finished", "1" if mark.finished else "")

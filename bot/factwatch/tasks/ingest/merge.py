"""Joins shards. Only histories are copied, so findings, feedback and the ledger stay as they are."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ... import faults
from ...batching import batches
from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database, open_database
from ...store.history import history, shards, syncing, timelines, visibility
from .. import pages

_COMMIT_PAGES = 1000


def check_shards(paths: Sequence[Path], target: Path) -> None:
    """Raises FactwatchError unless the files are all the shards of one job, and are finished."""
    marks = []
    for path in paths:
        if path.resolve() == target.resolve():
            raise FactwatchError(f"{path} is both a shard and the --db to merge into")
        with open_database(path) as db:
            marks.append(mark := shards.read(db))
        if not mark.shard:
            raise FactwatchError(f"{path} is not a shard; `factwatch ingest --shard` makes those")
        if not mark.finished:
            raise FactwatchError(f"{path}: shard {mark.shard} is unfinished; run its `ingest` again")
        if (mark.job, mark.shard.split("/")[1]) != (marks[0].job, marks[0].shard.split("/")[1]):
            raise FactwatchError(f"{path} and {paths[0]} are shards of different jobs")
    total, given = int(marks[0].shard.split("/")[1]), {mark.shard for mark in marks}
    if missing := [shard for number in range(1, total + 1) if (shard := f"{number}/{total}") not in given]:
        raise FactwatchError(f"missing shards: {', '.join(missing)}")


def _copy(db: Database, shard: Database, page_id: int) -> None:
    page, cursor = history.load(shard, page_id), syncing.cursor(shard, page_id)
    if page and cursor:
        is_new = not syncing.cursor(db, page_id)
        pages.add_built(db, page)
        if is_new:
            syncing.set_depth(db, page_id, cursor.depth)


def merge(db: Database, paths: Sequence[Path]) -> int:
    """Add the shards' pages, and count them. It is safe to stop it and run it again."""
    count = 0
    for path in dict.fromkeys(paths):
        with open_database(path) as shard:
            base, language, dbname = (meta.get(shard, key) for key in ("base", "language", "dbname"))
            meta.claim_wiki(db, base, language, dbname=dbname, rule=meta.title_rule(shard))
            visibility.forget_check(db)
            ids = timelines.page_ids(shard)
            for batch in batches(ids, _COMMIT_PAGES):
                with db.atomic():
                    for page_id in batch:
                        with faults.of_page(partial(timelines.title, shard, page_id)):
                            _copy(db, shard, page_id)
            count += len(ids)
    return count

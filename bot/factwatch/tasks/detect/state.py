"""Whether the rules and the findings are up to date. Asking loads no detector."""

from functools import cache
from pathlib import Path

from xxhash import xxh3_64

import factwatch_models
from factwatch_models.records import DAY, Rule

from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.findings import rules
from ...store.history import pending, timelines

RETRAIN_AFTER = 7 * DAY
RETRAIN_SHARE = 0.2  # of the pages: so many that are new or changed make it due earlier


@cache
def release() -> str:
    """A checksum of all that judges pages: the models with their data, and the shipped profiles."""
    models, digest = Path(factwatch_models.__file__).parent, xxh3_64()
    files = [
        *models.rglob("*.py"),
        *models.rglob("*.toml"),
        *Path(__file__).parents[2].glob("profiles/*.yaml"),
    ]
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def is_same_release(db: Database) -> bool:
    """Whether this release made what the database has learned and found."""
    return meta.get(db, "release") == release()


def start_over(db: Database) -> None:
    """Have the rules learned again, and every page judged by them."""
    with db.atomic():
        meta.put(db, "rules_outdated", 1)
        meta.put(db, "rules_applied", "")


def adopt_release(db: Database) -> None:
    """If another release judged the pages and mined their corrections, queue all of that again."""
    if not is_same_release(db):
        with db.atomic():
            start_over(db)
            pending.queue(db, "mine")
            pending.queue(db, "check")
            db.table("meta").delete_where("key = 'trained_as_of'")
            meta.put(db, "release", release())


def data_end(db: Database, as_of: int | None = None) -> int:
    """How far the data reaches, as seen at `as_of`. Raises FactwatchError if there is none."""
    if not (end := meta.end_of_data(db)):
        raise FactwatchError("the database holds no articles yet; run `factwatch ingest` or `factwatch sync`")
    return end if as_of is None else min(end, as_of)


def trained_as_of(db: Database) -> int | None:
    """The moment as of which this release learned the stored rules; None if it has not."""
    return int(moment) if is_same_release(db) and (moment := meta.get(db, "trained_as_of")) else None


def usable_rules(db: Database) -> list[Rule]:
    """The stored rules. There are none if another release learned them, since their terms may differ."""
    return [] if trained_as_of(db) is None else rules.all_rules(db)


def is_due(db: Database) -> bool:
    """Whether the stored rules are not fit to judge today's pages."""
    trained = trained_as_of(db)
    if trained is None or meta.get(db, "rules_outdated") or meta.end_of_data(db) - trained >= RETRAIN_AFTER:
        return True
    return pending.count(db, "train") > RETRAIN_SHARE * timelines.page_count(db)


def is_outdated(db: Database) -> bool:
    """Whether there are pages to judge, which is a write, before the findings can be read."""
    end = meta.end_of_data(db)
    is_current = meta.get(db, "rules_applied") == str(end) and not pending.count(db, "stale")
    return bool(end) and not (is_current and is_same_release(db))

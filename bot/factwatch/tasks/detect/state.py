"""Whether the rules and the findings are up to date. Asking loads no detector."""

from factwatch_models.records import DAY

from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.history import pending, timelines

RETRAIN_AFTER = 7 * DAY
RETRAIN_SHARE = 0.2  # of the pages: so many that are new or changed make it due earlier


def data_end(db: Database, as_of: int | None = None) -> int:
    """How far the data reaches, as seen at `as_of`. Raises FactwatchError if there is none."""
    if not (end := meta.end_of_data(db)):
        raise FactwatchError("the database holds no articles yet; run `factwatch ingest` or `factwatch sync`")
    return end if as_of is None else min(end, as_of)


def trained_as_of(db: Database) -> int | None:
    return int(moment) if (moment := meta.get(db, "trained_as_of")) else None


def is_due(db: Database) -> bool:
    """Whether the stored rules are not fit to judge today's pages."""
    trained = trained_as_of(db)
    if trained is None or meta.get(db, "rules_outdated") or meta.end_of_data(db) - trained >= RETRAIN_AFTER:
        return True
    return pending.count(db, "train") > RETRAIN_SHARE * timelines.page_count(db)


def is_current(db: Database) -> bool:
    """Whether every page has been judged as it is now."""
    return meta.get(db, "rules_applied") == str(meta.end_of_data(db)) and not pending.count(db, "stale")


def is_outdated(db: Database) -> bool:
    """Whether there are pages to judge, which is a write, before the findings can be read."""
    return bool(meta.end_of_data(db)) and not is_current(db)

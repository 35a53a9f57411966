"""Learns the rules from the stored histories."""

from functools import partial

from factwatch_models.records import DAY, Rule

from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.findings import rules
from ...store.history import pending, timelines

RETRAIN_AFTER = 7 * DAY
RETRAIN_SHARE = 0.2  # of the pages: so many that are new or changed make it due earlier


def data_end(db: Database, as_of: int | None) -> int:
    """How far the data reaches, as seen at `as_of`."""
    if not (end := meta.end_of_data(db)):
        raise FactwatchError("the database holds no articles yet; run `factwatch ingest` or `factwatch sync`")
    return end if as_of is None else min(end, as_of)


def trained_as_of(db: Database) -> int | None:
    return int(moment) if (moment := meta.get(db, "trained_as_of")) else None


def is_due(db: Database) -> bool:
    trained = trained_as_of(db)
    if trained is None or meta.end_of_data(db) - trained >= RETRAIN_AFTER:
        return True
    return pending.count(db, "train") > RETRAIN_SHARE * timelines.page_count(db)


def learn(db: Database, end: int, min_changes: int = 1) -> list[Rule]:
    from factwatch_models.stale import training

    return list(
        training.learn(partial(timelines.histories, db, as_of=end), timelines.page_ids(db), end, min_changes)
    )


def train(db: Database, as_of: int | None = None, min_changes: int = 1) -> list[Rule]:
    """Replace the stored rules. Findings, feedback and the ledger stay."""
    end = data_end(db, as_of)
    learned = learn(db, end, min_changes)
    with db.atomic():
        rules.replace_rules(db, learned)
        meta.put(db, "trained_as_of", end)
        meta.put(db, "rules_applied", "")
        pending.all_done(db, "train")
    return learned

"""Learns the rules from the stored pages."""

from factwatch_models.records import DAY, Rule
from factwatch_models.stale import training
from factwatch_models.stale.detectors.base import Clock, Context, Rulebook

from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.findings import rules
from ...store.history import pending, timelines
from .library import StoredLibrary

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


def learn(library: StoredLibrary, min_changes: int = 1) -> list[Rule]:
    """The rules that the pages prove as of the library's moment. Nothing is stored."""
    context = Context(clock=Clock(now=library.as_of, end=library.as_of), rules=Rulebook(), library=library)
    return training.learn(library.pages, library.template_sizes(), context, min_changes)


def replace_rules(library: StoredLibrary, min_changes: int = 1) -> list[Rule]:
    """Rules of the past are kept to be looked at. No stored finding will rest on them."""
    db, learned = library.db, learn(library, min_changes)
    is_past = library.as_of < data_end(db)
    with db.atomic():
        rules.replace_rules(db, learned)
        meta.put(db, "trained_as_of", library.as_of)
        meta.put(db, "rules_outdated", "1" if is_past else "")
        if not is_past:
            meta.put(db, "rules_applied", "")
            pending.all_done(db, "train")
    return learned

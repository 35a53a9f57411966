"""Applies the rules to the pages, and keeps the stored findings up to date."""

from collections.abc import Iterable

from factwatch_models.records import Finding, Rule
from factwatch_models.stale import findings as evidence
from factwatch_models.stale.detectors.base import UNSETTLED, Clock, page_form

from ...store import meta
from ...store.database import Database
from ...store.findings import findings, rules
from ...store.history import pending, timelines
from .train import data_end, learn, train, trained_as_of

_CHUNK = 5000  # pages whose findings are in memory at once


def _find(db: Database, page_ids: list[int], learned: Iterable[Rule], clock: Clock) -> list[Finding]:
    book = evidence.rulebook(learned)
    # Of a page outside the projects, the data ends with the dump.
    unwatched, dump_end = timelines.unwatched(db, page_ids)
    in_dump = clock._replace(end=min(clock.end, dump_end))
    pages = (
        timelines.with_text(db, page, clock.end) for page in timelines.histories(db, page_ids, clock.end)
    )
    return [
        one for page in pages for one in evidence.find(page, book, in_dump if page.id in unwatched else clock)
    ]


def is_current(db: Database) -> bool:
    return meta.get(db, "rules_applied") == str(meta.end_of_data(db)) and not pending.count(db, "stale")


def refresh(db: Database) -> None:
    """Look at the pages that changed or have settled since last time; after a training, at all."""
    if is_current(db):
        return
    if trained_as_of(db) is None:
        train(db)
    end = data_end(db, None)
    if meta.get(db, "rules_applied"):
        due = sorted({*pending.pages(db, "stale"), *findings.pages_held_for(db, UNSETTLED)})
    else:
        due = timelines.page_ids(db)

    def is_fixed(finding: Finding) -> bool:
        return any(
            evidence.is_fixed(finding, page) for page in timelines.histories(db, [finding.page_id], end)
        )

    with db.atomic():
        for start in range(0, len(due), _CHUNK):
            ids = due[start : start + _CHUNK]
            found = _find(db, ids, rules.rules_of_pages(db, map(page_form, ids)), Clock(end, end))
            findings.record(db, "stale", found, page_ids=ids, now=end, is_fixed=is_fixed)
        pending.all_done(db, "stale")
        meta.put(db, "rules_applied", end)


def findings_as_of(db: Database, as_of: int) -> list[Finding]:
    """What would have been found then; nothing is stored. Rules that saw later edits are learned anew."""
    end, trained = data_end(db, as_of), trained_as_of(db)
    learned = rules.all_rules(db) if trained is not None and trained <= as_of else learn(db, end)
    return findings.with_feedback(db, _find(db, timelines.page_ids(db), learned, Clock(as_of, end)))

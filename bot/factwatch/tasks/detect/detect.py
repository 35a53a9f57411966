"""Keeps the rules and the stored findings up to date."""

import re

from factwatch_models.detectors.dating import varies
from factwatch_models.document.document import PageFacts
from factwatch_models.findings import life
from factwatch_models.findings.evidence import Context
from factwatch_models.records import Finding, Rule
from factwatch_models.wikitext.values import Kind

from ...batching import batches
from ...store import meta
from ...store.database import Database
from ...store.findings import coverage, findings, rules
from ...store.findings.coverage import Coverage
from ...store.history import pending, timelines
from .judge import Judge
from .library import StoredLibrary
from .state import data_end, is_current, is_due, trained_as_of
from .train import learn, replace_rules

_CHUNK = 5000  # pages whose findings are in memory at once
_MAY_BE_UNREAD = re.compile(r"^<|\{\{|//|\.[A-Za-z]{3}")  # a reference, a template, an address or a file


def _coverage(page: PageFacts, context: Context) -> Coverage:
    fields = [field for box in page.boxes for name, field in box.filled.items() if varies(box, name, context)]
    unread = sum(field.value.kind is Kind.UNREAD for field in fields if _MAY_BE_UNREAD.search(field.raw))
    return Coverage(judged=len(fields) - unread, unread=unread)


def _judge_again(judge: Judge, page_ids: list[int]) -> None:
    library, db = judge.library, judge.library.db
    stored = findings.cases(db, page_ids)
    for page_id in page_ids:
        page, cases = library.take(page_id), stored.get(page_id, [])
        found = judge.findings(page) if page else []
        edited_at = max([page.newest.timestamp, *library.looked_up.values()]) if page else 0
        for case in life.advance(cases, found, page, edited_at, judge.settling):
            if case not in cases:
                findings.save(db, case, judge.settling.now)
        counts = _coverage(page, judge.context(page)) if page else Coverage(judged=0, unread=0)
        coverage.record(db, page_id, counts, library.looked_up if page else ())


def _apply(library: StoredLibrary, learned: list[Rule]) -> None:
    db, end = library.db, library.as_of
    if meta.get(db, "rules_applied"):
        changed = pending.pages(db, "stale")
        due = sorted({*changed, *coverage.dependants(db, changed), *findings.pages_to_review(db, end)})
    else:
        due = timelines.page_ids(db)
    judge = Judge(library, learned, now=end)
    with db.atomic():
        for batch in batches(due, _CHUNK):
            _judge_again(judge, batch)
        pending.all_done(db, "stale")
        meta.put(db, "rules_applied", end)


def train(db: Database, as_of: int | None = None, min_changes: int = 1) -> list[Rule]:
    """Replace the stored rules, and judge every page by them while it is at hand.

    With an `as_of` before the end of the data, the findings stay as they are.
    """
    library = StoredLibrary(db, data_end(db, as_of))
    learned = replace_rules(library, min_changes)
    if not is_due(db):
        _apply(library, learned)
    return learned


def refresh(db: Database) -> None:
    """Judge the pages that changed or have settled, or whose sources did. Train first if that is due."""
    if is_current(db):
        return
    if is_due(db):
        train(db)
    else:
        _apply(StoredLibrary(db, data_end(db)), rules.all_rules(db))


def judge_as_of(db: Database, as_of: int) -> Judge:
    """With the stored rules, unless they have seen later edits. Nothing is stored."""
    library, trained = StoredLibrary(db, data_end(db, as_of)), trained_as_of(db)
    learned = rules.all_rules(db) if trained is not None and trained <= as_of else learn(library)
    return Judge(library, learned, now=as_of)


def findings_as_of(db: Database, as_of: int) -> list[Finding]:
    """What would have been found then, in order."""
    judge = judge_as_of(db, as_of)
    pages = filter(None, map(judge.library.take, timelines.page_ids(db)))
    return findings.with_feedback(db, (one for page in pages for one in judge.findings(page)))

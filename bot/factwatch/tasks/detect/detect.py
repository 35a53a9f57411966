"""Keeps the rules and the stored findings up to date."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from factwatch_models.detectors.dating import known_fields
from factwatch_models.findings import life
from factwatch_models.findings.evidence import Rulebook
from factwatch_models.languages import Language, on_every_wiki
from factwatch_models.records import Case, Finding, Outcome

from ... import faults
from ...batching import batches
from ...store import meta
from ...store.database import Database
from ...store.findings import coverage, findings, rules
from ...store.findings.coverage import Coverage
from ...store.history import pending, timelines
from .. import pages
from . import state
from .judge import Judge, Spread
from .train import learn

_COMMIT_PAGES = 5000


class _Judged(NamedTuple):
    page_id: int
    changed: Sequence[Case]
    coverage: Coverage
    looked_up: Mapping[str, bool]  # whether as a holder's


def _judge_page(judge: Judge, page_id: int, cases: Sequence[Case]) -> _Judged:
    if not (article := judge.library.take(page_id)):
        opened = (case for case in cases if case.outcome is Outcome.OPEN)
        withdrawn = [Case(case.finding, Outcome.WITHDRAWN, id=case.id) for case in opened]
        return _Judged(page_id, withdrawn, Coverage(judged=0, unread=0), looked_up={})
    found, context, looked_up = judge.findings(article), judge.context(article), judge.library.looked_up
    edited_at = max([article.newest.timestamp, *(lookup.edited_at for lookup in looked_up.values())])
    advanced = life.advance(cases, found, article, edited_at, judge.settling)
    known = (pair for box in article.boxes for pair in known_fields(box, context).items())
    unread = [field.is_unread for field, profile in known if profile.varies]
    counts = Coverage(judged=unread.count(False), unread=unread.count(True))
    stored = {case.id: case for case in cases}
    titles = {title: lookup.is_holder for title, lookup in looked_up.items()}
    return _Judged(page_id, [case for case in advanced if case != stored.get(case.id)], counts, titles)


def _judge_pages(judge: Judge, page_ids: list[int]) -> list[_Judged]:
    judged = []
    for page_id in page_ids:
        with judge.library.faults_of(page_id):
            judged.append(_judge_page(judge, page_id, findings.cases(judge.db, page_id)))
    return judged


def _queue(judge: Judge) -> list[int]:
    """The pages to judge. Each leaves the queue with its findings, so one that fails is tried again."""
    db, end = judge.db, judge.library.as_of
    with db.atomic():
        if meta.get(db, "rules_applied"):
            pending.queue(db, "stale", coverage.dependants(db, pending.pages(db, "stale")))
            pending.queue(db, "stale", findings.pages_to_review(db, end))
        else:
            pending.queue(db, "stale")
        meta.put(db, "rules_applied", end)
    return sorted(pending.pages(db, "stale"))


def _apply(judge: Judge, spread: Spread, due: Sequence[int]) -> None:
    db = judge.db
    for page_ids in batches(due, _COMMIT_PAGES):
        chunk = sorted(spread.over_pages(_judge_pages, page_ids), key=lambda judged: judged.page_id)
        with db.atomic():
            for judged in chunk:
                for case in judged.changed:
                    findings.save(db, case, judge.settling.now)
                coverage.record(db, judged.page_id, judged.coverage, judged.looked_up)
            pending.done(db, "stale", (judged.page_id for judged in chunk))


def _adopt_infobox_names(db: Database) -> None:
    """If a release or a profile has changed what is called an infobox, read each current text again."""

    def names(language: Language) -> str:
        return repr([on_every_wiki(key, language) for key in ("infoboxes", "not_infoboxes")])

    language = meta.language(db)
    with db.atomic():
        if names(language) != meta.get(db, "infobox_names", names(Language())):
            for page_id in timelines.page_ids(db):
                with faults.of_page(partial(timelines.title, db, page_id)):
                    pages.find_infoboxes_again(db, page_id, language)
        meta.put(db, "infobox_names", names(language))


def train(db: Database, as_of: int | None = None, min_changes: int = 1, workers: int | None = None) -> None:
    """Replace the stored rules, and judge every page by them.

    Rules of an `as_of` before the end of the data are kept to be looked at. No finding will rest on them.
    """
    state.adopt_release(db)
    _adopt_infobox_names(db)
    judge = Judge(db, state.data_end(db, as_of))
    is_past = judge.library.as_of < state.data_end(db)
    with judge.workers(workers, timelines.page_count(db)) as spread:
        learned = learn(judge, spread, min_changes)
        with db.atomic():
            rules.replace_rules(db, learned)
            meta.put(db, "trained_as_of", judge.library.as_of)
            meta.put(db, "rules_outdated", "1" if is_past else "")
            if is_past:
                return
            meta.put(db, "rules_applied", "")
            pending.all_done(db, "train")
        _apply(judge, spread, _queue(judge))


def refresh(db: Database, workers: int | None = None) -> None:
    """Judge the pages that changed or have settled, or whose sources did. Train first if that is due."""
    if state.data_end(db) and not state.is_outdated(db):
        return
    if state.is_due(db):
        train(db, workers=workers)
    else:
        due = _queue(judge := Judge(db))
        with judge.workers(workers, len(due)) as spread:
            _apply(judge, spread, due)


def judge_as_of(db: Database, as_of: int) -> Judge:
    """A judge with the stored rules, unless they have seen later edits. Nothing is stored."""
    judge, trained = Judge(db, as_of), state.trained_as_of(db)
    if trained is None or trained > as_of:
        with judge.workers(1, pages=0) as spread:
            judge.rules = Rulebook(learn(judge, spread))
    return judge


def findings_as_of(db: Database, as_of: int) -> list[Finding]:
    """What would have been found then, in order."""
    judge, found = judge_as_of(db, as_of), []
    for page_id in timelines.page_ids(db):
        with judge.library.faults_of(page_id):
            found += judge.findings(article) if (article := judge.library.take(page_id)) else []
    return findings.with_feedback(db, found)

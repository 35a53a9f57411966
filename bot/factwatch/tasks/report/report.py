"""Writes the static HTML report."""

import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from factwatch_models.corrections.insights import insights
from factwatch_models.records import DAY, YEAR
from factwatch_models.research.backtest.evaluation import Score, backtest, windows_of_years

from ...render.report import pages
from ...render.report.content import Content
from ...store import meta, report
from ...store.corrections import akb
from ...store.database import Database
from ...store.findings import findings, rules
from ...store.history import timelines
from ..corrections import mine
from ..detect import detect
from ..detect.library import StoredLibrary
from ..detect.state import is_outdated
from . import selection
from .folder import replace_report

if TYPE_CHECKING:
    from ..session import Session

log = logging.getLogger(__name__)

QUICK_BACKTEST_CHANGES = 100_000  # up to which the paper's predictors take a few seconds


def _stored_backtest(db: Database, end: int) -> list[Score]:
    """Without windows that had not finished, which format 4 databases can hold."""
    scores: dict[tuple[str, int], Score] = {}
    for name, size, day, predictions, right, changes in rules.last_backtest(db):
        if day + size - 1 <= end // DAY:
            score = scores.setdefault((name, size), Score(name, size))
            score.windows.append((day, predictions, right, changes))
    return list(scores.values())


def _quick_backtest(db: Database, end: int) -> list[Score]:
    """Of the last year. It is not stored, so that it never passes for one that the operator ran."""
    if not timelines.has_more_changes(db, 0) or timelines.has_more_changes(db, QUICK_BACKTEST_CHANGES):
        return []
    years = windows_of_years((end - YEAR) // DAY, 1, end // DAY)
    load = partial(timelines.histories, db, as_of=end)
    scores = backtest(load, timelines.page_ids(db), years, min_changes=1, reader=None)
    return [score for score in scores if score.totals[2]]  # without changes there is nothing to predict


def write_report(
    db: Database, folder: Path, *, private: bool = False, session: "Session | None" = None
) -> Path:
    """Write the report, and return its index page. With a `session`, a public one is rechecked first."""
    if session and not private:
        from ..compare.live import recheck_cited  # which loads pywikibot

        recheck_cited(session)
    if is_outdated(db):
        detect.refresh(db)
    library = StoredLibrary(db, end := meta.end_of_data(db))
    if private:
        shown = selection.everything(library)
    else:
        shown = selection.rechecked(library, session) if session else selection.offline(library)
    listed, stored = akb.entries(db), _stored_backtest(db, end)
    content = Content(
        **vars(shown),
        host=meta.get(db, "host"),
        base=meta.get(db, "base"),
        as_of=end,
        private=private,
        rechecked_at=session.wiki.now if session and not private else 0,
        projects=report.projects(db),
        held_findings=0 if private else report.held_findings(db),
        withheld_entries=max(len(listed) - len(shown.entries) - shown.unchecked_entries, 0),
        foreign=mine.other_language(db),
        unmined=akb.is_unmined(db),
        insights=insights(listed, shown.entries, report.judged_swaps(db)),
        fates=findings.outcomes(db),
        called_wrong=report.called_wrong(db),
        backtest=stored or _quick_backtest(db, end),
        quick_backtest=not stored,
    )
    replace_report(folder, pages.render(content), private=private)
    log.info("Findings: %s. Corrections: %s.", f"{len(shown.findings):,}", f"{len(shown.entries):,}")
    if private:
        log.info("The report is private: do not publish it.")
    elif left_out := content.unchecked_entries + content.withheld_entries:
        advice = "; --recheck asks the wiki which are safe to publish" if content.unchecked_entries else ""
        log.info("Corrections left out: %s. --private shows them all%s.", f"{left_out:,}", advice)
    return folder / pages.INDEX

"""Backtests the predictors on the stored histories."""

from functools import partial

from factwatch_models.records import DAY
from factwatch_models.research.backtest.evaluation import backtest, windows_of_years

from ...errors import FactwatchError
from ...render.cells import iso
from ...rows import ScoreRow
from ...store.database import Database
from ...store.findings import rules
from ...store.history import timelines
from .library import StoredLibrary
from .state import data_end


def evaluate(
    db: Database, start: int, years: int = 1, min_changes: int = 1, paper_only: bool = False
) -> list[ScoreRow]:
    """The scores from the day of `start` on, also kept for the report. Raises if the data ends before it."""
    end = data_end(db)
    if start > end:
        raise FactwatchError(f"the test starts after the data ends, on {iso(end)[:10]}")
    load = partial(timelines.histories, db, as_of=end)
    tests = windows_of_years(start // DAY, years, end // DAY)
    reader = None if paper_only else StoredLibrary(db, end).profile().reader
    scores = backtest(load, timelines.page_ids(db), tests, min_changes, reader)
    rules.save_backtest(db, ((score.predictor, score.window_days, score.windows) for score in scores))
    return [
        ScoreRow(
            predictor=score.predictor,
            window_days=score.window_days,
            precision=score.precision,
            recall=score.recall,
            predictions=predictions,
            true_positives=true_positives,
            changes=changes,
        )
        for score in scores
        for predictions, true_positives, changes in [score.totals]
    ]

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plain_paper
from dumpkit import SHARED, factwatch, needs_shared, rows
from factwatch_models.research.backtest.daily import ADDED, REMOVED, UPDATED, daily_changes
from factwatch_models.research.backtest.evaluation import backtest, score_cube, windows_of_years
from factwatch_models.research.backtest.learned import model
from factwatch_models.research.backtest.learned.events import collect
from factwatch_models.research.backtest.paper import rules
from factwatch_models.research.backtest.paper.cube import build_cube
from factwatch_models.research.backtest.windows import Windows
from factwatch_models.wikitext.values import reader
from made_up import ORIGIN, at, athlete, history

pytestmark = pytest.mark.slow

START = ORIGIN + 4 * 365


@settings(derandomize=True, max_examples=8, deadline=None)
@given(st.integers(0, 1000), st.sampled_from([1, 5, 12]), st.integers(0, 6))
def test_the_fast_predictors_agree_with_the_plain_ones(seed, min_changes, shift):
    pages = [athlete(number, seed) for number in range(12)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "_CHUNK", 200)
        scores = score_cube(build_cube(pages), windows_of_years(START + shift, 2, START + 800), min_changes)
    expected = plain_paper.evaluate(plain_paper.events_of(pages), START + shift, 2, min_changes)
    assert {(score.predictor, score.window_days): score.totals for score in scores} == expected
    assert expected["or", 7][1]


def test_a_day_has_one_value_the_most_frequent_and_then_the_latest():
    values = {0: "a", 0.5: "b", 1: "x", 1.1: "y", 1.2: "x", 1.3: "z", 2: "q", 2.5: "x", 3: " x ", 4: ""}
    page = history(1, {day: {"f": value} for day, value in values.items()})
    found = [(change.day - ORIGIN, change.kind, change.value) for change in daily_changes(page.changes)]
    assert found == [(0, ADDED, "b"), (1, UPDATED, "x"), (4, REMOVED, "")]


def test_rare_fields_do_not_correlate_just_for_being_rare():
    page = history(1, {day: {"ab"[day // 100 % 2]: day} for day in range(0, 2000, 100)})
    cube = build_cube([page])
    assert len(rules.correlations(cube, cube.updates(ORIGIN + 3000)).hits) == 0


def learned(pages):
    def load(ids):
        return (pages[number] for number in ids)

    years = [[Windows(START, 7, 52)]]
    scores = backtest(load, range(len(pages)), years, 1, reader("en"))
    return next(score for score in scores if (score.predictor, score.window_days) == ("learned", 7))


def test_the_learned_predictor_finds_a_pattern_and_abstains_on_little_data():
    score = learned([athlete(number) for number in range(60)])
    assert score.precision >= 0.85
    assert score.recall > 0.3
    assert learned([athlete(0)]).precision is None


def test_the_learned_predictor_sees_neither_the_future_nor_the_field_itself():
    def expected(keep):
        pages = (athlete(number) for number in range(60))
        pages = [page._replace(changes=[c for c in page.changes if keep(page, c)]) for page in pages]
        events, windows = collect(pages, reader("en")), Windows(START, 30, 1)
        fields, _ = model.fit([events], windows).predict(events, windows)
        names = [
            (page.id, *name)
            for page in pages
            for name in dict.fromkeys((change.box, change.field) for change in daily_changes(page.changes))
        ]
        return {names[field] for field in fields}

    whole = expected(lambda page, change: True)
    assert whole == expected(lambda page, change: change.timestamp < at(4 * 365 + 30))
    page_id, _, field = one = min(whole)
    assert one in expected(
        lambda page, c: (page.id, c.field) != (page_id, field) or c.timestamp < at(4 * 365)
    )


@needs_shared
def test_on_a_real_history_the_figures_are_near_those_of_the_papers_code(tmp_path):
    factwatch("ingest", SHARED / "data/histories/en-sport.xml.7z", "--db", db := tmp_path / "w.db")
    scores = rows("evaluate", "--db", db, "--test-start", "2017-01-01", "--years", 3, "--paper-only")
    [score] = (one for one in scores if (one["predictor"], one["window_days"]) == ("or", 7))
    assert score["changes"] == pytest.approx(956, rel=0.03)
    assert score["precision"] == pytest.approx(0.866, abs=0.03)
    assert score["recall"] == pytest.approx(0.074, abs=0.02)

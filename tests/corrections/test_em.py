import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch_models.research import em

simulate = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "akb_em.py"))["simulate"]


@pytest.mark.parametrize(("u", "w"), [(0.5, 0.9), (0.7, 0.8), (0.35, 0.7), (0.85, 0.95)])
def test_recovers_known_parameters_and_beats_em0(u, w):
    hits, keywords, truth, rates = simulate(4000, u, w, seed=1)
    fit = em.fit(hits, keywords)
    assert (fit.u, fit.w) == pytest.approx((u, w), abs=0.02)
    assert (fit.rates == rates).mean() > 0.9
    assert (fit.truths.argmax(axis=1) == truth).mean() > (em.em0(hits).argmax(axis=1) == truth).mean() + 0.2


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(*[st.sampled_from([0, 0, 1, 2, 9, 300, 4000])] * 2), min_size=1, max_size=12))
def test_hits_never_speak_for_the_side_with_fewer_and_none_are_no_evidence(counts):
    hits = np.array(counts, dtype=float)
    odds = np.array(em.log_odds(counts, [["word"]] * len(hits)))
    old, new = hits.T
    assert (np.abs(odds) <= em.MAX_ODDS).all()
    assert (odds[old + new == 0] == 0).all()
    assert (odds[new > old] >= 0).all() and (odds[new <= old] <= 0).all()

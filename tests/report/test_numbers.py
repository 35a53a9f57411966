"""The statistics behind the plots, and the other pure parts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch.records import Fate
from factwatch.render.report.corrections import around
from factwatch.render.report.trust import OUTCOMES, PREDICTORS, counts_by_day
from factwatch.render.urls import article_path
from factwatch.tasks.report.selection import timeline
from factwatch_models.corrections.insights import Swaps, histogram, insights, numeric_distance
from factwatch_models.detectors import detectors
from factwatch_models.records import DAY, Correction, Triple
from factwatch_models.research.backtest.paper.predict import NAMES
from made_up import at, facts, history
from report.kit import finding

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def entry(
    old, new, before="It was founded in ", after=".", predicate="was founded in", kind="number", hits=(0, 0)
):
    triples = Triple("It", predicate, old), Triple("It", predicate, new)
    return Correction(
        1, "It", 2, 1, 0, kind, old, new, before + old + after, before + new + after, *triples, *hits
    )


@pytest.mark.parametrize(
    ("old", "new", "distance"),
    [
        ("1811", "1847", 36),
        ("three", "two", 1),
        ("1,500", "1,200", 300),
        ("1.1", "2.1", 1),
        ("2 million", "3 million", 1_000_000),
        ("5 May 1970", "8 May 1970", 3),
        ("5 May 1970", "8 May 1971", None),
        ("May", "June", None),
    ],
)
def test_numeric_distance(old, new, distance):
    assert numeric_distance(old, new) == distance


def test_distances_lengths_and_hits():
    entries = [
        entry("1990", "1991", hits=(1, 3)),
        entry("1990", "1989", hits=(3, 1), after=" by" + " many" * 10),
        entry("10", "9", "seats: ", kind="infobox"),
        entry("5", "5000"),
        entry("Styx", "Lethe", kind="entity"),
    ]
    found = insights(entries, entries, Swaps(4, [("number", "x" * size) for size in (50, 51, 100, 301)]))
    assert (found.numeric[0], found.numeric[-1]) == (("≤1", 3, 0.75, 2, 0.5), (">1,000", 1, 0.25, 0, None))
    assert [one.label for one in found.edit if one.entries] == ["3–4"]
    assert [one.entries for one in found.length] == [3, 1, 0, 0, 0, 0, 0]
    assert found.swap_lengths == [0.25, 0.5, 0, 0, 0, 0, 0.25]


def test_a_boost_compares_entries_with_all_swaps_and_names_only_quotable_predicates():
    born = [
        entry("1", "2", f"He was born {word} ", predicate=f"was born {word}") for word in ("in", "on", "in")
    ]
    others = [entry("1", "2"), entry("1", "2", "He stole ", predicate="stole")]
    sample = [("number", text) for text in ["She was born in 3."] * 2 + ["It was founded in 3."] * 8]
    found = insights(born + others, [born[0], others[0]], Swaps(100, sample))
    assert found.predicates == [("born", 3, 20, pytest.approx(3)), ("founded", 1, 80, pytest.approx(0.25))]


@quick
@given(st.lists(st.floats(0, 1e12)))
def test_each_value_lands_in_one_bin(values):
    bins = histogram(((value, entry("1", "2")) for value in values), (1, 10))
    expected = (
        sum(one <= 1 for one in values),
        sum(1 < one <= 10 for one in values),
        sum(one > 10 for one in values),
    )
    assert tuple(one.entries for one in bins) == expected


@quick
@given(st.text("ab .(", max_size=20), st.text("ab .(", max_size=20), st.text("ab(", min_size=1, max_size=2))
def test_the_highlight_is_on_the_words_that_were_swapped(before, after, old):
    assert around(entry(old, "X", before, after)) == ((before, after), (before, after))


@quick
@given(st.lists(st.tuples(st.sampled_from(OUTCOMES), st.integers(0, 9), st.integers(0, 9))))
def test_outcomes_over_time_match_a_count_day_by_day(cases):
    outcomes = [
        Fate("", name, start * DAY, None if name == "open" else end * DAY) for name, start, end in cases
    ]
    series = counts_by_day(outcomes, range(10))
    for day in range(10):
        states = [name if end <= day else "open" for name, start, end in cases if start <= day]
        assert [series[name][day] for name in OUTCOMES] == list(map(states.count, OUTCOMES))


@pytest.mark.parametrize(
    ("base", "path"),
    [
        ("https://w.example/wiki/Wikipedia:Portada/A", "https://w.example/wiki/"),
        ("http://w.example:8080/w/index.php?title=Main_Page", "http://w.example:8080/w/index.php?title="),
        ("https://w.example/index.php/Main_Page", "https://w.example/index.php/"),
        ("https://w.example/Main_Page", "https://w.example/"),
        ("javascript:alert(1)//wiki/", ""),
        ("", ""),
    ],
)
def test_links_follow_the_wikis_own_form(base, path):
    assert article_path(base) == path


def test_every_kind_of_evidence_and_predictor_is_explained():
    assert all(kind.description for kind in detectors().values()) and PREDICTORS.keys() > set(NAMES)


@pytest.mark.parametrize(
    ("values", "days"),
    [
        ({0: "Alby", 10: "Borby", 20: "Alby"}, [0, 10, 20]),
        ({0: "Alby", 10: "[[Alby]]<ref>x</ref>"}, [0]),
        ({0: "Alby", 10: "vandalism", 12: "Alby"}, [0]),
        ({0: "Alby", 10: "a slip", 10.5: "Borby", 12: "Corby"}, [0, 10.5, 12]),
        ({0: "Alby", 31: "Borby"}, [0]),
    ],
    ids=["back again", "respelled", "undone", "mended", "unsettled"],
)
def test_a_timeline_has_only_lasting_changes(values, days):
    page = facts(history(1, {day: {"year": value} for day, value in values.items()}))
    [changes] = timeline(finding(1), page, until=at(30), withheld=()).values()
    assert [change.time for change in changes] == list(map(at, days))

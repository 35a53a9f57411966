"""Each test gives careful pages to learn from, and one more page to judge."""

import random
from dataclasses import replace
from unittest import mock

import pytest

import made_up
from factwatch_models.detectors import detectors
from factwatch_models.findings.evidence import Measured
from factwatch_models.records import Swap
from factwatch_models.support import support
from findingkit import premises
from made_up import at, facts, history

END = 6 * 365


def judge(pages, odd, kind=None, now=END, held_too=False, text=""):
    """The odd page's reasons of one kind, by field."""
    found = made_up.judge([*pages, facts(odd, text)], END, now)
    reasons = ((one.field, reason) for one in found if one.page_id == odd.id for reason in one.reasons)
    return {field: one for field, one in reasons if kind in (None, one.kind) and (held_too or not one.hold)}


def town(number, last=None, years=6, country="Aland"):
    """`last` replaces the last edit."""
    edits = {}
    for year in range(years):
        people = 10_000 + 777 * number + 400 * year
        edits[365 * year + 60] = {
            "people": f"{people:,}",
            "year": 2014 + year,
            "density": people // (10 + number),
        }
    edits[60] |= {"area": 10 + number, "country": country, "founded": 1200 + number}
    if last is not None:
        edits[max(edits)] = last
    return history(number, edits)


TOWNS = [town(number) for number in range(1, 30)]


def test_careful_pages_get_no_finding():
    assert not judge(TOWNS, town(0), held_too=True)


@pytest.mark.parametrize("vandalised", [{"people": "991,291,890"}, {"people": "12"}, {"area": 1}])
def test_nothing_is_listed_on_the_word_of_a_figure_that_leapt(vandalised):
    assert not judge(TOWNS, town(0, vandalised))
    assert (
        "may be the wrong one" in judge(TOWNS, town(0, vandalised), "relation", held_too=True)["density"].held
    )


def test_a_figure_moved_and_its_year_did_not():
    [(field, reason)] = judge(TOWNS, town(0, {"people": "12,000", "density": 1200}), "as-of").items()
    assert (field, [source.revision for source in reason.sources]) == ("year", [1885])
    assert reason.sentence == (
        "“people” went from 11,600 to 12,000 on 2020-02-29, but this date stayed. "
        "Which date is the new figure for?"
    )


def test_a_year_moved_and_its_figure_did_not():
    assert list(judge(TOWNS, town(0, {"year": 2019}), "as-of")) == ["people"]


@pytest.mark.parametrize(
    "last",
    [
        {"people": "11 600"},
        {"people": "11,600<ref>Census</ref>"},
        {"people": "{{formatnum:11600}}"},
        {"people": "5,000"},  # the town, and no longer its region
        {"people": "12,000", "year": ""},
        {"people": "12,000", "year": "{{Wikidata|year}}"},
        {"people": "12,000", "year": "2018{{Update after|2020}}"},
        {"people": "12,000", **{f"new field {n}": n for n in range(8)}},
    ],
)
def test_what_is_no_news_or_not_ours_to_report(last):
    assert not judge(TOWNS, town(0, last), "as-of")


def test_a_broken_ratio_gives_the_expected_value():
    [(field, reason)] = judge(TOWNS, town(0, {"people": "12,000", "year": 2019}), "relation").items()
    assert (field, reason.expected) == ("density", "1,200")
    assert reason.premises == premises(people="12,000", area="10")


def test_a_ratio_that_still_holds_needs_no_update():
    odd = town(0, {"people": "11,603", "year": 2019})
    assert not judge(TOWNS, odd, "co-change", held_too=True)


def golfer(number, *later):
    rng, wins = random.Random(number), {"home": number % 7 + 1, "abroad": number % 5 + 1}
    edits = {0: {**wins, "total": sum(wins.values())}}
    for step in range(1, 5):
        wins[rng.choice(["home", "abroad"])] += 1
        edits[200 * step + rng.randrange(150)] = {**wins, "total": sum(wins.values())}
    for step, changes in enumerate(later):
        edits[1500 + 100 * step] = {
            name: edits[max(d for d in edits if d < 1500)][name] + by for name, by in changes.items()
        }
    return history(number, edits)


GOLFERS = [golfer(number) for number in range(1, 30)]


@pytest.mark.parametrize("kind", ["co-change", "relation"])
def test_a_forgotten_total_is_open_until_it_or_its_trigger_is_put_right(kind):
    assert list(judge(GOLFERS, golfer(0, {"home": 1}), kind)) == ["total"]
    assert not judge(GOLFERS, golfer(0, {"home": 1}, {"total": 1}), kind)
    assert not judge(GOLFERS, golfer(0, {"home": 1}, {"home": 0}), kind)


def test_only_the_direction_that_was_learned_counts():
    assert not judge(GOLFERS, golfer(0, {"home": -1}), "co-change")


def test_a_rule_with_few_cases_is_held_back_and_says_why():
    [reason] = judge([*GOLFERS[:2], golfer(7)], golfer(0, {"home": 1}), "co-change", held_too=True).values()
    assert "not the 82% needed" in reason.held


def test_a_fresh_edit_must_settle():
    [reason] = judge(GOLFERS, golfer(0, {"home": 1}), "co-change", now=1500.5, held_too=True).values()
    assert "too new" in reason.held


def country(number, *texts, follow=True):
    swaps = [
        Swap(day, at(day), "entity", old, new, f"{old} leads it.", f"{new} leads it.", 0, "", "", 0, "")
        for day, old, new in texts
    ]
    return history(
        number,
        {0: {"leader": "[[Ann Lee]]"}, 500: {"leader": f"Bo Diaz {number}"} if follow else {}},
        swaps=swaps,
    )


def test_the_text_moved_on_and_the_infobox_did_not():
    pages = [country(number, (500, "Ann Lee", "Bo Diaz")) for number in range(1, 30)]
    first, back = (600, "Ann Lee", "Cy Wu"), (700, "Cy Wu", "Ann Lee")
    assert judge(pages, country(0, first, follow=False), "prose")["leader"].expected == "Cy Wu"
    assert not judge(pages, country(0, first, back, follow=False), "prose")


@pytest.fixture
def overdue_is_proven():
    proven = replace(detectors()["overdue"], measured=Measured(true=20, judged=20))
    with mock.patch.dict(detectors(), overdue=proven):
        yield


@pytest.mark.parametrize(
    ("measured", "why"),
    [
        (Measured(true=0, judged=0), "too few such findings have been checked"),
        (Measured(true=3, judged=3, by_replay=True), "too few such findings have been checked"),
        (Measured(true=6, judged=11), "only 6 of 11 such findings were true"),
    ],
)
def test_a_kind_that_nothing_vouches_for_is_held_back(measured, why):
    with mock.patch.dict(detectors(), overdue=replace(detectors()["overdue"], measured=measured)):
        assert why in judge(TOWNS, town(0, years=5), "overdue", held_too=True)["people"].held


def test_a_missed_turn_is_overdue_unless_the_subject_ended(overdue_is_proven):
    assert "people" in judge(TOWNS, town(0, years=5), "overdue")
    assert not judge(TOWNS, town(0, {"status": "Abandoned"}), "overdue")
    assert not judge(TOWNS, town(0, {"dissolved": 2019}), "overdue")


def test_silence_after_the_data_ends_is_no_evidence():
    assert not judge(TOWNS, town(0), "overdue", now=END + 400, held_too=True)


def test_a_date_that_lay_ahead_has_passed(overdue_is_proven):
    def council(number, terms):
        return history(
            number,
            {
                730 * term + 150: {"next": f"May {2017 + 2 * term}", "opened": "May 2016"}
                for term in range(terms)
            },
        )

    pages = [council(number, 3) for number in range(1, 12)]
    assert list(judge(pages, council(0, 2), "overdue")) == ["next"]
    assert not judge(pages, council(0, 3), "overdue")


def dated(number, last_figure, last_source):
    edits = {
        365 * year: {"size": f"{900 + 9 * year} ({2014 + year})", "source": f"<ref>Survey {year}</ref>"}
        for year in range(5)
    }
    return history(
        number, edits | {365 * 5: {"size": last_figure, "source": f"<ref>Survey {last_source}</ref>"}}
    )


@pytest.mark.parametrize(
    ("figure", "source", "stale"), [("950 (2018)", 5, "size"), ("950 (2019)", 4, "source")]
)
def test_a_figure_kept_its_old_inline_date_or_its_old_source(figure, source, stale):
    pages = [dated(number, "950 (2019)", 5) for number in range(1, 20)]
    assert list(judge(pages, dated(0, figure, source), "as-of")) == [stale]


def test_a_win_that_moves_between_parts_leaves_the_total_right():
    assert not judge(GOLFERS, golfer(0, {"home": 1, "abroad": -1}), "co-change")


@pytest.mark.parametrize(
    ("last", "text", "listed"),
    [
        ({"year": 2019}, "The census of 2019 counted 11 600 people.", False),
        ({"year": 2019}, "The census of 2018 counted 11 600 people. It was flooded in 2019.", True),
        ({"people": "12,000", "density": 1200}, "In 2018 it had 12,000 people.", False),
        ({"people": "12,000", "density": 1200}, "In 2019 it had 12,000 people, more than in 2018.", True),
    ],
)
def test_a_figure_and_year_that_the_text_pairs_are_not_listed(last, text, listed):
    assert bool(judge(TOWNS, town(0, last), "as-of", text=text)) == listed


def test_a_field_that_editors_only_check_in_passing_triggers_nothing():
    """The area changes only while the people and their year are updated, so it gets no credit for them."""

    def swept(number, last=None):
        edits = {
            365 * year + 60: {"people": 10_000 + 777 * number + 400 * year, "year": 2014 + year}
            for year in range(6)
        }
        for year in (0, 2, 4):
            edits[365 * year + 60]["area"] = 50 + number - year * (-1) ** number
        return history(number, edits | (last or {}))

    pages = [swept(number) for number in range(1, 30)]
    assert judge(pages, swept(0, {2000: {"people": 13_000}}))
    assert not judge(pages, swept(0, {2000: {"area": 70}}), held_too=True)


def test_the_tours_of_a_total_prove_together_what_none_proves_alone():
    def player(number, forgets=False):
        tour = f"tour {number % 6}"
        edits = {0: {tour: 1, "wins": 7 * number + 3}, 300: {tour: 2, "wins": 7 * number + 4}}
        return history(number, edits | ({900: {tour: 3}} if forgets else {}))

    [(field, reason)] = judge(list(map(player, range(1, 40))), player(0, forgets=True), "co-change").items()
    assert (field, reason.facts["hits"], reason.facts["trials"]) == ("wins", "40", "41")


def test_a_weak_rule_is_listed_with_an_independent_witness():
    careless = [golfer(number, {"home": 1}) for number in range(30, 41)]
    reason = judge([*GOLFERS[:8], *careless], golfer(41, {"home": 1}), "co-change")["total"]
    alone = support(int(reason.facts["hits"]), int(reason.facts["trials"]))
    assert alone < detectors()["co-change"].threshold < reason.confidence


def test_an_office_that_is_put_first_updates_nothing():
    first = {"office": "[[Mayor]]", "term_start": "May 3, 2001", "predecessor": "[[Ann Lee]]"}
    second = {"office": "[[Senator]]", "term_start": "May 9, 2015", "predecessor": "[[Bo Diaz]]"}
    [box] = facts(
        history(1, {0: first, 400: second | {f"{name}2": old for name, old in first.items()}})
    ).boxes
    assert [name for name, field in box.fields.items() if field.updates] == []


def test_a_new_figure_under_a_census_year_was_a_correction():
    counted = [town(number, years=1, country="Borduria") for number in range(30, 38)]
    odd = history(
        0, {60: {"people": "10,000", "year": 2014, "country": "Borduria"}, 2100: {"people": "10,400"}}
    )
    assert "no newer date" in judge([*TOWNS, *counted], odd, "as-of", held_too=True)["year"].held


@pytest.mark.parametrize(("day", "listed"), [(1000, False), (2100, True)])
def test_a_lone_new_figure_that_stood_for_a_year_was_a_correction(day, listed):
    odd = history(0, {60: {"people": "10,000", "year": 2014, "country": "Aland"}, day: {"people": "10,400"}})
    assert bool(judge(TOWNS, odd, "as-of")) == listed


def test_a_large_rise_is_no_correction():
    def firm(number, last_year=2019):
        years = [*range(2014, 2019), last_year]
        edits = {
            365 * step + 60: {"revenue": f"${100 + number + 90 * step} million", "year": year}
            for step, year in enumerate(years)
        }
        edits[max(edits)]["revenue"] = f"${900 + number} million"
        return history(number, edits)

    assert list(judge(list(map(firm, range(1, 20))), firm(0, 2018), "as-of")) == ["year"]


def test_a_trigger_that_changed_twice_tells_of_one_real_edit():
    odd = golfer(0, {"home": 1}, {"home": 2})
    first, last = (change for change in odd.changes if change.revision >= 1500)
    reason = judge(GOLFERS, odd, "co-change")["total"]
    assert reason.sentence.startswith(f"“home” went from {last.old} to {last.new} on 2019-05-20")
    assert ([source.revision for source in reason.sources], reason.since) == ([1600], first.timestamp)


def test_a_ratio_that_never_held_blames_neither_side():
    odd = history(0, {60: {"people": "10,000", "area": 100, "density": 1000}})
    reason = judge(TOWNS, odd, "relation")["density"]
    assert (reason.message, reason.expected, reason.facts["result"]) == ("relation-apart", "", "100")

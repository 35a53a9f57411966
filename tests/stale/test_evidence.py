"""Each test gives careful pages to learn from, and one more page to judge."""

import random

import pytest

from factwatch_models.records import Swap
from factwatch_models.stale import findings
from factwatch_models.stale.detectors.base import Clock, Sample
from factwatch_models.stale.timeline import boxes
from made_up import at, history

END = 6 * 365


def judge(pages, odd, kind, now=END, held_too=False):
    """The odd page's reasons of one kind, by field."""
    every = [box for page in [*pages, odd] for box in boxes(page)]
    rules = findings.rulebook(findings.learn(Sample("infobox thing", every, at(END))))
    found = findings.find(odd, rules, Clock(at(now), at(END)))
    return {f.field: r for f in found for r in f.reasons if r.kind == kind and (held_too or not r.held)}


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
    assert not any(judge(TOWNS, town(0), kind.NAME, held_too=True) for kind in findings.KINDS)


def test_a_figure_moved_and_its_year_did_not():
    [(field, reason)] = judge(TOWNS, town(0, {"people": "12,000", "density": 1200}), "as-of").items()
    assert (field, reason.revisions) == ("year", (1885,))
    assert (
        reason.sentence
        == "“people” went from 11,600 to 12,000 on 2020-02-29, but “year” still dates it to 2018."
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
    assert (field, reason.expected) == ("density", "1200")
    assert reason.premises == {"people": "12,000", "area": "10"}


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
    [reason] = judge(GOLFERS[:4], golfer(0, {"home": 1}), "co-change", held_too=True).values()
    assert "not the 82% needed" in reason.held


def test_a_fresh_edit_must_settle():
    [reason] = judge(GOLFERS, golfer(0, {"home": 1}), "co-change", now=1500.5, held_too=True).values()
    assert "less than a day old" in reason.held


def test_a_field_that_editors_only_check_in_passing_triggers_nothing():
    def swept(number, last):
        page = town(number, last)
        edits = {c.revision: {} for c in page.changes}
        for change in page.changes:
            edits[change.revision][change.field] = change.new
        edits[60]["mayor"], edits[max(edits)]["mayor"] = "Ann Lee", f"Bo Diaz {'x' * number}"
        return history(number, edits)

    assert not judge([swept(n, None) for n in range(1, 30)], swept(0, {"area": 10}), "co-change")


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


def test_a_laggard_is_judged_by_its_own_cohort():
    pages = TOWNS + [town(number, years=2, country="Borduria") for number in range(30, 38)]
    assert "whose “country” is Aland have 2019" in judge(pages, town(0, years=2), "laggard")["year"].sentence
    assert not judge(pages, town(0, years=2, country="Borduria"), "laggard")


def test_a_subject_that_ended_is_no_laggard():
    assert not judge(TOWNS, town(0, {"dissolved": 2016}, years=3), "laggard")


def test_a_value_that_the_others_replaced():
    pages = [
        history(n, {0: {"district": "Oldshire"}, 400 + n: {"district": "Newland"}}) for n in range(1, 20)
    ]
    assert (
        judge(pages, history(0, {0: {"district": "Oldshire"}}), "laggard")["district"].expected == "Newland"
    )


def test_a_missed_turn_is_overdue_unless_the_subject_ended():
    assert "people" in judge(TOWNS, town(0, years=5), "overdue")
    assert not judge(TOWNS, town(0, {"status": "Abandoned"}), "overdue")
    assert not judge(TOWNS, town(0, {"dissolved": 2019}), "overdue")


def test_silence_after_the_data_ends_is_no_evidence():
    assert not judge(TOWNS, town(0), "overdue", now=END + 400, held_too=True)


def test_a_date_that_lay_ahead_has_passed():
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


def test_an_old_date_that_an_editor_just_chose_is_no_laggard():
    [reason] = judge(
        TOWNS, history(0, {END - 90: {"year": 2010, "country": "Aland"}}), "laggard", held_too=True
    ).values()
    assert "lately chose" in reason.held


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
    assert bool(judge(TOWNS, town(0, last)._replace(text=text), "as-of")) == listed

"""The `due` tier: old dates by the profile, and by what a wiki's own pages show."""

import random

import pytest

from factwatch import profiles
from factwatch_models.records import Tier
from made_up import facts, history, judge

ENGLISH = profiles.load("en")
KINDS = ("aged", "laggard")


def day(year, month=7):
    return round((year - 2015) * 365.25 + (month - 1) * 30.5) + 10


def article(number, fields, template="Infobox thing", text="", profile=None, written=2020):
    """A page without history, whose text has its fields in the given order."""
    lines = "".join(f"| {name} = {value}\n" for name, value in fields.items())
    past = history(number, {day(written): fields}, template)
    return facts(past, f"{{{{{template}\n{lines}}}}}\n{text}", profile)


def due(pages, year=2025, month=7):
    """The listed reasons of these kinds, by page and field."""
    return {
        (one.page_id, one.field): reasons
        for one in judge(pages, day(year, month))
        if (reasons := {r.kind: r for r in one.reasons if r.kind in KINDS and not r.hold})
    }


def english(template, fields, text="", year=2025, month=7, profile=ENGLISH):
    """The `aged` reasons of a single page, by field."""
    page = article(1, fields, f"Infobox {template}", text, profile, written=min(year - 1, 2020))
    return {field: reasons["aged"] for (_, field), reasons in due([page], year, month).items()}


@pytest.mark.parametrize(
    ("template", "fields", "listed"),
    [
        ("company", {"revenue": "US$5 billion (2019)"}, "revenue"),
        ("Company", {"revenue": "{{US$|5.2 billion}}", "revenue_year": "2019"}, "revenue"),
        ("airport", {"stat-year": "2018", "stat1-data": "12,000", "stat2-data": "300"}, "stat1-data"),
        ("football biography", {"years2": "2018–", "club-update": "19:12, 2 May 2019 (UTC)"}, "club-update"),
        ("football club", {"season": "2018–19", "position": "3rd"}, "season"),
        ("table tennis player", {"crank": "35 (May 2016)", "hrank": "6 (May 2012)"}, "crank"),
        ("television", {"num_episodes": "40 (as of May 2019)", "last_aired": "present"}, "num_episodes"),
        ("never heard of", {"visitors": "387,508 (2011)"}, "visitors"),
    ],
)
def test_a_single_page_is_judged_by_the_profile(template, fields, listed):
    [(field, reason)] = english(template, fields).items()
    assert (field, reason.tier) == (listed, Tier.DUE)


@pytest.mark.parametrize(
    ("template", "fields"),
    [
        ("company", {"revenue": "US$5 billion (2024)<br>US$4 billion (2019)"}),
        ("company", {"revenue": "{{wikidata|property|P2139}}", "revenue_year": "2019"}),
        ("company", {"revenue": "US$5 billion", "revenue_year": "2019{{Update after|2030}}"}),
        ("company", {"revenue": "US$5 million (1950)"}),
        ("company", {"revenue": "US$5 billion (2019)", "fate": "Acquired"}),
        ("stadium", {"construction_cost": "$28 million (2007)", "record_attendance": "50,000 (2009)"}),
        ("football biography", {"years1": "2010–2019", "club-update": "2 May 2019"}),
        ("television", {"num_episodes": "40 (as of May 2019)", "last_aired": "1 June 2019"}),
    ],
)
def test_what_is_never_due(template, fields):
    assert not english(template, fields)


@pytest.mark.parametrize(("year", "month", "is_due"), [(2021, 12, False), (2022, 1, False), (2022, 6, True)])
def test_one_year_behind_is_no_reason_to_act(year, month, is_due):
    assert bool(english("company", {"revenue": "$5 million (2019)"}, year=year, month=month)) == is_due


def test_figures_of_one_report_make_one_row():
    fields = dict.fromkeys(("assets", "net_income", "revenue"), "$5 million (2019)")
    [(field, reason)] = english("company", fields | {"equity": "$1 million (2024)"}).items()
    assert field == "revenue"
    assert reason.sentence.endswith("Also old: “assets”, “net_income”.")
    assert list(english("company", fields | {"revenue": "$6 million (2024)"})) == ["assets"]


def test_the_older_is_the_more_overdue():
    old, older = (english("company", {"revenue": f"$5 million ({year})"})["revenue"] for year in (2020, 2012))
    assert older.overdue > old.overdue > 1


@pytest.mark.parametrize(
    ("country", "counted", "census"),
    [
        ("{{IND}}", 2011, None),
        ("{{flag|India}}", 2001, "2011"),
        ("{{USA}}", 2010, "2020"),
        ("[[Sri Lanka]]", 2012, "2024"),
        ("[[Zambia]]", 2022, None),
        ("[[United States|US]]", 2019, None),
        ("United States", 2020, None),
        ("[[Borduria]]", 2011, None),
    ],
)
def test_a_place_is_judged_by_its_own_countrys_census(country, counted, census):
    fields = {"subdivision_name": country, "population_total": "2,345", "population_as_of": counted}
    found = english("settlement", fields, year=2027)
    assert {name: one.facts["census"] for name, one in found.items()} == (
        {"population_total": census} if census else {}
    )


def test_an_operator_sets_how_long_a_field_keeps():
    def keeping(years):
        override = {"templates": {"infobox_dotcom_company": {"fields": {"revenue": {"keeps": years}}}}}
        fields = {"revenue": "$5 million", "revenue_year": 2019}
        return english("company", fields, profile=profiles.load("en", [override]))

    assert keeping(3)
    assert not keeping(5)
    assert not keeping(0)


def firm(number, year, style):
    size = 1000 + 37 * number + 50 * (year - 2015)
    return {
        "inline": {"omzet": f"${size} million ({year})", "winst": f"${size // 9} million ({year})"},
        "sibling": {"omzet": f"${size} million", "jaar": year},
        "count": {"omzet": f"{size * 10:,}", "jaar": year},
        "footnote": {
            "omzet": f"${size} million",
            "plaats": "Aland",
            "noot": f"Figures from the report of {year}.",
        },
    }[style]


@pytest.mark.parametrize("has_history", [True, False])
@pytest.mark.parametrize("style", ["inline", "sibling", "count", "footnote"])
@pytest.mark.parametrize("stuck", [6, 24, 42])
def test_all_stuck_firms_are_listed_without_a_profile(stuck, style, has_history):
    def page(number):
        last, founded = 2019 if number < stuck else 2023 + number % 2, {"sinds": 1900 + number}
        if not has_history:
            return article(number, founded | firm(number, last, style), written=last + 1)
        return history(
            number, {day(y + 1, 3): founded | firm(number, y, style) for y in range(2016, last + 1)}
        )

    assert set(due(map(page, range(60)))) == {(number, "omzet") for number in range(stuck)}


def test_any_share_of_stuck_firms_is_listed():
    rng = random.Random(5)
    for _ in range(10):
        years = [
            rng.choice([2015, 2019, 2023, 2024][: rng.randrange(1, 5)]) for _ in range(rng.randrange(5, 30))
        ]
        pages = [article(n, firm(n, year, "inline"), written=year + 1) for n, year in enumerate(years)]
        assert set(due(pages)) == {(n, "omzet") for n, year in enumerate(years) if year < 2023}


def test_a_field_that_ends_things_is_learned():
    pages = [article(n, firm(n, 2024, "inline"), written=2025) for n in range(2, 20)]
    ended = article(0, firm(0, 2018, "inline") | {"opgeheven": 2019})
    pages += [article(n, firm(n, 2024, "inline") | {"beurs": 2019}, written=2025) for n in range(20, 23)]
    listed = article(1, firm(1, 2018, "inline") | {"beurs": 2019})
    assert set(due([*pages, ended, listed])) == {(1, "omzet")}


def test_a_release_dates_no_figure():
    def film(number):
        year = 2010 + number % 10
        fields = {
            "kosten": f"${number + 3} million",
            "jaar": year,
            "opbrengst": f"${number} million ({year})",
        }
        return article(number, fields, text=f"Het is een film uit {year}.")

    assert not due(map(film, range(30)))


def test_the_start_of_a_term_dates_nothing():
    def council(number):
        terms = {2015: "Ann Lee", 2019: "Bo Diaz", 2023: "Cy Wu"} if number else {2015: "Ann Lee"}
        return history(
            number, {day(y): {"baas": f"[[{who} {number}]]", "sinds": y} for y, who in terms.items()}
        )

    assert not due(map(council, range(30)))


def test_history_tells_a_current_ranking_from_a_best_one():
    def player(number):
        years = range(2016, 2019 if number == 0 else 2025)
        ranks = {y: {"nu": f"{40 + 7 * (y % 2)} (May {y})", "beste": f"{2040 - y} (May {y})"} for y in years}
        return history(number, {day(year): fields for year, fields in ranks.items()})

    assert set(due(map(player, range(12)))) == {(0, "nu")}


def town(number, country, *years):
    return history(
        number,
        {
            day(max(year + 1, 2015)) + n: {
                "land": country,
                "mensen": f"{9000 + 77 * number + year:,}",
                "jaar": year,
            }
            for n, year in enumerate(years)
        },
    )


@pytest.mark.parametrize("names", [("{{USA}}", "{{IND}}"), ("[[Aland]]", "Borduria"), ("{{XAL}}", "{{XBO}}")])
def test_a_laggard_is_judged_by_its_own_cohort(names):
    moved, stayed = names
    pages = [town(n, moved, 2010, 2020) for n in range(1, 30)] + [
        town(n, stayed, 2011) for n in range(30, 38)
    ]
    [(place, reasons)] = due([*pages, town(0, moved, 2010)]).items()
    assert place == (0, "mensen")
    assert "This is for 2010, but 29 of 30 pages whose “land” is" in reasons["laggard"].sentence
    assert {premise.place.field for premise in reasons["laggard"].premises} == {"jaar", "land"}


def test_a_page_one_year_behind_its_cohort_is_no_laggard():
    assert not due([town(n, "Aland", 2015, 2020) for n in range(1, 30)] + [town(0, "Aland", 2019)])


def test_a_few_estimates_outdate_neither_a_census_nor_each_other():
    years = [2013, 2019, 2019, 2019, 2019] + [2011] * 25
    assert not due([town(n, "Aland", 2001, year) for n, year in enumerate(years)])


def test_a_countrys_commonest_old_year_stands_until_a_census_is_due():
    pages = [town(n, "Aland", 2000, 2014 + n % 4 if n < 11 else 2010) for n in range(20)]
    pages += [town(n, "Borduria", 2005, 2018) for n in range(20, 40)]
    counted = {(n, "mensen") for n in range(11, 20)}
    assert not counted & set(due(pages, year=2020))
    assert counted <= set(due(pages, year=2023))


def test_an_old_date_that_an_editor_just_chose_is_held_back():
    pages = [town(n, "Aland", 2015, 2023) for n in range(1, 30)]
    edits = {
        day(2016): {"land": "Aland", "mensen": "5,000", "jaar": 2010},
        day(2025, 3): {"mensen": "5,200", "jaar": 2015},
    }
    [finding] = [one for one in judge([*pages, history(0, edits)], day(2025)) if one.page_id == 0]
    assert "lately chose" in finding.best.held


def test_a_name_that_the_others_replaced():
    pages = [
        history(n, {0: {"district": "Oldshire"}, 400 + n: {"district": "Newland"}}) for n in range(1, 20)
    ]
    [(place, reasons)] = due([*pages, history(0, {0: {"district": "Oldshire"}})]).items()
    assert (place, reasons["laggard"].expected) == ((0, "district"), "Newland")

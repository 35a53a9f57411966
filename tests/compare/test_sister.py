"""The `sister` detector, from files to the list."""

import re

import pytest

from dumpkit import box
from outsidekit import FINE, Files, fine_sisters, fine_towns, german
from wikikit.wikibase import item, statement

REPORT = '<ref name="r">{{Internetquelle |url=https://firm.example/2020.pdf |titel=Bericht}}</ref>'

# Our revenue, the German and the French one, and the patch; "" for a held row, and None for no row.
REVENUES = {
    "later": ("US$4.31 billion (2018)", '5,27 Mrd. USD (2020)<ref name="r" />', "", "US$5.27 billion (2020)"),
    "both": (
        "US$4.31 billion (2018)",
        "5,27 Mrd. USD (2020)",
        "5 270 millions USD en 2020",
        "US$5.27 billion (2020)",
    ),
    "latest": (
        "US$4.31 billion (2018)",
        "4,88 Mrd. USD (2019)",
        "5 270 millions USD en 2020",
        "US$5.27 billion (2020)",
    ),
    "euros": ("US$4.31 billion (2018)", "5,27 Mrd. Euro (2020)", "", None),
    "no currency": ("US$4.31 billion (2018)", "5,27 Mrd. (2020)", "", None),
    "undated there": ("US$4.31 billion (2018)", "5,27 Mrd. USD", "", None),
    "undated here": ("US$4.31 billion", "5,27 Mrd. USD (2020)", "", None),
    "older": ("US$4.31 billion (2018)", "3,27 Mrd. USD (2016)", "", None),
    "same year": ("US$4.31 billion (2018)", "4,47 Mrd. USD (2018)", "", None),
    "another fiscal year's name": ("US$4.31 billion (2018)", "4,31 Mrd. USD (2019)", "", None),
    "years there": (
        "US$4.31 billion (2018)",
        "4,88 Mrd. USD (2019)<br>5,27 Mrd. USD (2020)",
        "",
        "US$5.27 billion (2020)",
    ),
    "years here": ("US$4.31 billion (2018)<br>US$5.1 billion (2020)", "4,88 Mrd. USD (2019)", "", None),
    "market value": (
        "US$4.31 billion (2018)",
        "4,88 Mrd. USD (2019)<br>Börsenwert: 6,1 Mrd. USD (2020)",
        "",
        "US$4.88 billion (2019)",
    ),
    "rivals": ("US$4.31 billion (2018)", "5,27 Mrd. USD (2020)", "3 910 millions USD en 2020", ""),
    "an English decimal point": (
        "US$4.31 billion (2018)",
        "5.271 Mrd. USD (2020)",
        "",
        "US$5.27 billion (2020)",
    ),
    "a thousand times ours": (
        "US$4310 billion (2018)",
        "5,271 Mrd. USD (2020)",
        "5 100 millions USD en 2019",
        "",
    ),
    "ours still holds": (
        "US$4.31 billion (2018)",
        "4,31 Mrd. USD (2019)",
        "4 420 millions USD en 2019",
        None,
    ),
    "lost scale": ("US$4.31 billion (2018)", "5,27 Mio. USD (2020)", "", ""),
    "forecast": ("US$4.31 billion (2018)", "5,27 Mrd. USD (2024)", "", ""),
}


@pytest.fixture(scope="module")
def revenues(tmp_path_factory):
    said = {title: case[:3] for title, case in REVENUES.items()}
    for n in range(FINE):
        # Ours and the French never agree; only the German shows that they are one measure.
        ours, french = (
            (f"US${n + 7}.13 billion (2019)", "") if n % 2 else ("", f"{n + 7} 130 millions USD en 2019")
        )
        said[f"Fine {n}"] = ours, f"{n + 7},13 Mrd. USD (2019)", french
    cases, de, fr = {}, {}, {}
    for number, (title, (ours, in_german, french)) in enumerate(said.items(), 1):
        text = box("Infobox firm", takings=ours, profit="US$1.11 billion (2001)", founded=1950 + number)
        cases[title] = text, item(number, enwiki=title, dewiki=f"De {number}", frwiki=f"Fr {number}")
        theirs = german(Umsatz=in_german, Schulden="1,25 Mrd. USD (2020)", Gründung=1950 + number) + REPORT
        de[f"De {number}"], fr[f"Fr {number}"] = ["", theirs], ["", box("Infobox Société", ventes=french)]
    return Files(tmp_path_factory.mktemp("revenues")).judge(cases, dewiki=de, frwiki=fr)


@pytest.mark.parametrize("title", REVENUES)
def test_revenues(revenues, title):
    row = revenues.get(title)
    written = row and ("" if row["held"] else re.split(r"<ref|\{\{", row["patch"]["takings"])[0])
    assert written == REVENUES[title][3]


def test_a_row_brings_what_the_sister_cites(revenues):
    row = revenues["later"]
    assert row["source"] == "https://de.wiki.example/w/index.php?title=De_1"
    assert "https://firm.example/2020.pdf" in row["patch"]["takings"]
    assert {row["field"] for row in revenues.values() if not row["held"]} == {"takings"}


def test_sisters_that_agree_make_one_surer_row(revenues):
    assert revenues["both"]["confidence"] > revenues["later"]["confidence"]
    assert "dewiki, frwiki" in revenues["both"]["reason"]


def test_wikidata_and_a_sister_that_agree_make_one_surer_row(tmp_path):
    cases, later = fine_towns(), [statement(11_456, P585="2019")]
    for number, title in enumerate(("Both", "Alone"), 1):
        cases[title] = box(inhabitants="10,123 (2010)"), item(number, enwiki=title, dewiki=title, P1082=later)
    found = Files(tmp_path).judge(
        cases, dewiki=fine_sisters() | {"Both": german(Einwohner="11.456", Stand=2019)}
    )
    assert found["Both"]["kinds"][:2] == ["wikidata", "sister"]
    assert found["Both"]["confidence"] > found["Alone"]["confidence"]


def test_a_market_value_beside_our_revenue_is_never_patched(tmp_path):
    both = "US$4.31 billion (2018)<br>Market value: US$6.1 billion (2019)"
    cases, de = {}, {}
    for n in range(FINE):
        cases[f"Firm {n}"] = (
            box(takings=f"US${n + 7}.13 billion (2019)" if n else both),
            item(n + 1, enwiki=f"Firm {n}", dewiki=f"De {n}"),
        )
        de[f"De {n}"] = german(Umsatz=f"{n + 7},13 Mrd. USD (2019)" if n else "5,27 Mrd. USD (2020)")
    row = Files(tmp_path).judge(cases, dewiki=de)["Firm 0"]
    assert row["patch"]["takings"].startswith("US$5.27 billion (2020)")
    assert row["patch"]["takings"].endswith("Market value: US$6.1 billion (2019)")


@pytest.mark.parametrize(("french", "is_listed"), [("4 310", True), ("3 450", False)])
def test_a_figure_that_follows_another_way_of_counting_is_held(tmp_path, french, is_listed):
    said = {f"Fine {n}": (f"{n + 7}.13", f"{n + 7},13 Mrd. USD (2018)", f"{n + 7} 130") for n in range(FINE)}
    said["Alder"] = "4.31", "3,37 Mrd. USD (2019)", french
    cases, de, fr = {}, {}, {}
    for number, (title, (ours, in_german, in_french)) in enumerate(said.items(), 1):
        linked = item(number, enwiki=title, dewiki=title, frwiki=title)
        cases[title] = box(takings=f"US${ours} billion (2018)"), linked
        de[title] = german(Umsatz=in_german)
        fr[title] = box("Infobox Société", ventes=f"{in_french} millions USD en 2018")
    assert bool(Files(tmp_path).judge(cases, dewiki=de, frwiki=fr)["Alder"]["held"]) != is_listed

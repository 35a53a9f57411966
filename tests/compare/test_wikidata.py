"""The `wikidata` detector, from files to the list."""

import pytest

from dumpkit import box, factwatch
from outsidekit import Files, fine_towns, just_now
from wikikit.wikibase import item, statement

DOLLAR, EURO = "Q4917", "Q4916"
CENSUS = {"P854": "https://census.example/a b|c", "P1476": {"text": "Census", "language": "en"}}
OLD = statement(10_123, P585="2010")

# What the page says, Wikidata's statements, and the proposed value; "" for a held row, and None for no row.
FIGURES = {
    "later": ("10,123 (2010)", [OLD, statement(11_456, P585="2019", cites=CENSUS)], "11,456"),
    "never agreed": ("10,123 (2010)", [statement(11_456, P585="2019")], "11,456"),
    "latest": ("10,123 (2010)", [statement(11_456, P585="2019"), statement(10_900, P585="2015")], "11,456"),
    "outdated rank": (
        "10,123 (2010)",
        [statement(10_900, "preferred", P585="2015"), statement(11_456, P585="2019")],
        "11,456",
    ),
    "preferred": (
        "10,123 (2010)",
        [statement(11_456, "preferred", P585="2019"), statement(11_001, P585="2019")],
        "11,456",
    ),
    "deprecated": ("10,123 (2010)", [OLD, statement(11_456, "deprecated", P585="2019")], None),
    "same year": ("10,123 (2019)", [statement(10_456, P585="2019-12-31")], None),
    "later month": ("10,123 (March 2019)", [statement(10_456, P585="2019-12-31")], "10,456"),
    "earlier": ("10,123 (2019)", [statement(10_456, P585="2015")], None),
    "same figure": ("10,123 (2010)", [statement(10_123, P585="2019")], None),
    "no date there": ("10,123 (2010)", [OLD, statement(11_456)], None),
    "no date here": ("10,123", [statement(11_456, P585="2019")], None),
    "dated by agreement": ("10,123", [OLD, statement(11_456, P585="2019")], "11,456"),
    "a part": ("10,123 (2010)", [OLD, statement(9_876, P585="2019", P518="Q43445")], None),
    "our criterion": (
        "10,123 (2010)",
        [
            statement(10_123, P585="2010", P1013="Q7"),
            statement(10_777, P585="2018", P1013="Q7"),
            statement(11_456, P585="2019"),
        ],
        "10,777",
    ),
    "an estimate": ("10,123 (2010)", [OLD, statement(11_456, P585="2019", P459="Q791801")], "11,456"),
    "another unit": ("10,123 (2010)", [OLD, statement((11_456, "Q712226"), P585="2019")], None),
    "the metropolis": ("10,123 (2018)", [statement(14_500, P585="2019")], ""),
    "always the metropolis": (
        "10,123 (2000)",
        [statement(14_000, P585="2000"), statement(14_500, P585="2019")],
        "",
    ),
    "two ways of counting": (
        "10,123 (2010)",
        [OLD, statement(10_900, P585="2010"), statement(11_456, P585="2019")],
        "",
    ),
    "rivals": ("10,123 (2010)", [statement(8_500, P585="2019"), statement(12_500, P585="2019")], ""),
    "forecast": ("10,123 (2010)", [OLD, statement(11_456, P585="2090")], ""),
    "forecast whose year came": ("10,123 (2010)", [OLD, statement(11_456, P585="2022")], ""),
    "foretold": ("10,123 (2010)", [OLD, statement(11_456, P585="2020", cites={"P813": "2015"})], ""),
    "before a forecast": (
        "10,123 (2010)",
        [statement(10_900, P585="2015"), statement(11_456, P585="2090")],
        "10,900",
    ),
    "once ours": (["10,456 (2008)", "10,123 (2010)"], [statement(10_456, P585="2019")], None),
    "unknown value": ("10,123 (2010)", [OLD, statement(None, P585="2019")], None),
}


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    cases = fine_towns()
    for number, (title, (said, statements, _)) in enumerate(FIGURES.items(), 1):
        texts = [box(inhabitants=value) for value in (said if isinstance(said, list) else [said])]
        cases[title] = texts, item(number, enwiki=title, P1082=statements)
    return Files(tmp_path_factory.mktemp("figures")).judge(cases)


@pytest.mark.parametrize("title", FIGURES)
def test_figures(figures, title):
    row = figures.get(title)
    assert (row and ("" if row["held"] else row["expected"])) == FIGURES[title][2]


def test_a_row_gives_the_value_its_date_and_its_source(figures):
    row = figures["later"]
    assert row["reason"] == "This figure is for 2010; Wikidata has one for 2019."
    assert row["source"] == "https://www.wikidata.org/w/index.php?title=Q1"
    assert row["patch"]["inhabitants"].startswith("11,456 (2019)<ref>")
    assert "https://census.example/a%20b%7Cc" in row["patch"]["inhabitants"]
    assert not [title for title in figures if title.startswith("Fine")]


def test_the_profile_gives_a_start_and_money_is_not_converted(tmp_path):
    def firm(number, unit):
        revenue = [statement((5_200_000_000, unit), P585="2020")]
        return box("Infobox company", revenue="US$4.3 billion (2018)"), item(
            number, enwiki=unit, P2139=revenue
        )

    found = Files(tmp_path).judge({DOLLAR: firm(1, DOLLAR), EURO: firm(2, EURO)})
    assert {title: row["patch"]["revenue"][:21] for title, row in found.items()} == {
        DOLLAR: "US$5.2 billion (2020)"
    }


def test_the_field_that_dates_a_figure_is_learned_and_patched(tmp_path):
    cases = {
        title: (box(n=text.split("= ")[1][:6], built=1900, w=2018), entity)
        for title, (text, entity) in fine_towns().items()
    }
    cases["Old"] = (
        box(n="10,123", built=1900, w=2010),
        item(1, enwiki="Old", P1082=[statement(11_456, P585="2019")]),
    )
    [row] = Files(tmp_path).judge(cases).values()
    assert row["patch"].keys() == {"n", "w"}
    assert row["patch"]["w"] == "2019"


def test_a_new_statement_waits_and_an_old_one_outlives_other_edits(tmp_path):
    files, later = Files(tmp_path), [statement(11_456, P585="2019")]
    text = box(inhabitants="10,123 (2010)")
    cases = fine_towns() | {
        "Old": (text, item(1, enwiki="Old", P1082=later)),
        "New": (text, item(2, enwiki="New", P1082=later, modified=just_now())),
    }
    assert "too new" in files.judge(cases)["New"]["held"]
    vandalised = [*later, statement(11_999, P585="2020")]
    files.compare([item(1, enwiki="Old", P1082=vandalised, modified=just_now(), revision=2)])
    assert {title: row["expected"] for title, row in files.rows().items()} == {"Old": "11,456"}


def test_training_before_comparing_gives_the_same(tmp_path):
    files, cases = Files(tmp_path), fine_towns()
    cases["Old"] = (
        box(inhabitants="10,123 (2010)"),
        item(1, enwiki="Old", P1082=[statement(11_456, P585="2019")]),
    )
    files.ingest(
        {title: text for title, (text, _) in cases.items()} | {f"Other {n}": box(a=n) for n in range(60)}
    )
    factwatch("train", "--db", files.db)
    files.compare([entity for _, entity in cases.values()])
    assert list(files.rows()) == ["Old"]


ANN, BOB, CY, DEAD, NAMELESS, GOAT = (f"Q{number}" for number in range(901, 907))
PEOPLE = [
    item(901, "Ann Ames", enwiki="Ann Ames (mayor)"),
    item(902, "Bob Birk", enwiki="Bob Birk"),
    item(903, "Cy Cole"),
    item(904, "Di Dorn", P570=[statement("2020-06-05")]),
    item(905),
    item(906, "goat", enwiki="Goat"),
]
LEFT = statement(ANN, P580="2012", P582="2020-06-30")
CAME = statement(BOB, P580="2020-07-01", cites=CENSUS)
HOLDERS = {
    "successor": ("[[Ann Ames (mayor)|A. Ames]]", [LEFT, CAME], "Bob Birk"),
    "no link": ("Ann Ames (Green)", [LEFT, statement(CY, P580="2020-07-01", cites=CENSUS)], "unnamed"),
    "no source": ("Ann Ames", [LEFT, statement(BOB, P580="2020-07-01")], "unnamed"),
    "a goat": ("Ann Ames", [LEFT, statement(GOAT, P580="2020-07-01", cites=CENSUS)], ""),
    "two on": (
        "Ann Ames",
        [LEFT, statement(CY, P580="2020-07", P582="2020-09"), statement(BOB, P580="2020-09", cites=CENSUS)],
        "Bob Birk",
    ),
    "preferred without dates": ("Ann Ames", [LEFT, statement(BOB, "preferred", CENSUS)], "Bob Birk"),
    "died by Wikidata alone": ("Di Dorn", [statement(DEAD, P580="2012")], None),
    "serving": ("Bob Birk", [LEFT, CAME], None),
    "a namesake": ("Ann Ames Jr.", [LEFT, CAME], None),
    "no successor": ("Ann Ames", [LEFT], None),
    "vacant": ("Ann Ames", [LEFT, statement(None, P580="2020-07-01")], None),
    "no name": ("Ann Ames", [LEFT, statement(NAMELESS, P580="2020-07-01")], None),
    "no dates": ("Ann Ames", [statement(ANN), statement(BOB)], None),
    "undated other": ("Ann Ames", [LEFT, statement(BOB)], None),
    "predecessor left open": ("Ann Ames", [LEFT, statement(BOB, P580="2001")], None),
    "elected again": ("Ann Ames", [LEFT, CAME, statement(ANN, P580="2020-12")], None),
    "not yet": ("Ann Ames", [statement(ANN, P580="2012", P582="2090"), statement(BOB, P580="2090")], None),
    "deprecated": ("Ann Ames", [LEFT, CAME | {"rank": "deprecated"}], None),
    "two successors": ("Ann Ames", [LEFT, CAME, statement(CY, P580="2020-07-01")], None),
    "told as past": ("Ann Ames (2012–2020)", [LEFT, CAME], None),
    "written since": (
        ["Bob Birk", "Ann Ames"],
        [statement(ANN, P582="2019"), statement(BOB, P580="2019")],
        "",
    ),
}


@pytest.fixture(scope="module")
def holders(tmp_path_factory):
    cases = {}
    for n in range(20):
        founder = "Bob Birk" if n % 3 == 0 else "Ed Eck"
        text = (
            box(head="[[Bob Birk]]", founder=founder),
            box("Infobox firm", staff="Cy Cole (chair)<br>Bob Birk (CEO)"),
        )
        cases[f"Fine {n}"] = (
            "".join(text),
            item(100 + n, enwiki=f"Fine {n}", P6=[CAME], P169=[CAME] * (n < 5)),
        )
    for number, (title, (said, terms, _)) in enumerate(HOLDERS.items(), 1):
        texts = [
            box(head=value, founder="Ann Ames") for value in (said if isinstance(said, list) else [said])
        ]
        cases[title] = texts, item(number, enwiki=title, P6=terms)
    for number, role in enumerate(("CEO", "chair"), 50):
        text = box("Infobox firm", staff=f"Ed Eck (CFO)<br>Ann Ames ({role})")
        cases[role] = text, item(number, enwiki=role, P6=[LEFT, CAME])
    cases["Bob Birk"] = "'''Bob Birk''' (born 1970) is a politician.", item(800)
    cases["Goat"] = "The '''goat''' is an animal.", item(801)
    return Files(tmp_path_factory.mktemp("holders")).judge(cases, PEOPLE)


@pytest.mark.parametrize("title", HOLDERS)
def test_holders(holders, title):
    row = holders.get(title)
    assert (row and ("" if row["held"] else row["expected"] or "unnamed")) == HOLDERS[title][2]
    assert not row or row["held"] or row["field"] == "head"


def test_a_successor_is_patched_in_as_a_link(holders):
    assert holders["successor"]["patch"]["head"].startswith("[[Bob Birk]]")
    assert not holders["no source"]["patch"] and "Birk" not in str(holders["no source"])


def test_in_a_list_only_the_learned_role_counts_and_nothing_is_patched(holders):
    assert "chair" not in holders
    assert holders["CEO"]["expected"] == "Bob Birk"
    assert not holders["CEO"]["patch"]

"""An outside fact is proposed only for the same subject, measure, method, period, currency and post."""

import re

import pytest

from dumpkit import box
from outsidekit import FINE, Files, german
from wikikit.wikibase import item, statement

DOLLAR, CENSUS, ESTIMATE = "Q4917", "Q39825", "Q791801"
CITED = {"P854": "https://news.example/a"}


def outcome(row):
    """The proposed value; "" for a held row, and None for no row."""
    return row and ("" if row["held"] else row["expected"] or "unnamed")


def town(as_of, **fields):
    known = {"subdivision_name": "[[United States]]", "population_total": "10,123"}
    return box("Infobox settlement", **known, population_as_of=as_of, **fields)


def firm(revenue, lead=""):
    return box("Infobox company", revenue=revenue) + lead


def school(**fields):
    return box("Infobox school", enrollment="4,100 (2015)", **fields)


def people(year, **qualifiers):
    return {"P1082": [statement(10_456, P585=year, **qualifiers)]}


def takings(amount=4_600_000_000, **qualifiers):
    return {"P2139": [statement((amount, DOLLAR), **qualifiers or {"P585": "2020"})]}


COUNTED = "[[2010 United States census|2010]]"
UNIVERSITY, PUPILS = box("Infobox university", name="Alder"), {"P2196": [statement(4_400, P585="2020")]}
CANADIAN = "'''Alder''' is a Canadian company."
FIGURES = {
    "an estimate for a census": (town(COUNTED), people("2019", P459=ESTIMATE), None),
    "an estimate in a census year": (town(COUNTED), people("2020", P459=ESTIMATE), None),
    "unknown for a census": (town("2010 census"), people("2019"), None),
    "a census for a census": (town(COUNTED), people("2019", P459=CENSUS), "10,456"),
    "a census by its year": (town(COUNTED), people("2020"), "10,456"),
    "beside an estimate": (town(2010, population_est="10,200", pop_est_as_of=2012), people("2019"), None),
    "a census by the source": (
        town(2010),
        {"P1082": [statement(10_123, P585="2010", P459=CENSUS), *people("2019", P459=ESTIMATE)["P1082"]]},
        None,
    ),
    "an estimate for an estimate": (town("2015 census estimate"), people("2019", P459=ESTIMATE), "10,456"),
    "a census in the field for estimates": (
        box("Infobox country", population_estimate="10,123", population_estimate_year=2015),
        people("2019", P459=CENSUS),
        None,
    ),
    "another count for our year": (
        town(2015),
        {"P1082": [statement(10_323, P585="2015"), statement(10_456, P585="2019")]},
        "",
    ),
    "two counts for our year": (
        town(2015),
        {"P1082": [statement(n, P585="2015") for n in (10_100, 10_123)] + people("2019")["P1082"]},
        "",
    ),
    "the same fiscal year": (
        firm("US$4.3 billion (FY2019)"),
        takings(P580="2019-02-01", P582="2020-01-31"),
        None,
    ),
    "the next fiscal year": (
        firm("US$4.3 billion (FY2019)"),
        takings(P580="2019-10-01", P582="2020-09-30"),
        "4.6 billion USD",
    ),
    "a restated year": (firm("US$4.61 billion (2019)"), takings(4_597_000_000), None),
    "half a year": (firm("US$4.3 billion (2018)"), takings(P580="2020-01-01", P582="2020-06-30"), None),
    "our quarter": (firm("US$4.3 billion (Q3 2018)"), takings(), None),
    "Canadian dollars": (firm("[[Canadian dollar|$]]4.3 billion (2018)"), takings(), None),
    "dollars in Canada": (firm("$4.3 billion (2018)", CANADIAN), takings(), ""),
    "US dollars in Canada": (firm("US$4.3 billion (2018)", CANADIAN), takings(), "4.6 billion USD"),
    "dollars that the source confirms": (
        firm("$4.31 billion (2018)", CANADIAN),
        {"P2139": takings(4_310_000_000, P585="2018")["P2139"] + takings()["P2139"]},
        "4.6 billion USD",
    ),
    "a school in a section": (f"{UNIVERSITY}Text.\n== Law ==\n{school()}", PUPILS, None),
    "only a school in a section": (f"Text.\n== Law ==\n{school(name='Law School')}", PUPILS, None),
    "a school of another name": (UNIVERSITY + school(name="Alder Law School"), PUPILS, None),
    "a second box of the same name": (
        f"{UNIVERSITY}Text.\n== Law ==\n{school(name='Alder')}",
        PUPILS,
        "4,400",
    ),
}


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    cases = {
        title: (text, item(number, enwiki=title, **claims))
        for number, (title, (text, claims, _)) in enumerate(FIGURES.items(), 1)
    }
    # One at a time, or the pages would teach that their fields are loose.
    return lambda title: Files(tmp_path_factory.mktemp("figure")).judge({title: cases[title]}).get(title)


@pytest.mark.parametrize("title", FIGURES)
def test_figures(figures, title):
    assert outcome(figures(title)) == FIGURES[title][2]


def sister_rows(folder, said):
    """`said` has our fields and the German ones, by title."""
    cases = {
        title: (box("Infobox firm", **ours), item(number, enwiki=title, dewiki=title))
        for number, (title, (ours, _)) in enumerate(said.items(), 1)
    }
    return Files(folder).judge(cases, dewiki={title: ["", german(**de)] for title, (_, de) in said.items()})


def from_sister(folder, said):
    return {title: outcome(row) for title, row in sister_rows(folder, said).items()}


@pytest.mark.parametrize("write", ["{} ({})".format, None], ids=["in the value", "in the dating field"])
def test_a_sisters_words_tell_a_quarter_an_estimate_and_a_forecast(tmp_path, write):
    def theirs(amount, date):
        return {"Umsatz": write(amount, date)} if write else {"Umsatz": amount, "Stand": date}

    said = {
        f"Fine {n}": ({"takings": f"US${n + 7}.13 billion (2019)"}, theirs(f"{n + 7},13 Mrd. USD", 2019))
        for n in range(FINE)
    }
    for date in (
        "2020",
        "Q1 2020",
        "Januar bis September 2020",
        "vorläufig 2020",
        "Halbjahr 2020",
        "Schätzung 2020",
        "Prognose 2020",
        "2020, Mutterkonzern",
        "Ziel 2020",
    ):
        said[date] = {"takings": "US$4.31 billion (2018)"}, theirs("5,27 Mrd. USD", date)
    found = from_sister(tmp_path, said)
    assert {title: value for title, value in found.items() if value} == {"2020": "5.27 billion USD"}
    assert found["Prognose 2020"] == ""


@pytest.mark.parametrize(("far", "expected"), [(1, "2,345"), (4, "")])
def test_fields_that_are_often_far_apart_give_no_row(tmp_path, far, expected):
    said = {"Alder": ({"clerks": "2,123 (2016)"}, {"Mitarbeiter": "2345 (2020)"})}
    for n in range(FINE + far):
        staff = 3_011 + 457 * n
        said[f"Other {n}"] = (
            {"clerks": f"{staff} (2019)"},
            {"Mitarbeiter": f"{staff * (1 + (n < far))} (2019)"},
        )
    assert from_sister(tmp_path, said) == {"Alder": expected}


def test_a_figure_that_a_sister_has_as_something_else_or_that_is_far_off_is_held(tmp_path):
    said = {
        f"Fine {n}": ({"pupils": f"{13_011 + 457 * n} (2019)"}, {"Schüler": f"{13_011 + 457 * n} (2019)"})
        for n in range(FINE)
    }
    ours = {"pupils": "21,234 (2016)"}
    said["whole"] = ours, {"Schüler": "23456 (2020)"}
    said["part"] = ours, {"Schüler": "23456 (2020)", "Unterstufe": "21234"}
    assert from_sister(tmp_path, said) == {"whole": "23,456", "part": ""}


def test_a_plain_year_is_not_written_as_a_season(tmp_path):
    said = {"Alder": ({"pupils": "21,234 (2017–18)"}, {"Schüler": "22456 (2020)"})}
    row = sister_rows(tmp_path, fine_pupils() | said)["Alder"]
    assert (row["expected"], row["patch"]) == ("22,456", {})


def test_a_citation_keeps_its_author_page_and_language(tmp_path):
    cited = "{{Internetquelle |autor=Al Birk |url=https://a.example/b |titel=B |seiten=12 |sprache=de}}"
    said = {"Alder": ({"pupils": "21,234 (2017)"}, {"Schüler": f"22456 (2020)<ref>{cited}</ref>"})}
    new = sister_rows(tmp_path, fine_pupils() | said)["Alder"]["patch"]["pupils"]
    assert all(part in new for part in ("|author=Al Birk", "|page=12", "|language=de"))


def test_one_countrys_count_is_not_the_whole(tmp_path):
    said = {
        text: ({"pupils": "21,234 (2017)"}, {"Schüler": text})
        for text in ("22456 in Deutschland (2020)", "22456 (2020)")
    }
    assert from_sister(tmp_path, fine_pupils() | said) == {"22456 (2020)": "22,456"}


@pytest.mark.parametrize(
    ("cited", "address"),
    [
        ("{{Internetquelle |url=https://a.example/b |titel=B |datum=2018-03-05 |abruf=2018-04-01}}", ""),
        ("{{Internetquelle |url=https://a.example/b |titel=B |abruf=2021-04-01}}", "https://a.example/b"),
        (
            "{{Webarchiv |url=https://a.example/b |wayback=20210401120000 |text=B}}",
            "https://web.archive.org/web/20210401120000/https://a.example/b",
        ),
    ],
)
def test_a_citation_must_be_able_to_hold_the_figure(tmp_path, cited, address):
    said = {"Alder": ({"pupils": "21,234 (2017)"}, {"Schüler": f"22456 (2020)<ref>{cited}</ref>"})}
    assert sister_rows(tmp_path, fine_pupils() | said)["Alder"]["citation"] == address


def fine_pupils(field="pupils"):
    figures = (f"{13_011 + 457 * n} (2019)" for n in range(FINE))
    return {f"Fine {n}": ({field: figure}, {"Schüler": figure}) for n, figure in enumerate(figures)}


@pytest.mark.parametrize(
    ("ours", "theirs", "written"),
    [
        ("21,234 (2017)", "23456 (WS 2020/21)", "23,456 (2020)"),
        ("21,234 (2017–18)", "23456 (WS 2020/21)", "23,456 (2020–21)"),
        ("21,234 (2020)", "21456 (WS 2020/21)", None),
        ("21,234 (2020)", "21456 (3. Januar 2021)", None),
        ("21,234 (2020)", "21456 (1. Januar 2021)", "21,456 (2021)"),
    ],
)
def test_a_count_for_a_winter_or_a_fiscal_years_last_week_is_of_the_old_year(tmp_path, ours, theirs, written):
    said = fine_pupils() | {"Alder": ({"pupils": ours}, {"Schüler": theirs})}
    row = sister_rows(tmp_path, said).get("Alder")
    assert (row and row["patch"]["pupils"]) == written


@pytest.mark.parametrize(
    ("country", "theirs", "is_listed"),
    [
        ("Canada", "5,27 Mrd. $", False),
        ("Canada", "5,27 Mrd. USD", True),
        ("United States", "5,27 Mrd. $", True),
    ],
)
def test_a_sisters_bare_dollar_may_be_the_countrys_own(tmp_path, country, theirs, is_listed):
    said = {
        f"Fine {n}": ({"takings": f"US${n + 7}.13 billion (2019)"}, {"Umsatz": f"{n + 7},13 Mrd. USD (2019)"})
        for n in range(FINE)
    }
    said["Alder"] = {"takings": "US$4.31 billion (2018)", "country": country}, {"Umsatz": f"{theirs} (2020)"}
    assert bool(from_sister(tmp_path, said)["Alder"]) == is_listed


@pytest.mark.parametrize(("later", "expected"), [(4_310, "4,310"), (5_671, "")])
def test_the_total_does_not_replace_a_part(tmp_path, later, expected):
    ours = {"academic_staff": "4,062 (2012)", "administrative_staff": "1,581"}
    said = fine_pupils("academic_staff") | {"Alder": (ours, {"Schüler": f"{later} (2020)"})}
    assert from_sister(tmp_path, said) == {"Alder": expected}


def test_confidence_follows_the_citation_and_the_pages_that_bear_the_rule_out(tmp_path_factory):
    def confidence(pages, cited=""):
        said = dict(list(fine_pupils().items())[:pages])
        said["Alder"] = {"pupils": "21,234 (2017)"}, {"Schüler": f"23456 (2020){cited}"}
        return sister_rows(tmp_path_factory.mktemp("rows"), said)["Alder"]["confidence"]

    assert (
        confidence(3) < confidence(FINE) < 0.95 < confidence(FINE, "<ref>[https://amt.example/a Zahl]</ref>")
    )


def leader(name, title="Mayor", **more):
    return box("Infobox settlement", leader_title=title, leader_name=name, **more), "P6"


def boss(people):
    return box("Infobox company", key_people=people), "P169"


ANN, BOB = "[[Ann Lee]]", "Bob Birk"
HOLDERS = {
    "mayor": (*leader(ANN), BOB),
    "lord mayor": (*leader(ANN, "[[Lord Mayor]]"), BOB),
    "with the party": (*leader(f"{ANN}, [[Green Party (Norvia)|Green]]"), BOB),
    "with another": (*leader(f"{ANN}, [[Cy Cole]]"), None),
    "term in a slot": (*leader(ANN, leader_title1="Term ends", leader_name1="31 December 2020"), BOB),
    "term in a field": (*leader(ANN, term_ends="2020"), BOB),
    "another's term": (*leader(ANN, leader_title1="Clerk", leader_name1="Cy", term_ends="2020"), BOB),
    "no title": (*leader(ANN, ""), BOB),
    "MP": (*leader(ANN, "MP"), None),
    "councillor": (*leader(ANN, "Councillor"), None),
    "deputy": (*leader(ANN, "Deputy Mayor"), None),
    "deputy beside the name": (*leader(f"{ANN} (deputy)", ""), None),
    "a namesake": (*leader("[[Ann Lee (born 1980)|Ann Lee]]"), None),
    "a redirect": (*leader("[[Annie Lee]]"), BOB),
    "a redirect to another": (*leader("[[A. Lee|Ann Lee]]"), None),
    "CEO": (*boss(f"{ANN} ([[Chief executive officer|CEO]])"), BOB),
    "CEO in a list": (*boss(f"Cy Cole (chair)<br>{ANN}, CEO"), BOB),
    "CEO in a template": (
        *boss(f"{{{{ubl|{ANN} ([[Chief executive officer|CEO]])|[[Cy Cole]] (chair)}}}}"),
        BOB,
    ),
    "CEO with a source": (*boss(f"Cy Cole (chair)<br>{ANN} (CEO)<ref>The board</ref>"), BOB),
    "the president moves up": (*boss(f"[[Bob Birk]] (president)<br>{ANN} (CEO)"), BOB),
    "founder and CEO": (*boss(f"{ANN} (founder and CEO)"), BOB),
    "chair": (*boss(f"{ANN} (chair)"), None),
    "no role": (*boss(ANN), None),
    "former CEO": (*boss(f"{ANN} (founder, former CEO)"), None),
}


@pytest.fixture(scope="module")
def holders(tmp_path_factory):
    terms = [statement("Q901", P580="2012", P582="2020"), statement("Q902", P580="2020", cites=CITED)]
    files = Files(tmp_path_factory.mktemp("holders"))
    files.ingest(
        {title: text for title, (text, _, _) in HOLDERS.items()}
        | {BOB: "'''Bob Birk''' (born 1970) is a politician."}
        | {"Annie Lee": "#REDIRECT [[Ann Lee]]", "A. Lee": "#REDIRECT [[Amy Lee]]"}
    )
    items = [
        item(number, enwiki=title, **{property_: terms})
        for number, (title, (_, property_, _)) in enumerate(HOLDERS.items(), 1)
    ]
    files.compare([*items, item(901, enwiki="Ann Lee"), item(902, enwiki=BOB)])
    return files.rows()


@pytest.mark.parametrize("title", HOLDERS)
def test_holders(holders, title):
    assert outcome(holders.get(title)) == HOLDERS[title][2]


@pytest.mark.parametrize(
    ("title", "emptied"),
    [
        ("with the party", []),
        ("term in a slot", ["leader_name1", "leader_title1"]),
        ("term in a field", ["term_ends"]),
        ("another's term", []),
    ],
)
def test_the_old_holders_party_and_term_go_with_them(holders, title, emptied):
    patch = dict(holders[title]["patch"])
    assert patch.pop("leader_name").partition("<ref")[0] == "[[Bob Birk]]"
    assert patch == dict.fromkeys(emptied, "")


def test_only_the_holders_own_line_of_a_list_changes(holders):
    new = re.sub("<ref>.*</ref>", "REF", holders["CEO in a template"]["patch"]["key_people"])
    assert new == "{{ubl|[[Bob Birk]] ([[Chief executive officer|CEO]])REF|[[Cy Cole]] (chair)}}"
    assert holders["CEO with a source"]["no_fix"] == "source"
    assert not holders["the president moves up"]["patch"]


def test_a_successor_is_not_written_in_as_the_founder(holders):
    assert holders["CEO"]["patch"] and not holders["founder and CEO"]["patch"]


def test_a_field_of_founders_is_not_learned_to_hold_the_chief(tmp_path):
    first, cases = statement("Q901", P580="2012"), {}
    for n in range(FINE):
        cases[f"Fine {n}"] = box(founder=ANN), item(n + 1, enwiki=f"Fine {n}", P169=[first])
    terms = [statement("Q901", P580="2012", P582="2020"), statement("Q902", P580="2020")]
    cases["Alder"] = box(founder=ANN), item(50, enwiki="Alder", P169=terms)
    assert not Files(tmp_path).judge(cases, [item(901, enwiki="Ann Lee"), item(902, enwiki=BOB)])


@pytest.mark.parametrize(("joined", "expected"), [(["Q3"], None), (["Q3", "Q4"], "Elm F.C.")])
def test_a_national_team_is_no_club(tmp_path, joined, expected):
    titles = "Birch F.C.", "Norvia national under-21 football team", "Elm F.C."
    files = Files(tmp_path)
    clubs = {title: box("Infobox football club", name=title) for title in titles}
    files.ingest({"Ann Lee": box("Infobox football biography", currentclub="[[Birch F.C.]]")} | clubs)
    terms = [statement("Q2", P582="2020"), *(statement(team, P580="2020", cites=CITED) for team in joined)]
    teams = [item(number, enwiki=title) for number, title in enumerate(titles, 2)]
    files.compare([item(1, enwiki="Ann Lee", P54=terms), *teams])
    assert outcome(files.rows().get("Ann Lee")) == expected

"""What is said of people: of their deaths, and on the word of another wiki."""

from datetime import UTC, datetime, timedelta

import pytest

from dumpkit import box, rows
from outsidekit import Files, fine_towns
from wikikit.wikibase import item, statement

CITED = {"P854": "https://news.example/a", "P1476": {"text": "The CEO is a crook", "language": "en"}}


def biography(lead, categories="", place="Oakby", **fields):
    infobox = box("Infobox officeholder", birth_date="1 May 1950", **fields)
    return f"{infobox}'''Ann Lee''' {lead} a politician of [[{place}]].\n[[Category:1950 births]]{categories}"


def dead(year=2020, **parts):
    lead = f"(1 May {min(1950, year - 60)} – 5 June {year}) was"
    return biography(lead, f"[[Category:{year} deaths]]", death_date=f"5 June {year}", **parts)


ALIVE, LIVING = "(born 1 May 1950) is", "[[Category:Living people]]"
ARTICLES = {
    "throughout": (dead(), True),
    "alive": (biography(ALIVE, LIVING), False),
    "by a field alone": (biography(ALIVE, death_date="5 June 2020"), False),
    "by a field, against the category": (biography(ALIVE, LIVING, death_date="5 June 2020"), False),
    "by all but the category": (dead() + LIVING, False),
    "by all but the infobox": (biography("(1950–2020) was", "[[Category:2020 deaths]]"), False),
    "in two years": (dead().replace("2020 deaths", "2011 deaths"), False),
    "a namesake of old": (dead(1631), False),
    "a namesake from elsewhere": (dead(place="Elmby"), False),
    "named in passing": (dead(place="Elmby") + "\nShe starred in ''Leaving Oakby''.", False),
    "the mayor's mother": (dead(place="Elmby") + "\nHer daughter is the mayor of [[Oakby]].", False),
    "with the post": (dead(place="Elmby") + "\nShe became mayor of Oakby in 1990.", True),
    "only of late": ([biography(ALIVE, LIVING)] * 3 + [dead()], False),
}


@pytest.mark.parametrize("named", ["[[Ann Lee]]", "Ann Lee"], ids=["linked", "through Wikidata"])
@pytest.mark.parametrize("case", ARTICLES)
def test_a_death_is_told_only_if_their_own_article_has_long_said_so_throughout(tmp_path, named, case):
    files, (text, is_told) = Files(tmp_path), ARTICLES[case]
    files.ingest(
        {"Oakby": box("Infobox settlement", leader_title="Mayor", leader_name=named), "Ann Lee": text}
    )
    died = [statement("1631-06-05" if "of old" in case else "2020-06-05")]
    files.compare([item(1, enwiki="Oakby", P6=[statement("Q2")]), item(2, enwiki="Ann Lee", P570=died)])
    reasons = [row["reason"] for row in rows("stale", "--db", files.db) if row["page"] == "Oakby"]
    assert len(reasons) == is_told and all("5 June 2020" in reason for reason in reasons)


def test_a_link_that_shows_another_name_tells_of_no_death(tmp_path):
    files = Files(tmp_path)
    files.ingest(
        {"Oakby": box("Infobox settlement", leader_name="[[Ann Lee|Ann Lee Jr.]]"), "Ann Lee": dead()}
    )
    assert not rows("stale", "--db", files.db)


def test_a_merged_item_tells_of_no_death(tmp_path):
    files = Files(tmp_path)
    town = box("Infobox settlement", leader_name="[[Ann Lee (mayor)|Ann Lee]]")
    files.ingest({"Oakby": town, "Ann Lee": dead()})
    merged = item(2, "Ann Lee", enwiki="Ann Lee", P570=[statement("2020-06-05")])
    files.compare([item(1, enwiki="Oakby", P6=[statement("Q2")]), merged])
    assert not rows("stale", "--db", files.db, "--all")


def test_a_name_that_was_written_after_the_death_is_of_someone_else(tmp_path):
    files, towns = (
        Files(tmp_path),
        [box("Infobox settlement", leader_name=name) for name in ("Bo", "[[Ann Lee]]")],
    )
    files.ingest({"Oakby": towns, "Ann Lee": dead()})
    assert not rows("stale", "--db", files.db)


@pytest.mark.parametrize(("lead", "listed"), [(ALIVE, False), ("(1 May 1950 – 5 June 2020) was", True)])
def test_an_open_term_is_not_closed_by_a_death_date_alone(tmp_path, lead, listed):
    files = Files(tmp_path)
    files.ingest({"Ann Lee": biography(lead, death_date="5 June 2020", years_active="1980–present")})
    assert any("death" in row["reason"] for row in rows("stale", "--db", files.db)) == listed


@pytest.mark.parametrize(
    ("cites", "new", "expected"),
    [
        (CITED, "Q3", "Blue Party"),
        (None, "Q3", None),
        ({"P248": "Q5"}, "Q3", None),
        (CITED, "Q4", None),
        (CITED, "Q6", None),
    ],
    ids=["cited", "uncited", "from a Wikipedia", "a goat", "a party that has ended"],
)
def test_a_living_persons_party_changes_only_with_a_source(tmp_path, cites, new, expected):
    files, terms = Files(tmp_path), [statement("Q2", P582="2019"), statement(new, P580="2019", cites=cites)]
    files.ingest(
        {
            "Ann Lee": biography(ALIVE, LIVING, party="[[Green Party]]<ref>A register</ref>"),
            "Blue Party": "The '''Blue Party''' is a political party.",
            "Goat": "The '''goat''' is an animal.",
            "Old Party": "The '''Old Party''' was a political party.\n[[Category:1945 disestablishments]]",
        }
    )
    others = [
        item(number, enwiki=title) for number, title in enumerate(("Green Party", "Blue Party", "Goat"), 2)
    ]
    files.compare(
        [
            item(1, enwiki="Ann Lee", P102=terms),
            *others,
            item(5, "Spanish Wikipedia"),
            item(6, enwiki="Old Party"),
        ]
    )
    assert [row["expected"] for row in files.rows().values()] == ([expected] if expected else [])


@pytest.mark.parametrize(("cites", "is_listed"), [(CITED, True), (None, False)])
def test_a_figure_about_a_living_person_needs_a_source(tmp_path, cites, is_listed):
    later = [statement(11_456, P585="2019", cites=cites)]
    person = box(inhabitants="10,123 (2010)"), item(1, enwiki="Ann", P1082=later, P31=[statement("Q5")])
    assert bool(Files(tmp_path).judge(fine_towns() | {"Ann": person})["Ann"]["held"]) != is_listed


@pytest.mark.parametrize("modified", [None, "new"], ids=["without a time", "edited of late"])
def test_a_files_citation_is_withheld_until_it_has_stood_for_long(tmp_path, modified):
    when = modified and f"{datetime.now(UTC) - timedelta(days=2):%Y-%m-%dT%H:%M:%SZ}"
    later = item(1, enwiki="Ash", P1082=[statement(11_456, P585="2019", cites=CITED)], modified=when)
    row = Files(tmp_path).judge(fine_towns() | {"Ash": (box(inhabitants="10,123 (2010)"), later)})["Ash"]
    assert (row["expected"], row["held"], row["patch"]) == ("11,456", "", {})
    assert "crook" not in str(row) and "news.example" not in str(row)


OWNERS = {
    "a firm": (
        "'''Bolt''' is a Danish shipping and logistics group.",
        box("Infobox company", name="Bolt"),
        True,
    ),
    "defined as one": ("'''Bolt''' is a Danish bank based in Aarhus.", "", True),
    "like the last": ("'''Bolt''' is a trust.", box("Infobox trust", name="Bolt"), True),
    "the mascot": ("'''Bolt''' is a goat that is the mascot of [[Tuvold]].", "", False),
    "a pet": ("'''Bolt''' is a company dog.", box("Infobox animal", name="Bolt"), False),
    "a species": ("The '''bolt''' is a frog of which one parent guards the eggs.", "", False),
    "a product": ("'''Bolt''' is a drink sold by the company [[Tuvold]].", "", False),
}


@pytest.mark.parametrize("case", OWNERS)
def test_a_place_that_things_hold_goes_only_to_a_thing_of_its_kind(tmp_path, case):
    files, (lead, infobox, fits) = Files(tmp_path), OWNERS[case]
    firm, former = box("Infobox company", parent="[[Elm]]"), box("Infobox trust", name="Elm")
    files.ingest({"Tuvold": firm, "Elm": former, "Bolt": infobox + lead})
    terms = [statement("Q2", P582="2019"), statement("Q3", P580="2019")]
    files.compare([item(1, enwiki="Tuvold", P749=terms), item(2, enwiki="Elm"), item(3, enwiki="Bolt")])
    assert [row["expected"] for row in files.rows().values()] == ["Bolt"] * fits

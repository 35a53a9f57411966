"""`explain` tells of every field how it was read, and why it is or is not listed."""

import pytest

from dumpkit import box, dump, factwatch, ingest, page, revision, rows

FIRM = (
    box(
        "Infobox company",
        name="Acme",
        logo="Acme logo.svg",
        revenue="{{increase}} {{US$|1.2 billion}} (FY2013)<ref>Annual report</ref>",
        num_employees="4,500 (2019)",
        assets="{{wikidata|property|P2403}}",
        equity="$3 million (2012){{Update after|2030}}",
    )
    + "'''Acme''' is a company that makes anvils."
)


@pytest.fixture
def db(tmp_path):
    ingest(path := tmp_path / "w.db", dump(page(1, "Acme Inc.", [revision(1, FIRM)])))
    return path


def test_each_field_has_its_reading_and_verdict(db):
    found = {row["field"]: row for row in rows("explain", "Acme Inc.", "--db", db)}
    assert {name: row["verdict"] for name, row in found.items()} == {
        "name": "static",
        "logo": "unread",
        "revenue": "due",
        "num_employees": "fine",
        "assets": "unread",
        "equity": "held",
    }
    assert [found["revenue"][key] for key in ("amount", "unit", "as_of")] == [1_200_000_000, "USD", "2013"]
    assert "template fills it" in found["assets"]["reason"]


@pytest.mark.parametrize("typed", ["acme_inc.", "[[Acme Inc.]]", "https://en.wiki.example/wiki/Acme_Inc."])
def test_a_title_is_taken_as_people_type_it(db, typed):
    assert factwatch("explain", typed, "--db", db).stdout.startswith("Acme Inc.: 1 due, 1 held")


def test_what_is_not_known_is_called_neither_fine_nor_static(tmp_path):
    text = box("Infobox company", revenue="$5 million", mascot="Bob", founded="1 May 1950", owl="Two")
    ingest(db := tmp_path / "w.db", dump(page(1, "A", [revision(1, text)])))
    verdicts = {row["field"]: row["verdict"] for row in rows("explain", "A", "--db", db)}
    assert verdicts == {"revenue": "unknown", "mascot": "unknown", "founded": "static", "owl": "unknown"}
    assert "      mascot, owl\n" in factwatch("explain", "A", "--db", db).stdout


def test_a_near_title_is_suggested(db):
    assert "did you mean Acme Inc.?" in factwatch("explain", "Acne Inc", "--db", db, ok=False).stderr


def test_an_unknown_title_is_named(db):
    assert (
        "no article is called Acne in the database"
        in factwatch("explain", "Acne", "--db", db, ok=False).stderr
    )


def test_a_census_of_a_generation_ago_is_due_on_a_page_without_history(tmp_path):
    text = box(
        "Infobox settlement", subdivision_name="{{IND}}", population_total="4,210", population_as_of=2001
    )
    ingest(db := tmp_path / "w.db", dump(page(1, "Nagar", [revision(1, text, day=365 * 10)])))
    assert [row["field"] for row in rows("stale", "--db", db, "--all")] == ["population_total"]


def test_a_fix_is_shown_as_a_diff(tmp_path):
    factwatch("demo", "--dir", tmp_path)
    lines = factwatch("explain", "Shamwick", "--db", tmp_path / "demo.db").stdout.split("\n")
    assert [line.split("=")[0].strip() for line in lines if "| density" in line] == [
        "-| density",
        "+| density",
    ]


@pytest.mark.wiki
def test_it_fetches_an_article_and_needs_no_database(bot, no_account):
    bot.wiki.ann.edit("Acme Inc.", FIRM)
    bot.wiki.ann.edit("Acme", "#REDIRECT [[Acme Inc.]]")
    found = rows("explain", "Acme", "--wiki", bot.wiki.server.api, "--db", "none.db")
    assert {(row["page"], row["verdict"]) for row in found if row["field"] == "revenue"} == {
        ("Acme Inc.", "due")
    }
    assert not list(bot.folder.glob("none.db*"))

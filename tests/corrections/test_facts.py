"""A fact is one entry, and is found by its title, its kind and its old value."""

import pytest

from akbkit import dropped, edited, history, mined, needs_language
from dumpkit import box, factwatch, rows

pytestmark = needs_language

BAND = "'''Redfern''' is an American band formed in {} in Austin, Texas."
SINGER = "'''Ann Quill''' is a singer. {}\n\n[[Category:Living people]]"


def active(years, **fields):
    return box("Infobox musical artist", years_active=years, **fields)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    edits = {
        "Redfern (band)": [active(f"{year}–present") + BAND.format(year) for year in (1996, 1994)],
        "Ann Quill": [
            box("Infobox person", birth_date=f"10 January {born}")
            + active(f"{start}–present")
            + SINGER.format(f"Quill released Zebra in {release}.")
            for born, start, release in ((1969, 1987, 1998), (1970, 1985, 1997))
        ],
        "Oakfield": [f"Oakfield is a band. Its label was founded in {year}." for year in (1990, 1991)],
    }
    pages = (
        history(at, name, *texts, comments=["wrong"]) for at, (name, texts) in enumerate(edits.items(), 1)
    )
    mined(path := tmp_path_factory.mktemp("facts") / "w.db", *pages)
    path.with_name("akb.jsonl").write_text(
        factwatch("akb", "--share", "--format", "jsonl", "--db", path).stdout
    )
    return path


def check(db, tmp_path, text):
    """The new values by the database, and by its public export."""
    (file := tmp_path / "a.txt").write_text(text, "utf-8")
    sources = ("--db", db), ("--db", tmp_path / "none.db", "--akb", db.with_name("akb.jsonl"))
    found = (rows("check", file, *source) for source in sources)
    return [[row["new"] for row in own if row["kind"] == "known-mistake"] for own in found]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Redfern was formed in 1996.", "1994"),
        ("Redfern formed in Austin in March 1996.", "1994"),
        ("The band Redfern was founded in 1996.", "1994"),
        (BAND.format(1996), "1994"),
        ("Redfern has been active since 1996.", "1994"),
        (active("1996–2001") + "Redfern is a band.", "1994"),
        ("Ann Quill began her career in 1987.", "1985"),
    ],
)
def test_an_entry_needs_no_sentence_to_be_found(db, tmp_path, text, new):
    assert check(db, tmp_path, text) == [[new], [new]]


@pytest.mark.parametrize(
    "text",
    [
        "Redfern was formed in 1994.",
        "Redfern was not formed in 1996.",
        "Redfern was formed before 1996.",
        "Redfern was re-formed in 1996.",
        "Redfern toured in 1996.",
        "Redfern formed a label in 1996.",
        "Redfern's label was formed in 1996.",
        "Redfern Bank was founded in 1996.",
        "A tribute to Redfern was formed in 1996.",
        "Redfern was formed in 1990 and signed in 1996.",
        "Redfern is a band. Oakfield was formed in 1996.",
        active("1990–1996") + "Redfern is a band.",
        "Ann Quill formed Zebra in 1987.",
        "Ann Quill began her acting career in 1987.",
    ],
)
def test_another_fact_of_that_year_is_not_flagged(db, tmp_path, text):
    assert check(db, tmp_path, text) == [[], []]


def test_a_date_of_something_else_in_the_article_is_not_taken_for_its_subjects(db, tmp_path):
    assert check(db, tmp_path, "Oakfield was founded in 1990.")[1] == []


def test_unusable_entries_are_counted_and_so_is_nothing(db, tmp_path):
    (file := tmp_path / "a.txt").write_text("Redfern is a band.")
    result = factwatch("check", file, "--akb", db.with_name("akb.jsonl"), "--db", tmp_path / "none.db")
    assert "2 of 4 entries cannot be used" in result.stderr
    assert result.stdout == "Nothing was found.\n"


def test_a_search_finds_a_field_by_the_words_of_prose(db):
    assert [row["field"] for row in rows("akb", "born", "1970", "--db", db)] == ["birth_date"]
    assert rows("akb", "died", "1970", "--db", db) == []


@pytest.mark.parametrize("options", [(), ("--share",), ("--dropped",)])
def test_the_table_fits_a_terminal_and_opens_with_the_correction(db, options):
    lines = factwatch("akb", "redfern", "--db", db, *options).stdout.splitlines()
    assert max(map(len, lines)) <= 80 and lines[1].startswith("Redfern (band)  1996 → 1994")
    assert options or lines[2] == "    (infobox) years active: 1996–present"


def test_a_fact_that_is_corrected_in_the_infobox_and_the_lead_is_one_entry(db):
    assert [row["fact"] for row in rows("akb", "--all", "redfern", "--db", db)] == ["start"]
    assert dropped(db) == ["duplicate"]


def test_two_facts_of_one_year_are_two_entries(tmp_path):
    old, new = (active(f"{year}–present") + f"Redfern released Zebra in {year}." for year in (1996, 1994))
    assert len(edited(tmp_path / "w.db", old, new, "wrong", title="Redfern")) == 2


def test_briefs_that_would_contradict_each_other_are_not_public(tmp_path):
    text = "Quill joined the band Zebra in {}. The tour with Elk ended in {}."
    old, new = (SINGER.format(text.format(*years)) for years in ((1973, 1973), (1974, 1972)))
    assert len(edited(db := tmp_path / "w.db", old, new, "wrong", title="Ann Quill")) == 2
    assert rows("akb", "--share", "--db", db) == []


@pytest.mark.parametrize(
    ("old", "new", "entries"),
    [
        ("1988–2015", "1992–present", [("1988", "1992", "1992–present")]),
        ("1976–1992, 1996–present", "1974–1992, 1996–2001", [("1976", "1974", "1974–1992, 1996–2001")]),
        ("1986–1990, 1998–present", "1986–1991, 1995, 1998–present", []),
        ("1980–1990", "1995–present", []),
        ("1980–1990, 1995–present", "1995–present", []),
    ],
)
def test_of_a_span_only_the_start_is_corrected(tmp_path, old, new, entries):
    found = edited(tmp_path / "w.db", active(old), active(new), "wrong")
    assert [(row["old"], row["new"], row["new_object"]) for row in found] == entries


@pytest.mark.parametrize(("verb", "is_other"), [("premiered", True), ("was founded", False)])
def test_a_date_that_changes_with_the_place_is_of_another_event_unless_there_is_only_one(
    tmp_path, verb, is_other
):
    edited(db := tmp_path / "w.db", f"In 1960, Zebra {verb} in India.", f"In 1959, Zebra {verb} in Peru.")
    assert ("another event" in dropped(db)) == is_other

"""The filters and the table of `stale`, and `check` without a database."""

import pytest

from dumpkit import box, dump, factwatch, ingest, page, revision, rows
from factwatch import Database

PROMISE = "The mill " + "that is very large and " * 6 + "will open in May 2013."
FIRM = box("Infobox Company", num_employees="4,500 (2009)") + f"'''Acme''' is a firm. {PROMISE}"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    council = box("Infobox legislature", next_election1="May 2015")
    pages = (
        page(1, "Acme Inc.", [revision(1, FIRM)]),
        page(2, "The " + "long " * 30 + "council", [revision(2, council)]),
    )
    ingest(path := tmp_path_factory.mktemp("commands") / "w.db", dump(*pages))
    return path


@pytest.mark.parametrize(
    ("filters", "fields"),
    [
        ("--page acme_Inc.", ["", "num_employees"]),
        ("--kind expired", ["", "next_election1"]),
        ("--kind expired --kind aged", ["", "next_election1", "num_employees"]),
        ("--tier due", ["num_employees"]),
        ("--template Template:infobox_company", ["num_employees"]),
        ("--field num-employees --field next_election1", ["next_election1", "num_employees"]),
        ("--page Acme_Inc. --tier stale", [""]),
        ("--field revenue", []),
    ],
)
def test_filters(db, filters, fields):
    assert sorted(row["field"] for row in rows("stale", "--db", db, *filters.split())) == fields


def test_the_api_takes_one_name_or_several(db):
    assert Database(db).stale(kind="aged") == Database(db).stale(field=["num_employees", "revenue"]) != []


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [("--kind", "expird", "expired"), ("--tier", "old", "due"), ("--page", "Acme", "Acme Inc.")],
)
def test_a_filter_that_can_match_nothing_is_an_error(db, option, typed, meant):
    assert meant in factwatch("stale", "--db", db, option, typed, ok=False).stderr


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [("--field", "employes", "num_employees"), ("--template", "company", "Infobox Company")],
)
def test_a_name_that_no_row_has_gets_a_suggestion(db, option, typed, meant):
    assert f"did you mean {meant!r}" in factwatch("stale", "--db", db, option, typed).stderr


@pytest.mark.parametrize("width", [60, 80, 140])
def test_the_table_fits_the_terminal_and_loses_no_word(db, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    table = factwatch("stale", "--db", db).stdout
    assert max(map(len, table.splitlines())) <= width
    assert PROMISE in " ".join(table.split()) and "council" in table


@pytest.mark.parametrize(
    ("name", "text", "kinds"),
    [
        ("a.wiki", FIRM, ["aged", "expired"]),
        ("a.txt", "The mill will open\nin May 2013. As of 2010, it has 5 wheels.", ["aged", "expired"]),
        ("a.wiki", "'''Elm''' is a film.\r\n== Plot ==\r\nIt will hit Earth in May 2012.\r\n", []),
        ("a.html", "<p>Her trial will <b>begin</b> in May 2013.</p>", ["expired"]),
    ],
)
def test_check_needs_no_database_and_no_language_data(tmp_path, monkeypatch, name, text, kinds):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTWATCH_DATA", str(tmp_path))
    (tmp_path / name).write_text(text)
    assert sorted(row["kind"] for row in rows("check", name)) == kinds
    assert max(map(len, factwatch("check", name).stdout.splitlines())) <= 80
    assert [path.name for path in tmp_path.iterdir()] == [name]

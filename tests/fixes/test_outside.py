"""From what another wiki says and cites to the listed fix."""

import pytest

from dumpkit import box, factwatch
from factwatch_models.detectors.outside.citations import Citations
from factwatch_models.findings.policy import one_row_for_each_fix
from factwatch_models.records import Citation
from findingkit import finding, fix, quote, reason
from fixkit import article_of
from outsidekit import Files
from wikikit.wikibase import item, statement

PAGE, ARCHIVE = "https://a.example/x", "https://archive.example/web/20200304000000/https://a.example/x"
COUNT = {"P854": PAGE, "P1476": {"text": "Count", "language": "en"}}
KEPT = Citation(PAGE, archive=ARCHIVE, archived="2020-03-04")
GONE = KEPT._replace(url=ARCHIVE, dead_url=PAGE)


@pytest.mark.parametrize(
    ("content", "cited"),
    [
        (
            f"{{{{Internetquelle|url={PAGE}|titel=T|werk=''W''|hrsg=[[H]]"
            "|datum=1. Mai 2019|abruf=2020-01-02}}",
            Citation(PAGE, "T", "W", "H", "2019-05-01", "2020-01-02"),
        ),
        (f"{{{{Internetquelle|url={PAGE}|offline=1|archiv-url={ARCHIVE}}}}}", GONE),
        (f"{{{{cite web|url={PAGE}|archiveurl={ARCHIVE}}}}}", GONE),
        (f"{{{{cite web|url={PAGE}|archive-url={ARCHIVE}|url-status=live}}}}", KEPT),
        (
            f"{{{{cite web|url={PAGE}|archive-url={ARCHIVE}|url-status=usurped}}}}",
            GONE._replace(is_usurped=True),
        ),
        (f"{{{{cite web|url={PAGE}|url-status=usurped}}}}", None),
        (f"[{PAGE} T] {{{{Toter Link|url={PAGE}}}}}", None),
        (f"[{PAGE} Spanish Wikipedia]", None),
        ("https://archive.example/web/2020/https://es.wikipedia.org/wiki/A", None),
    ],
)
def test_what_a_sister_cites(content, cited):
    assert Citations(article_of("", "de")).only(f"<ref>{content}</ref>") == cited


def population(**parts):
    return {"P1082": [statement(11_456, P585="2019", **parts)]}


def mayors(**qualifiers):
    left = statement("Q101", P580="2012", P582="2020-06-30")
    return {"P6": [left, statement("Q102", P580="2020-07-01", cites=COUNT, **qualifiers)]}


TOWN = box(
    "Infobox settlement",
    population_total="10,123",
    population_as_of=2010,
    population_footnotes='<ref name="a">Old</ref>',
    leader_name="[[Ann Lee]]",
    leader_party="[[Green Party]]",
)
STATEMENTS = {
    "Both": population(cites=COUNT | {"P1065": ARCHIVE, "P813": "2021-01-01"}) | mayors(P5102="Q4676846"),
    "Uncited": population(),
    "Copied": population(cites=COUNT | {"P143": "Q8449"}),
    "Stated in a wiki": population(cites={"P248": "Q103"}),
    "About": population(cites=COUNT, P1480="Q5727902"),
    "Over": population(cites=COUNT, P1480="Q47035128"),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    files = Files(tmp_path_factory.mktemp("fixes"))
    links = ", ".join(f"[[{title}]]" for title in STATEMENTS)
    mayor = box("Infobox officeholder", birth_date="1 May 1970") + f"'''Bo Diaz''' is the mayor of {links}."
    towns = dict.fromkeys(STATEMENTS, TOWN + "It is a town.{{r|a}}")
    files.ingest(towns | {"Bo Diaz": mayor + "\n[[Category:Living people]]"})
    items = [item(number, enwiki=title, **STATEMENTS[title]) for number, title in enumerate(STATEMENTS, 1)]
    files.compare([*items, item(101, enwiki="Ann Lee"), item(102, enwiki="Bo Diaz"), item(103, "Википедия")])
    return files


def test_all_of_a_pages_fixes_make_one_edit(files):
    cited = f"{{{{cite web |url={PAGE} |title=Count |website=a.example"
    archived = f"|access-date=1 January 2021 |archive-url={ARCHIVE} |archive-date=4 March 2020"
    new = box(
        "Infobox settlement",
        population_total="11,456",
        population_as_of=2019,
        population_footnotes=f"<ref>{cited} {archived}}}}}</ref>",
        leader_name=f"[[Bo Diaz]] (acting)<ref>{cited}}}}}</ref>",
        leader_party="",
    )
    text = factwatch("fix", "Both", "--db", files.db).stdout
    assert text.strip() == new + 'It is a town.<ref name="a">Old</ref>'


def test_a_figure_without_a_source_or_a_rough_one_is_only_a_hint(files):
    rows = files.rows()
    assert "Over" not in rows
    for title in "Uncited", "Copied", "Stated in a wiki", "About":
        assert (rows[title]["expected"], rows[title]["diff"]) == ("11,456", "")


@pytest.mark.parametrize(
    ("written", "expected", "is_held"),
    [
        ("2020", "", True),
        ("2020", "2020", True),
        ("2020", "2021", False),
        ("", "", False),
        ("<ref>A</ref>", "", False),
    ],
)
def test_a_fix_holds_another_fields_row_back_only_if_it_mends_that_field(written, expected, is_held):
    figure = finding(reason(fix=fix(people="6,000", year=written)), field="people")
    year = finding(reason(**{"expected": quote(expected)} if expected else {}))
    assert [bool(found.best.hold) for found in one_row_for_each_fix([year, figure])] == [is_held, False]

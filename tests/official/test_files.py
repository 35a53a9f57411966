"""Files as they are really saved, a project's own table, and a source that an operator adds."""

import io
import re
import tarfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import box, factwatch, needs_shared
from factwatch import profiles
from factwatch.dumps.official import files as opening
from factwatch.dumps.official import reading
from factwatch.dumps.official.files import File
from factwatch.dumps.official.release import Unusable
from factwatch_models.official_profile import fault, sources
from officialkit import REAL, company, estimates, tickers, values

SOURCES = sources(profiles.load("en"))
PLACES = estimates(("01150", "Cañon Río city", 19_249, 19_275, 18_654), ("02000", "Birch town", "A", 5, 6))
MANUAL = (Path(__file__).parents[2] / "docs/official.md").read_text("utf-8")
HEADER = "title,field,value,date,URL,source's title\n"
CITED = "https://stats.example/a,A count\n"


def read(content):
    return reading.releases(File("a", content if isinstance(content, bytes) else content.encode()), SOURCES)


def packed(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_the_shipped_sources_are_whole():
    assert not any(map(fault, SOURCES.values()))


SAVED = {
    "BOM and CRLF": PLACES.replace("\n", "\r\n").encode("utf-8-sig"),
    "Latin-1": PLACES.encode("latin-1"),
    "UTF-16": PLACES.replace(",", "\t").encode("utf-16"),
    "semicolons": "sep=;\n" + PLACES.replace(",", ";"),
    "no zeros": PLACES.replace(",09,", ",9,").replace(",01150", ",1150"),
    "lower case": PLACES.replace("SUMLEV", "sumlev").replace("POPESTIMATE", "PopEstimate"),
    "blank rows": "\n\n" + PLACES.replace("\n", "\n,,,\n"),
    "grouped digits": PLACES.replace("19249", '"19,249"'),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert read(content) == read(PLACES)


def test_decimal_commas_are_read():
    table = "iso3,country,hdi_2021,hdi_2022\nKOR,Korea,0.926,0.929\n"
    assert read(table.replace(",", ";").replace(".", ",")) == read(table)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "empty"),
        ("<html>A key is needed</html>", "web page"),
        (company()[:-9], "cut short"),
        ('{"a": 1}', "neither a company's facts"),
        (company({}), "no figures in USD"),
        (PLACES[:-4], "cut short"),
        ("iso,country,hdi_2022\nKOR,Korea,0.9\n", "for undp it lacks the column iso3"),
        (f"{HEADER}A,b,#REF!,2020,{CITED}", "'#REF!' is no value"),
        (f"{HEADER}A,b,n/a,2020,{CITED}", "'n/a' is no value"),
        ("a,b\n1,2\n", "no source's columns"),
        (b"PK\x03\x04 and no more", "archive"),
        (packed(**{"content.xml": "?"}), "spreadsheet"),
        ("title,field,value\nA,b,1\n", "lacks the column date and url"),
        (f"{HEADER}A,b,1,04/05/2020,{CITED}", "row 2: the date 04/05/2020 can be read in two ways"),
        (f"{HEADER}\nA,b,1,2090,{CITED}", "row 3: 2090 lies ahead"),
        (f"{HEADER}A,b,1,234,2020,{CITED}", "more cells than the header"),
        (f"{HEADER}A,b,,2020,{CITED}", "it has no value"),
        (f"{HEADER}A,b,1,2020,https://de.wikipedia.org/wiki/A,A\n", "no public web page"),
        (f"{HEADER}A,b,1,2020,{CITED}A,b,2,2020,{CITED}", "another value for the same date"),
    ],
    ids=lambda part: str(part)[-20:],
)
def test_a_file_of_no_use_says_why_and_costs_no_other(files, content, why):
    files.ingest({"A": "A page."})
    output = files.read(content, PLACES, ok=False).output
    assert (
        re.search(rf"0\.data: not used, since .*{why}", output) and "1.data: United States Census" in output
    )


def test_folders_and_archives_are_opened_and_may_hold_other_files(files):
    files.ingest({"A": "A page."})
    (folder := files.folder / "all").mkdir()
    (folder / "a.zip").write_bytes(
        packed(**{"places.csv": PLACES, "notes.txt": "Read me", "__MACOSX/._a": "?"})
    )
    with tarfile.open(folder / "b.tar.xz", "w:xz") as archive:
        archive.add(files.write("list", tickers(A=1)), "list")
    output = factwatch("compare", "--db", files.db, "--official", folder).output
    assert all(
        part in output for part in ("places.csv: United", "notes.txt: not used", "a list of 1 tickers")
    )
    assert "MACOSX" not in output and "records: 2." in output
    assert "records: 0." in factwatch("compare", "--db", files.db, "--official", folder).output


def test_a_file_past_the_limit_is_refused(files, monkeypatch):
    monkeypatch.setattr(opening, "MAX_BYTES", 100)
    files.ingest({"A": "A page."})
    assert "it is over" in files.read(packed(a=PLACES), ok=False).output


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([PLACES, company(), tickers(A=1)]), st.data())
def test_a_damaged_file_is_read_or_refused(content, data):
    start = data.draw(st.integers(0, len(content)))
    damaged = content[:start] + data.draw(st.text(',;"\n0-e.{}x', max_size=4)) + content[start + 3 :]
    try:
        assert all(release.records or release.codes for release in read(damaged))
    except Unusable as refusal:
        assert str(refusal)


@needs_shared
@pytest.mark.slow
def test_every_real_file_is_told(files):
    files.ingest({"A": "A page."})
    lines = factwatch("compare", "--db", files.db, "--official", REAL).output.splitlines()
    assert all("Metadata_" in line for line in lines if "not used" in line) and len(lines) > 55


OWN = {
    "a count": ("1,200 (2019)", '"1,350",2022', "1,350 (2022)"),
    "a bare number is in the field's unit": (
        "€5.2 million (2019)",
        "6100000,31.12.2022",
        "€6.1 million (2022)",
    ),
    "a German thousand": ("1,200 (2019)", "1.350,2022", "1,350 (2022)"),
    "a link": ("[[Ann Ames]]", "[[Bo Birk]],May 2022", "[[Bo Birk]]"),
    "markup stays text": ("Wool", "Silk {{delete}} |x=1,2022", None),
    "a spreadsheet's day": ("1,200 (2019)", "1350,31-Dec-22", "1,350 (2022)"),
    "an American day": ("1,200 (2019)", "1350,12/31/22", "1,350 (2022)"),
    "the same season": ("1,200 (Fall 2019)", "1350,fall 2022", "1,350 (Fall 2022)"),
    "another season": ("1,200 (Fall 2019)", "1350,Spring 2022", "1,350 (2022)"),
    "no season": ("1,200 (Fall 2019)", "1350,2022", "1,350 (2022)"),
    "words for a figure": ("1,200 (2019)", "see report,2022", None),
    "no later": ("1,200 (2022)", "1350,2022", None),
    "the same": ("Wool", "Wool,2022", None),
    "another size": ("€5.2 million (2019)", "6.1,2022", None),
}


@pytest.mark.parametrize(("old", "given", "new"), OWN.values(), ids=OWN)
def test_a_projects_own_table_fills_any_field(files, old, given, new):
    row = files.row(box("Infobox mill", Main_output=old), f"{HEADER}alder_Mills,main output,{given},{CITED}")
    assert (row and values(row).get("Main_output")) == new
    assert not new or "stats.example/a" in row["patch"]["Main_output"]


def test_the_manuals_table_works_and_a_corrected_one_replaces_it(files):
    files.ingest(
        {"Adidas": box("Infobox company", num_employees="59,030 (2023)", revenue="€21.427 billion (2023)")}
    )
    table = re.search(r"```csv\n(.*?)```", MANUAL, re.S)[1]
    for content, expected in (
        (table, {"62,035", "23.683 billion EUR"}),
        (table.replace("Adidas", "Puma"), set()),
    ):
        output = factwatch("compare", "--db", files.db, "--official", files.write("own.csv", content)).output
        assert {row["expected"] for row in files.listed()} == expected
    assert "not in the database: Puma" in output
    assert "“staff” of Adidas" in files.read(table.replace("num_employees", "staff")).output


def test_the_manuals_source_works_without_code(files):
    files.ingest({"Wool Museum": box("Infobox museum", visitors="120,345 (2019)")})
    profile = re.search(r"```yaml\n(official:.*?)```", MANUAL, re.S)[1]
    factwatch("train", "--db", files.db, "--profile", files.write("museums.yaml", profile))
    files.read("Site;Visits 2019;Visits 2022\nThe Wool Museum;120345;98765\n")
    assert values(files.listed()[0]) == {"visitors": "98,765 (2022)"}
    broken = files.write("broken.yaml", profile.replace("[visits]", "[guests]"))
    assert (
        "measures for the field visitors"
        in factwatch("train", "--db", files.db, "--profile", broken, ok=False).output
    )

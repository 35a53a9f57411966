"""Files of titles, as they are typed and exported."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from factwatch.errors import FactwatchError
from factwatch.titles import normal_title, read_titles

TITLES = ["Page, Arizona", "Côte", '"Weird" Al']
FILES = {
    "typed": '# mine\nPage, Arizona\n\n* [[Côte|it]]\n"Weird"_Al \n',
    "pasted": '\u200ePage, Arizona\u200e\n\u2068https://w.example/wiki/C%C3%B4te\u2069\n"Weird"\xa0Al\u200b',
    "a column": '"Page, Arizona"\nCôte\n"""Weird"" Al"\n',
    "a quoted column": '"Page, Arizona"\n"Côte"\n"""Weird"" Al"\n',
    "a column with a header": 'Article\n"Page, Arizona"\nCôte\n"""Weird"" Al"\n',
    "a column beside empty ones": '"Page, Arizona",,\nCôte,,\n,,\n"""Weird"" Al",,\n',
    "PetScan CSV": '"number","title","pageid","namespace"\n'
    '"1","Page,_Arizona","5",""\n"2","Côte","6","Talk"\n'
    '"3","Ann","7","User"\n"4","""Weird""_Al","8",""\n',
    "PetScan TSV": "number\ttitle\tpageid\tnamespace\n"
    '1\tPage,_Arizona\t5\t\n2\tCôte\t6\t\n3\t"Weird"_Al\t8\t\n',
    "Quarry": 'page_namespace,page_title\n0,"Page,_Arizona"\n0,Côte\n10,Infobox\n0,"""Weird""_Al"\n',
    "semicolons under a caption": "Our list;\n;\n"
    'Class;Page name\nB;Page, Arizona\nC;Côte\nA;"""Weird"" Al"\n',
}


def read(folder, text, encoding="utf-8"):
    (path := folder / "titles").write_bytes(text.encode(encoding))
    return read_titles(path)


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_each_form_gives_the_same_titles(tmp_path, text):
    assert read(tmp_path, text) == read(tmp_path, text.replace("\n", "\r\n"), "utf-8-sig") == TITLES


def test_quotes_that_no_spreadsheet_added_stay(tmp_path):
    assert read(tmp_path, '"Heroes"\nLow\n') == ['"Heroes"', "Low"]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("1\tAton\n2\tBton\n", "utf-8", "several columns"),
        ("1,Aton\n2,Bton\n", "utf-8", "several columns"),
        ("title,id\n", "utf-8", "lists no titles"),
        ('{"pages": []}', "utf-8", "lists no titles"),
        ("Côte\n", "cp1252", "save it as UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_is_blamed_for_the_right_cause(tmp_path, text, encoding, cause):
    with pytest.raises(FactwatchError, match=cause):
        read(tmp_path, text, encoding)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.from_regex(r"[A-Zé\"][a-z,;\"']{1,5}( [a-z]{1,3})?x", fullmatch=True), min_size=1, unique=True
    ),
    st.sampled_from("\t,;"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_any_table_that_csv_writes_is_read_back(tmp_path, titles, separator, quoting):
    table = io.StringIO()
    csv.writer(table, delimiter=separator, quoting=quoting).writerows([("id", "title"), *enumerate(titles)])
    assert read(tmp_path, table.getvalue()) == titles


def test_georgian_gets_no_capital():
    assert [normal_title(one) for one in ("თბილისი", "ßx", "élan")] == ["თბილისი", "ßx", "Élan"]

import bz2
import gzip
import lzma
import sqlite3
from itertools import permutations

import libarchive
import pytest

from dumpkit import SHARED, box, dump, factwatch, ingest, needs_shared, page, revision, rows, tables
from factwatch.dumps import segments

pytestmark = pytest.mark.slow


def town(number):
    return revision(number, box(size=number) + f"The town was counted in {1900 + number} by the clerk.")


EDITS = [town(number) for number in range(1, 10)]
WHOLE = dump(page(1, "Town", EDITS), page(2, "Talk:Town", [town(20), town(21)], ns=1))


@pytest.fixture
def db(tmp_path):
    return tmp_path / "wiki.db"


@pytest.fixture
def expected(tmp_path):
    ingest(tmp_path / "expected.db", WHOLE)
    return tables(tmp_path / "expected.db")


def test_changes_lists_the_updates_of_articles(db):
    ingest(db, WHOLE)
    found = rows("changes", "--db", db)
    assert len(found) == 8
    assert found[0] == {
        "page": "Town",
        "template": "Infobox town",
        "field": "size",
        "old": "1",
        "new": "2",
        "revision": 2,
        "timestamp": "2020-01-03T00:00:00Z",
        "box": 0,
        "news": "rose",
    }


def seven_zip(data, path):
    with libarchive.file_writer(str(path), "7zip") as archive:
        archive.add_file_from_memory("dump.xml", len(data), data)
    return path.read_bytes()


SAVED_AS = {
    "bz2": lambda xml, _: bz2.compress(xml.encode()),
    "multistream": lambda xml, _: bz2.compress(xml[:500].encode()) + bz2.compress(xml[500:].encode()),
    "gz": lambda xml, _: gzip.compress(xml.encode()),
    "xz": lambda xml, _: lzma.compress(xml.encode()),
    "7z": lambda xml, path: seven_zip(xml.encode(), path),
    "BOM and CRLF": lambda xml, _: xml.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda xml, _: xml.encode("utf-16"),
    "unknown elements": lambda xml, _: xml.replace("<comment>", "<mood>glad</mood><comment>").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_every_format_gives_the_same_rows(db, expected, save):
    path = db.with_name("dump")
    path.write_bytes(save(WHOLE, path))
    factwatch("ingest", path, "--db", db, "--workers", 1)
    assert tables(db) == expected


@pytest.mark.parametrize("workers", [1, 2])
def test_segments_and_workers_change_nothing(db, expected, monkeypatch, workers):
    monkeypatch.setattr(segments, "SEGMENT_BYTES", 400)
    ingest(db, WHOLE, options=("--workers", workers))
    assert tables(db) == expected


def test_revisions_out_of_order_or_repeated(db, expected):
    ingest(db, dump(page(1, "Town", EDITS[::-1] + EDITS[2:4])))
    assert tables(db) == expected


PARTS = [dump(page(1, "Town", EDITS[start : start + 3])) for start in (0, 3, 6)]


@pytest.mark.parametrize("parts", list(permutations(PARTS)), ids=range(6))
def test_a_page_split_over_files_in_any_order(db, expected, parts):
    ingest(db, *parts)
    assert tables(db) == expected


@pytest.mark.parametrize("parts", list(permutations(PARTS)), ids=range(6))
def test_the_parts_of_a_page_in_separate_runs(db, expected, parts):
    for part in parts:
        ingest(db, part)
    assert tables(db)["changes"] == expected["changes"]
    assert tables(db)["texts"] == expected["texts"]


@pytest.mark.parametrize("parts", list(permutations(PARTS)), ids=range(6))
def test_reading_all_parts_again_recovers_the_swaps_at_their_seams(db, expected, parts):
    for part in parts:
        ingest(db, part)
    ingest(db, *parts)
    assert tables(db) == expected
    ingest(db, PARTS[0], PARTS[2])  # which do not meet
    assert tables(db) == expected


def test_a_dump_of_current_revisions_is_known_to_lack_history_until_that_comes(db, expected):
    ingest(db, dump(page(1, "Town", [EDITS[-1].replace("</id>", "</id><parentid>8</parentid>", 1)])))
    assert tables(db, ["backfills"]) == {"backfills": [(1, 1)]}
    ingest(db, WHOLE)
    assert tables(db) == expected and tables(db, ["backfills"]) == {"backfills": []}


def test_the_same_file_again_changes_nothing(db):
    ingest(db, WHOLE)
    before = db.read_bytes()
    assert "New revisions: 0" in ingest(db, WHOLE).stderr
    assert db.read_bytes() == before


def test_a_newer_dump_adds_what_is_new_and_an_older_one_undoes_no_move(db, expected):
    old = dump(page(1, "Village", EDITS[:5]))
    ingest(db, old)
    assert "New revisions: 4" in ingest(db, WHOLE).stderr
    ingest(db, old)
    assert tables(db) == expected


def test_a_dump_that_brings_no_newer_revision_gives_no_title(db, expected):
    ingest(db, WHOLE)
    ingest(db, dump(page(1, "Village", EDITS)))
    assert tables(db) == expected


def test_a_newer_dump_can_revert_a_stored_edit(db):
    edits = [revision(1, box(size=1)), revision(2, box(size=666)), revision(3, box(size=1))]
    ingest(db, dump(page(1, "Town", edits[:2])))
    ingest(db, dump(page(1, "Town", edits)))
    assert rows("changes", "--db", db) == []


def test_a_revision_hidden_later_leaves_the_file_for_good(db):
    first, slur, last = town(1), revision(2, box(size="a libel")), town(3)
    ingest(db, dump(page(1, "Town", [first, slur, last])))
    ingest(db, dump(page(1, "Town", [first, revision(2, None), last])))
    ingest(db, dump(page(1, "Town", [first, slur, last])))
    assert [(row["old"], row["new"]) for row in rows("changes", "--db", db)] == [("1", "3")]
    assert b"a libel" not in db.read_bytes()


def test_titles_as_people_type_them(db):
    names = ["New Town", "Old Town", "Ville, A", "Côte", "Left out"]
    titles = db.with_name("titles.txt")
    typed = '\ufeffnew_town \r\n\r\n# a note\r\n* [[Old Town|x]]\r\n"Ville, A"\r\nhttps://w.example/wiki/C%C3%B4te\r\nGone'
    titles.write_text(typed, encoding="utf-8", newline="")
    xml = dump(*(page(n, name, [town(2 * n), town(2 * n + 1)]) for n, name in enumerate(names, 1)))
    result = ingest(db, xml, options=("--titles", titles, "--workers", 1))
    assert [row["page"] for row in rows("changes", "--db", db)] == names[:4]
    assert "not in the dump: Gone" in result.stderr


def test_a_spreadsheet_would_not_run_a_value(db):
    ingest(db, dump(page(1, "Town", [revision(1, box(size=-1)), revision(2, box(size="=1+1"))])))
    assert ",-1,'=1+1," in factwatch("changes", "--db", db, "--format", "csv").stdout


def test_another_wikis_dump_is_refused(db, expected):
    ingest(db, WHOLE)
    result = ingest(db, dump(page(5, "Ort", [town(30)]), host="de.wiki.example"), ok=False)
    assert "holds en.wiki.example, not de.wiki.example" in result.stderr
    assert tables(db) == expected


@pytest.mark.parametrize(
    ("base", "is_same"),
    [
        ("http://EN.wiki.example:80/wiki/Project:Start", True),
        ("https://en.wiki.example:8443/wiki/Main_Page", False),
        ("https://en.wiki.example/other/Main_Page", False),
        ("https://en.wiki.example/wiki/two/index.php?title=Main_Page", False),
    ],
)
def test_a_wiki_is_told_by_its_host_port_and_path(db, base, is_same):
    ingest(db, WHOLE)
    ingest(db, WHOLE.replace("https://en.wiki.example/wiki/Main_Page", base), ok=is_same)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 999", "newer factwatch"),
        ("PRAGMA application_id = 1", "not a factwatch database"),
    ],
)
def test_a_database_that_is_not_ours_to_read_is_refused(db, statement, message):
    ingest(db, WHOLE)
    with sqlite3.connect(db) as connection:
        connection.execute(statement)
    assert message in factwatch("status", "--db", db, ok=False).stderr


FORMATS = sorted((SHARED / "data" / "formats").glob("*"))
BAD = {"sample-stubs.gz": "without revision text", "dewiki-malformed.xml.bz2": "corrupt"}


@needs_shared
@pytest.mark.parametrize("path", FORMATS, ids=lambda path: path.name)
def test_real_files_of_every_schema(db, path):
    result = factwatch("ingest", path, "--db", db, "--workers", 1, ok=path.name not in BAD)
    assert BAD.get(path.name, "Articles:") in result.stderr
    if path.name not in BAD:
        assert bool(tables(db)["revisions"]) != path.name.startswith("content-export")

import gzip
import json

import pytest

from akbkit import history, mined, needs_language
from dumpkit import factwatch, rows
from factwatch.store.database import open_database
from factwatch.tasks.corrections import listing

pytestmark = needs_language

RELEASED_KEYS = """page revision kind old new sentence subject predicate object score confidence new_sentence
new_subject new_predicate new_object old_hits new_hits parent timestamp living evidence"""


def corrected(id, title, text, **options):
    return history(id, title, text.format(1931), text.format(1934), comments=["wrong year"], **options)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("sharing") / "w.db"
    bridge = corrected(1, "Elmby Bridge", "Elmby Bridge was opened in {}.")
    poet = corrected(2, "Ann Ostby", "Ann Ostby is a poet. She was arrested in {}.")
    assert len(mined(path, bridge, poet)) == 2
    return path


def check(tmp_path, content, name="akb.jsonl", ok=True):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "a.txt").write_text("In 1931, Elmby Bridge was inaugurated.")
    options = "--akb", tmp_path / name, "--db", tmp_path / "none.db", "--format", "jsonl"
    return factwatch("check", tmp_path / "a.txt", *options, ok=ok)


def test_only_what_is_safe_is_shared_with_its_credit(db):
    [row] = rows("akb", "--share", "--db", db)
    assert row["page"] == "Elmby Bridge"
    assert row["attribution"].endswith("https://en.wiki.example/wiki/Special:PageHistory/Elmby_Bridge")
    assert "en.wiki.example" in row["license"]


def test_neither_a_hidden_nor_a_fresh_correction_is_shared(db, tmp_path):
    with open_database(db) as opened:
        assert listing.shared(opened, hidden=lambda ids: {101} & set(ids)) == []
    assert mined(tmp_path / "w.db", corrected(1, "Elmby Bridge", "Elmby Bridge was opened in {}."), day=11)
    assert rows("akb", "--share", "--db", tmp_path / "w.db") == []


FORMS = {
    "as exported": lambda row: json.dumps(row).encode(),
    "from Windows": lambda row: f"\r\n{json.dumps(row)}\r\n\r\n".encode("utf-8-sig"),
    "compressed": lambda row: gzip.compress(json.dumps(row).encode()),
    "of the first release": lambda row: json.dumps({key: row[key] for key in RELEASED_KEYS.split()}).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_export_needs_no_database(db, tmp_path, form):
    [row] = rows("akb", "--share", "--db", db)
    found = json.loads(check(tmp_path, FORMS[form](row)).stdout)
    assert (found["new"], found["page"], found["revision"]) == ("1934", "Elmby Bridge", 102)
    assert not (tmp_path / "none.db").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"page,revision\nA,1\n", "line 1: not a JSON object"), (b'{"page": "A"}', '"kind" is missing')],
)
def test_another_file_is_named_with_the_way_to_make_one(tmp_path, content, message):
    error = check(tmp_path, content, ok=False).stderr
    assert message in error and "--format jsonl" in error

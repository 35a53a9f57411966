import bz2
import json

import pytest

from akbkit import clock, history, mined, needs_language
from dumpkit import dump, factwatch, ingest, page, revision, rows
from factwatch.errors import FactwatchError
from factwatch.store.database import open_database
from factwatch.tasks.corrections import mine
from factwatch_models.corrections.evidence import LISTED

pytestmark = needs_language

WRONG, RIGHT = (f"Elmby Bridge was opened in {year}." for year in (1931, 1934))
BRIDGE = history(1, "Elmby Bridge", WRONG, RIGHT)
OTHERS = {
    "Elmby": f"It rains a lot. {RIGHT}",
    "Bridges": "In 1934, Elmby Bridge was inaugurated.",
    "Roads": WRONG,
    "Myths": "Elmby Bridge was not opened in 1931.",
    "Fires": "Elmby Bridge burned in 1934. Halden Bridge was opened in 1934.",
}
WITH_OWN = {**OTHERS, "Elmby Bridge": RIGHT}
XML = dump(
    *(page(at, title, [revision(at, text)]) for at, (title, text) in enumerate(WITH_OWN.items(), 1)),
    page(9, "Talk:Elmby", [revision(9, RIGHT)], ns=1),
)
JSON = "".join(json.dumps({"Title": title, "text": text}) + "\r\n\r\n" for title, text in WITH_OWN.items())


def hits(found):
    return [(row["old_hits"], row["new_hits"]) for row in found]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(OTHERS.values()).encode()),
        ("wrapped.txt", "\r\n\r\n".join(OTHERS.values()).replace("in ", "in\r\n").encode("utf-8-sig")),
        ("a.jsonl", JSON.encode("utf-8-sig")),
        ("a.jsonl.bz2", bz2.compress(JSON.encode())),
        ("a.xml.bz2", bz2.compress(XML.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_corpus_gives_the_same_hits(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert hits(mined(tmp_path / "w.db", BRIDGE, options=["--corpus", tmp_path / name])) == [(1, 2)]


def test_hits_move_the_confidence_a_little_and_none_leave_it(tmp_path):
    corpus, db = tmp_path / "a.txt", tmp_path / "w.db"
    [alone] = mined(db, BRIDGE)
    confidences = []
    for text in "Nothing of note.\n", f"{RIGHT}\n" * 9, f"{WRONG}\n" * 8:
        corpus.write_text(text)
        factwatch("mine", "--db", db, "--corpus", corpus)
        confidences += [row["confidence"] for row in rows("akb", "--all", "--db", db)]
    assert confidences[1] > confidences[0] == alone["confidence"] > confidences[2] > LISTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n{"text": ', "line 2: not a JSON object"),
        ("a.jsonl", b'{"words": "a"}', 'no "text"'),
        ("a.txt", "é".encode("latin-1"), "not UTF-8"),
        ("a.xml", XML[:400].encode(), "cut short"),
    ],
)
def test_a_bad_corpus_is_named_and_the_rest_is_done(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    ingest(tmp_path / "w.db", dump(BRIDGE, clock()))
    result = factwatch("mine", "--db", tmp_path / "w.db", "--corpus", tmp_path / name, ok=False)
    assert message in result.stderr and name in result.stderr
    assert hits(rows("akb", "--db", tmp_path / "w.db")) == [(0, 0)]


def test_a_search_is_asked_once_and_again_only_after_a_failure(tmp_path):
    db, queries = tmp_path / "w.db", []
    ingest(db, dump(BRIDGE, clock()))

    def search(query):
        queries.append(query)
        if len(queries) == 1:
            raise FactwatchError("down")
        return list(WITH_OWN.items())

    with open_database(db, write=True) as opened:
        with pytest.raises(FactwatchError):
            mine.update(opened, search=search)
        mine.update(opened, search=search)
        mine.update(opened, search=search)
    assert queries[1:] == ['"Elmby" "Bridge" "1931"', '"Elmby" "Bridge" "1934"']
    assert hits(rows("akb", "--db", db)) == [(1, 2)]


def test_the_wikis_own_articles_are_the_default_corpus_and_are_kept_up_to_date(tmp_path):
    db = tmp_path / "w.db"
    [alone] = mined(db, BRIDGE)
    others = [history(at, title, text) for at, (title, text) in enumerate(OTHERS.items(), 2)]
    [entry] = mined(db, *others)
    assert (hits([entry]), entry["confidence"]) == ([(1, 2)], alone["confidence"])
    assert hits(mined(db, history(4, "Roads", WRONG, OTHERS["Bridges"]))) == [(0, 3)]


def test_a_shared_surname_is_no_hit(tmp_path):
    old, new = (f"Ann Ostby (born 1950) is a poet. She married in {year}." for year in (1971, 1974))
    others = (
        history(2, "Poets", "Ann Ostby wrote. Ostby married in 1974."),
        history(3, "Sailors", "Peter Ostby sailed. Ostby married in 1971."),
    )
    assert hits(mined(tmp_path / "w.db", history(1, "Ann Ostby", old, new), *others)) == [(0, 1)]


def test_neither_an_older_copy_nor_a_namesake_is_a_hit(tmp_path):
    text = "Ann Ostby (born 1950) is a poet. "
    text += "Ann Ostby married in {}, in a small church on the northern coast of Wales."
    (corpus := tmp_path / "old dump.txt").write_text(
        f"{text.format(1971)}\n\nPeter Ostby married in 1971.\n\nAnn Ostby married in 1974.\n"
    )
    pages = history(1, "Ann Ostby", text.format(1971), text.format(1974))
    assert hits(mined(tmp_path / "w.db", pages, options=["--corpus", corpus])) == [(0, 1)]

"""`compare` on files as people save them, and on files that are wrong."""

import bz2
import gzip
import json
import random
import tracemalloc
from itertools import pairwise, repeat

import pytest

from dumpkit import SHARED, box, factwatch, needs_shared, tables
from factwatch.dumps.entities import entities, linking_to
from factwatch_models.detectors.outside.citations import Citations, checked_url
from factwatch_models.detectors.outside.entities import MALFORMED, read_entity
from factwatch_models.document import Article
from factwatch_models.profile import Profile
from factwatch_models.records import Citation
from outsidekit import Files, articles, german
from wikikit.wikibase import item, statement

TITLE = 'Sankt "Øl"/Ämter'
ITEMS = [
    item(9, "Ann", enwiki="Ann"),
    {"type": "property", "id": "P6"},
    item(1, enwiki=TITLE, dewiki="Ort", P1082=[statement(11_456, P585="2019")], P6=[statement("Q9")]),
]
LINES = [json.dumps(entity, ensure_ascii=False) for entity in ITEMS]
DUMP = (
    "[\n"
    + ",\n".join(json.dumps(entity, separators=(",", ":")).replace("/", "\\/") for entity in ITEMS)
    + "\n]\n"
)
OUTSIDE = ("items", "item_mentions", "item_names", "sister_pages")


@pytest.fixture
def files(tmp_path):
    files = Files(tmp_path)
    files.ingest({TITLE: box(inhabitants="10,123 (2010)")})
    return files


def compare(files, option, content, name="file", ok=True):
    return factwatch("compare", "--db", files.db, option, files.write(name, content), ok=ok)


FORMS = {
    "dump": DUMP,
    "gzip": gzip.compress(DUMP.encode()),
    "bzip2": bz2.compress(DUMP.encode()),
    "start of a dump": DUMP.removesuffix("\n]\n") + ",\n",
    "Windows": "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
    "UTF-16": "\n".join(LINES).encode("utf-16"),
    "sorted keys": "\n".join(json.dumps(entity, sort_keys=True) for entity in ITEMS),
    "one line": json.dumps(ITEMS),
    "indented": json.dumps(ITEMS, indent=2),
    "reply": json.dumps({"entities": {"-1": {"missing": ""}} | {entity["id"]: entity for entity in ITEMS}}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_json_gives_the_same(files, form):
    compare(files, "--wikidata", FORMS[form])
    first = tables(files.db, OUTSIDE)
    assert len(first["items"]) == len(first["item_names"]) == 1
    assert "changed facts: 0" in compare(files, "--wikidata", "\n".join(LINES)).output
    assert tables(files.db, OUTSIDE) == first


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("<html>Forbidden</html>", "not Wikidata's JSON"),
        ('{"error": {"code": "maxlag"}}', "no entities"),
        ("[1, 2]", "no entities"),
        (DUMP[:-20], "cut short"),
        (gzip.compress(DUMP.encode())[:-20], "cut short"),
        ("\n".join([LINES[0], LINES[2].replace('"rank":', '"rank"'), LINES[0]]), "line 2"),
        (json.dumps(ITEMS[2] | {"modified": 5}), "not in Wikibase's format"),
        ("[" * 100_000, "corrupt"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_with_its_fault_and_stores_nothing(files, content, cause):
    output = compare(files, "--wikidata", content, "bad.json", ok=False).output
    assert "bad.json" in output and cause in output
    assert not tables(files.db, ["items"])["items"]


def test_an_older_file_does_not_replace_a_newer_one(files):
    files.compare([ITEMS[2] | {"lastrevid": 7}])
    stored = tables(files.db, OUTSIDE)
    files.compare([ITEMS[2] | {"lastrevid": 6, "claims": []}])
    assert tables(files.db, OUTSIDE) == stored


def test_a_sister_is_known_by_what_its_dump_or_its_name_tells(files):
    xml = articles({"Ort": german(Einwohner="11.456 (2019)")}, "dewiki")
    assert "--wikidata" in compare(files, "--sister", xml).output
    files.compare(ITEMS)
    no_name = xml.replace("<dbname>dewiki</dbname>", "")
    no_language = no_name.replace(' xml:lang="de"', "")
    nothing = no_language.replace("<base>https://de.wiki.example/wiki/Main_Page</base>", "")
    for content, name in (
        (no_name, "a"),
        (no_language.replace("wiki.example", "wikipedia.org"), "a"),
        (nothing, "dewiki-2021.xml"),
    ):
        compare(files, "--sister", content, name)
        [row] = tables(files.db, ["sister_pages"])["sister_pages"]
        assert row[1] == "dewiki" and "11456" in str(row)
    assert "which wiki" in compare(files, "--sister", nothing, ok=False).output
    assert "this wiki itself" in compare(files, "--sister", articles({})).output


def test_a_dump_streams():
    line = json.dumps(item(1, "x" * 20_000, enwiki="Other")).encode() + b",\n"
    tracemalloc.start()
    found = list(entities(repeat(line * 10, 500), linking_to("enwiki", {"Wanted"})))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert not found and peak < 2 << 20


def test_chunks_may_end_anywhere():
    rng, data = random.Random(1), DUMP.encode()
    for _ in range(100):
        cuts = [0, *sorted(rng.sample(range(4, len(data)), 5)), len(data)]
        chunks = (data[start:end] for start, end in pairwise(cuts))
        assert list(entities(chunks, linking_to("enwiki", {TITLE}))) == [ITEMS[2]]


def _damaged(data, rng):
    if rng.random() < 0.03:
        return rng.choice([None, [], {}, "", "NaN", "+1e999", "Q0", -1, 1e308, True, "\ud800"])
    if isinstance(data, dict):
        return {key: _damaged(value, rng) for key, value in data.items() if rng.random() > 0.02}
    return [_damaged(part, rng) for part in data] if isinstance(data, list) else data


def test_a_damaged_item_is_read_or_refused_and_its_figures_are_numbers():
    cites = {"P854": "https://a.example/", "P248": "Q3", "P813": "2020", "P1476": {"text": "A"}}
    whole = item(
        1, P1082=[statement(5, P585="2019-02", P518="Q2", cites=cites)] * 3, P6=[statement("Q9", P582="2001")]
    )
    rng, read = random.Random(2), 0
    for _ in range(1000):
        try:
            entity = read_entity(_damaged(whole, rng))
        except MALFORMED:
            continue
        read += 1
        json.dumps(entity.statements, allow_nan=False)
    assert read > 500


@needs_shared
def test_real_items_keep_their_ranks_dates_and_references():
    with gzip.open(SHARED / "data/wikidata/sao-paulo-2018.jsonl.gz") as file:
        towns = [read_entity(json.loads(line)).statements.figures.get("P1082", []) for line in file]
    assert sum(map(len, towns)) >= 1900
    assert (
        sum(
            bool(figures[-1].preferred and figures[-1].citation and figures[-1].quantity.as_of.day)
            for figures in towns
            if figures
        )
        > 600
    )


@pytest.mark.parametrize(
    "url",
    [
        "javascript:alert(1)",
        "//a.example",
        "https://",
        "http://user@a.example/",
        "http://127.0.0.1/",
        "http://localhost/",
        "https://de.wikipedia.org/wiki/A",
        "https://a.example/\nb",
        "https://a.example:x/",
        "https://a.example/" + "a" * 500,
    ],
    ids=range(10),
)
def test_an_address_that_is_no_public_source_is_dropped(url):
    assert checked_url(url) == ""


def test_an_address_holds_no_markup():
    assert not set(checked_url("https://a.example/{{x}}[y]<z>|'\" ~~~~")) & set("{}[]<>|'\" ")
    assert "~~~" not in checked_url("https://a.example/~~~~~")


@pytest.mark.parametrize(
    ("field", "cited"),
    [
        (
            "<ref>[https://a.example/x?a=1&amp;b ''The'' count]</ref>",
            Citation("https://a.example/x?a=1&b", "The count"),
        ),
        (
            "<ref>{{Lien web|archive=https://b.example|url=https://a.example|titre=T}}</ref>",
            Citation("https://a.example", "T"),
        ),
        ("<ref name=far/>", Citation("https://far.example")),
        ("<ref name='other' />", None),
        ("<ref>A book, p. 5</ref>", None),
        ("<ref>https://a.example</ref><ref>https://b.example</ref>", None),
    ],
)
def test_what_a_field_cites(field, cited):
    text = '<ref>https://near.example</ref><ref name="far">https://far.example</ref>'
    assert Citations(Article.of_text("A", text, Profile())).only(field) == cited

import bz2
import gzip
import lzma

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dumpkit import box, dump, factwatch, ingest, page, revision, rows, tables


def town(page_id, filler=""):
    return page(
        page_id, f"Town {page_id}", [revision(10 * page_id + n, box(size=n) + filler) for n in (1, 2, 3)]
    )


GOOD = dump(*map(town, range(1, 6))).encode()
BOMB = b'<!DOCTYPE m [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>' + GOOD.replace(b"size", b"&b;")
BAD = {
    "empty": (b"", "empty"),
    "error page": (b"<!DOCTYPE html><html><body>429 Too Many Requests</body></html>", "HTML page"),
    "other XML": (b"<feed></feed>", "not a MediaWiki XML dump"),
    "cut": (GOOD[:-200], "cut short"),
    "no end tag": (GOOD[: -len(b"</mediawiki>\n")], "cut short"),
    "cut bz2": (bz2.compress(GOOD)[:-30], "cut short"),
    "cut gz": (gzip.compress(GOOD)[:-4], "cut short"),
    "cut xz": (lzma.compress(GOOD)[:-30], "cut short"),
    "cut 7z": (b"7z\xbc\xaf\x27\x1c" + b"\0\4" + b"x" * 40, "cut short"),
    "cut UTF-16": (GOOD.decode().encode("utf-16")[:-41], "cut short"),
    "bad bytes": (GOOD.replace(b"size = 2", b"\xff"), "corrupt"),
    "a bare tag": (GOOD.replace(b"size = 2", b"size = 2<br/>"), "not escaped"),
    "a bare comment": (GOOD.replace(b"size = 2", b"size = 2<!-- x -->"), "not escaped"),
    "no revision id": (GOOD.replace(b"<id>43<", b"<id>x<"), "has no id"),
    "two dumps": (GOOD * 2, "more follows"),
    "entity bomb": (BOMB, "entities"),
    "stubs": (
        dump(page(1, "T", [revision(1, "x")])).replace("<text>x</text>", '<text id="4" bytes="9"/>').encode(),
        "stub",
    ),
}


def errors(result):
    return [line for line in result.stderr.splitlines() if not line.startswith("Articles: ")]


@pytest.mark.parametrize(("data", "cause"), BAD.values(), ids=BAD)
def test_a_bad_dump_gets_one_line_that_names_the_cause(tmp_path, data, cause):
    (path := tmp_path / "bad.xml").write_bytes(data)
    [line] = errors(factwatch("ingest", path, "--db", tmp_path / "w.db", "--workers", 1, ok=False))
    assert str(path) in line
    assert cause in line.replace(str(path), "")


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("spoiled", "kept"),
    [
        (GOOD[: GOOD.index(b"<id>43<")], (1, 2, 3)),
        (GOOD.replace(b"<id>43</id>", b"<id>43</id><"), (1, 2, 3, 5)),
    ],
    ids=["cut", "corrupt"],
)
def test_whole_pages_are_kept_and_no_half_page(tmp_path, spoiled, kept, workers):
    ingest(tmp_path / "w.db", spoiled.decode(), options=("--workers", workers), ok=False)
    ingest(tmp_path / "whole.db", dump(*map(town, kept)))
    assert tables(tmp_path / "w.db") == tables(tmp_path / "whole.db")


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.integers(0, len(GOOD)),
    st.integers(0, 60),
    st.sampled_from([b"", b"<", b"9" * 30, b"\0", b"</page>", b"<page>", b"-"]),
)
@pytest.mark.slow
def test_a_damaged_dump_loads_or_fails_in_one_line(tmp_path, start, length, junk):
    (path := tmp_path / "damaged.xml").write_bytes(GOOD[:start] + junk + GOOD[start + length :])
    (db := tmp_path / "w.db").unlink(missing_ok=True)
    result = factwatch("ingest", path, "--db", db, "--workers", 1, ok=None)
    assert len(errors(result)) == result.exit_code


HOSTILE = {
    "unclosed braces": "{{" * 1_000_000,
    "unclosed infoboxes": "{{Infobox x\n|a=" * 130_000,
    "nested templates": "{{Infobox x|a=" + "{{t|" * 10_000 + "}}" * 10_001,
    "unclosed links": box(a="[[a|" * 400_000),
    "unclosed tags": box(a="<ref>" * 400_000),
    "unclosed comments": "<!--" * 500_000,
    "mixed brackets": box(a="{{{a|[[b|{{c|" * 12 + "}}]]}}}" * 12),
    "many fields": box(**{f"f{n}": n for n in range(5000)}),
    "many infoboxes": box(a=1) * 60_000,
    "one long sentence": "Word 1 " * 280_000,
}


@pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
@pytest.mark.slow
def test_a_hostile_page_does_not_stop_the_others(tmp_path, text):
    hostile = page(1, "Hostile", [revision(1, text), revision(2, text.replace("1", "2") + "x")])
    ingest(db := tmp_path / "w.db", dump(hostile, town(2)))
    assert len(rows("changes", "--db", db, "--page", "town 2")) == 2
    factwatch("stale", "--db", db)

"""The whole way from a dump to a list, on real files that are quick to read."""

import pytest

import factwatch
from dumpkit import SHARED, needs_shared

pytestmark = pytest.mark.slow

DATA = SHARED / "data"
LISTING = ["articles/en-congress.xml.7z", "histories/ext.xml.7z", "histories/en-sport.xml.7z"]
LISTING += [f"languages/company-{language}.xml" for language in ("en", "de", "ru", "zh")]


@needs_shared
@pytest.mark.parametrize("name", LISTING)
def test_the_list_has_rows_and_explain_agrees_with_it(tmp_path, name):
    db = factwatch.Database(tmp_path / "real.db")
    db.ingest(DATA / name, workers=1)
    listed = {(row.page, row.field, row.tier) for row in db.stale()}
    explained = db.explain({row.page for row in db.changes(all=True)})
    assert listed
    assert {
        (row.page, row.field, row.verdict) for row in explained if row.verdict in ("stale", "due")
    } == listed

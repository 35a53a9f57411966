"""Every official fix of the real pages is saved on its own, and the page is judged again."""

import re
import shutil
from collections import defaultdict

import pytest

import factwatch
from dumpkit import SHARED, dump, ingest, needs_shared, page, revision
from factwatch.dumps.current import open_current
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.findings.findings import cases, open_findings
from factwatch.tasks.detect.library import StoredLibrary
from factwatch_models.fixes import edited
from factwatch_models.records import Outcome
from officialkit import REAL

pytestmark = [needs_shared, pytest.mark.slow]

SETS = "articles/en-mixed.xml.7z", "articles/en-countries.xml.7z", "languages/company-en.xml"
COVERED = re.compile(
    r"(?i)\{\{\s*infobox[ _].*(settlement|county|state|country|dependency|station|area|company)"
)
TODAY = 2200  # days after dumpkit's start, which is later than all releases


def save(path, pages, day):
    """`pages` has each one's title and text by its id. A later edit elsewhere lets them settle."""
    edits = (
        page(id_, title, [revision(day * 10**5 + id_, text, day)]) for id_, (title, text) in pages.items()
    )
    ingest(path, dump(*edits, page(99_999, "Clock", [revision(day * 10**5 + 99_999, "Now.", day + 5)])))


def listed(path):
    with factwatch.Database(path) as db:
        return {(row.page, row.field, row.kind, row.expected) for row in db.stale() if row.tier == "stale"}


def fixes_by_page(path):
    """Each official finding that has a fix, with the text that this gives."""
    found = defaultdict(list)
    with open_database(path) as db:
        library = StoredLibrary(db, meta.end_of_data(db))
        for finding in open_findings(db):
            if finding.best.kind == "official" and finding.best.fix:
                text = edited(library.take(finding.page_id), [finding.best.fix]).text
                found[finding.page_id].append((finding, text))
    return found.values()


def test_a_saved_fix_closes_its_finding_and_opens_none(tmp_path):
    pages = []
    for name in SETS:
        with open_current(SHARED / "data" / name) as current:
            pages += ((head.title, last.text) for head, last in current.articles if COVERED.search(last.text))
    save(path := tmp_path / "real.db", dict(enumerate(dict(pages).items(), 1)), TODAY)
    with factwatch.Database(path) as db:
        db.compare(official=REAL)
    before, fixes = listed(path), fixes_by_page(path)
    assert sum(map(len, fixes)) > 200
    unfixed, opened = [], set()
    for turn in range(max(map(len, fixes))):
        saved = [own[turn] for own in fixes if turn < len(own)]
        copy = shutil.copy(path, tmp_path / f"turn{turn}.db")
        save(copy, {finding.page_id: (finding.page, text) for finding, text in saved}, TODAY + 6)
        opened |= listed(copy) - before
        with open_database(copy) as db:
            for finding, _ in saved:
                outcomes = [
                    case.outcome for case in cases(db, finding.page_id) if case.finding.code == finding.code
                ]
                unfixed += [(finding.page, finding.field, *outcomes)] * (outcomes != [Outcome.FIXED])
    assert (unfixed, sorted(opened)) == ([], [])

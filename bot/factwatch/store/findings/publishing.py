"""What publishing needs to know about findings' pages and their past."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..database import IN_LIST, Database

_STANDS = "reverted_at IS NULL"


class Written(NamedTuple):
    """A value that an edit gave a field, and that was not reverted."""

    field: str
    value: str
    timestamp: int


def values_written(db: Database, page_id: int) -> list[Written]:
    """The values that a page's fields were given, oldest first."""
    query = f"SELECT field, new, timestamp FROM changes WHERE page_id = ? AND field != '' AND {_STANDS}"
    return list(map(Written._make, db.execute(f"{query} ORDER BY timestamp, revision", [page_id])))


def fields_edited_after(db: Database, page_ids: Iterable[int], timestamp: int) -> dict[int, set[str]]:
    """By page, the fields with a later change that was not reverted."""
    query = f"SELECT page_id, field FROM changes WHERE page_id {IN_LIST} AND timestamp > ? AND {_STANDS}"
    fields = defaultdict(set)
    for page_id, field in db.execute(query, [json.dumps(list(page_ids)), timestamp]):
        fields[page_id].add(field)
    return dict(fields)


def revisions_behind(db: Database, code: str) -> set[int] | None:
    """The revisions that a finding is known to have rested on; None if one of them was hidden."""
    if db.table("findings").count_where("code = ? AND outcome = 'open' AND reasons = '[]'", [code]):
        return None
    query = "SELECT revision FROM findings JOIN finding_sources ON finding = id WHERE code = ?"
    return {revision for [revision] in db.execute(query, [code])} - {0}


def pages_with_findings(db: Database) -> dict[str, int]:
    """The ids of the articles that have an open finding, by title."""
    with_findings = "SELECT page_id FROM findings WHERE outcome = 'open'"
    return dict(db.execute(f"SELECT title, id FROM pages WHERE NOT gone AND id IN ({with_findings})"))


def codes_ever_fit(db: Database, page_id: int) -> set[str]:
    """The codes of an article's findings that were fit to publish at some time."""
    return {
        code for [code] in db.execute("SELECT code FROM findings WHERE page_id = ? AND was_fit", [page_id])
    }

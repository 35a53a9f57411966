"""What publishing needs to know about findings, open or closed."""

import json
from collections.abc import Iterable

from factwatch_models.records import Finding

from ..database import IN_LIST, Database
from .feedback import muted_rules

_SELECT = (
    "SELECT page_id, title, box, template, field, value, iif(gone, 'gone', outcome) "
    "FROM findings f JOIN pages p ON p.id = page_id"
)


def _finding(row: tuple[int, str, int, str, str, str, str]) -> Finding:
    return Finding(*row[:6], reasons=())


def outcomes(db: Database, page_ids: Iterable[int]) -> list[tuple[Finding, str]]:
    """The pages' findings, without reasons, each with its outcome or "gone". Those that count come last."""
    query = f"{_SELECT} WHERE page_id {IN_LIST} ORDER BY outcome = 'open', f.id"
    return [(_finding(row), row[6]) for row in db.execute(query, [json.dumps(list(page_ids))])]


def rejected(db: Database, page_ids: Iterable[int]) -> list[Finding]:
    """The pages' open findings, without reasons, that an editor dismissed or whose rule is muted."""
    rows = db.execute(
        f"{_SELECT} WHERE page_id {IN_LIST} AND outcome = 'open' AND (rule {IN_LIST} "
        "OR (page_id, field, value) IN (SELECT page_id, field, value FROM dismissals))",
        [json.dumps(list(page_ids)), json.dumps(list(muted_rules(db)))],
    )
    return list(map(_finding, rows))


def pages_with_findings(db: Database) -> dict[str, int]:
    with_findings = "SELECT page_id FROM findings WHERE outcome = 'open'"
    query = f"SELECT title, id FROM pages WHERE NOT gone AND id IN ({with_findings})"
    return dict(db.execute(query))


def sources(db: Database, finding: Finding) -> set[int]:
    """The revisions that a finding may quote: its evidence, and the texts that those edits replaced."""
    query = f"SELECT parent FROM revisions WHERE page_id = ? AND id {IN_LIST} AND parent IS NOT NULL"
    parents = db.execute(query, [finding.page_id, json.dumps(finding.revisions)])
    return {*finding.revisions, *(parent for [parent] in parents)}


def edited_since(db: Database, finding: Finding, timestamp: int) -> bool:
    """Whether its evidence, its field or a field that it depends on is newer than that."""
    fields = [finding.field, *(name for reason in finding.shown for name in reason.premises)]
    row = db.execute(
        f"SELECT 1 FROM revisions WHERE page_id = ? AND timestamp > ? AND id {IN_LIST} UNION ALL "
        "SELECT 1 FROM changes WHERE page_id = ? AND timestamp > ? AND reverted_at IS NULL "
        f"AND box = ? AND field {IN_LIST}",
        [
            *(finding.page_id, timestamp, json.dumps(finding.revisions)),
            *(finding.page_id, timestamp, finding.box, json.dumps(fields)),
        ],
    )
    return bool(row.fetchone())

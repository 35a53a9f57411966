"""What publishing needs to know about findings, open or closed."""

import json
from collections.abc import Iterable

from factwatch_models.records import Finding, Hold

from ..database import IN_LIST, Database
from .findings import cases, with_feedback


def outcomes(db: Database, page_ids: Iterable[int]) -> list[tuple[Finding, str]]:
    """The pages' findings, each with its outcome or "gone". Those that count come last."""
    gone = {id_ for [id_] in db.execute("SELECT id FROM pages WHERE gone")}
    found = [case for own in cases(db, list(page_ids)).values() for case in own]
    found.sort(key=lambda case: (case.outcome == "open", case.id))
    return [(case.finding, "gone" if case.finding.page_id in gone else case.outcome) for case in found]


def rejected(db: Database, page_ids: Iterable[int]) -> list[Finding]:
    """The pages' open findings that an editor dismissed or whose rule is muted."""
    found = with_feedback(
        db, (one for one, outcome in outcomes(db, page_ids) if outcome == "open" and one.reasons)
    )
    return [one for one in found if one.best.hold in (Hold.DISMISSED, Hold.MUTED)]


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

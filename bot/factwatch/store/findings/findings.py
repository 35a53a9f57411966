"""Findings and their outcomes."""

from collections.abc import Iterable, Iterator
from sqlite3 import Row
from typing import Any

from factwatch_models.findings import policy
from factwatch_models.records import Case, Finding, Outcome, Place, PlaceKind, Quote, Reason, Source

from ... import faults
from ...records import Fate
from .. import codec
from ..database import Database
from . import feedback

_STATE = "lapsed_at", "review_at", "seen_in"


def _case(row: Row) -> Case:
    forgotten = Quote("", "", Source(row["page_id"], row["title"], revision=0, timestamp=0))
    finding = Finding(
        code=row["code"],
        page_id=row["page_id"],
        page=row["title"],
        place=Place(PlaceKind(row["place"]), row["box"], row["field"], row["argument"]),
        template=row["template"],
        value=row["value"],
        quote=forgotten if row["quote"] == "null" else codec.loads(Quote, row["quote"]),
        reasons=codec.loads(tuple[Reason, ...], row["reasons"]),
    )
    return Case(finding, Outcome(row["outcome"]), **{name: row[name] for name in (*_STATE, "id")})


def _select(db: Database, where: str, parameters: Iterable[Any] = ()) -> Iterator[Row]:
    query = f"SELECT f.*, title FROM findings f JOIN pages p ON p.id = page_id WHERE {where}"
    cursor = db.conn.cursor()
    cursor.row_factory = Row
    return iter(cursor.execute(query, list(parameters)))


def cases(db: Database, page_id: int) -> list[Case]:
    """A page's findings, open or closed. One that is closed, or quoted something hidden, has no reasons."""
    return list(map(_case, _select(db, "page_id = ?", [page_id])))


def _columns(case: Case, now: int) -> dict[str, Any]:
    finding = case.finding
    columns = {
        "outcome": case.outcome.value,
        "closed_at": None if case.outcome is Outcome.OPEN else now,
        **{name: getattr(case, name) for name in _STATE},
    }
    if case.outcome is not Outcome.OPEN:  # nobody will check again whether its sources are still visible
        return columns | {"reasons": "[]"}
    if not finding.reasons:
        return columns
    best = finding.best
    return columns | {
        **{name: getattr(finding, name) for name in ("code", "page_id", "template", "value")},
        **dict(zip(("place", "box", "field", "argument"), finding.place, strict=True)),
        **{name: getattr(best, name) for name in ("kind", "rule", "confidence", "held")},
        **({} if best.hold else {"was_fit": True}),
        "tier": best.tier.value,
        "quote": codec.dumps(finding.quote),
        "reasons": codec.dumps(finding.reasons),
    }


def save(db: Database, case: Case, now: int) -> None:
    """Store a new case, or the new state of a stored one."""
    # The table API would inspect the table again for each row.
    columns, finding, id_ = _columns(case, now), case.finding, case.id
    if id_ is None:
        columns["opened_at"] = now
        query = f"INSERT INTO findings ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
        id_ = db.conn.execute(query, columns).lastrowid
    else:
        query = f"UPDATE findings SET {', '.join(f'{name} = :{name}' for name in columns)} WHERE id = :id"
        db.conn.execute(query, columns | {"id": id_})
    if finding.reasons:
        sources = {finding.quote.source}.union(*(reason.rests_on for reason in finding.reasons))
        own = finding.page_id, finding.quote.source.revision
        revisions = {(source.page_id, source.revision) for source in sources if not source.wiki}
        rows = [(*revision, id_, revision == own) for revision in revisions]
        db.conn.execute("DELETE FROM finding_sources WHERE finding = ?", [id_])
        db.conn.executemany("INSERT INTO finding_sources VALUES (?, ?, ?, ?)", rows)


def with_feedback(db: Database, found: Iterable[Finding]) -> list[Finding]:
    """The findings in their order, with those held back that editors dismissed or whose rule they muted."""
    dismissed, muted = feedback.dismissed_codes(db), muted_rules(db)
    return policy.in_order(policy.with_feedback(finding, dismissed, muted) for finding in found)


def muted_rules(db: Database) -> dict[str, str]:
    """The names of the rules that editors' votes have muted, each with why."""
    return policy.muted(feedback.votes(db))


def open_findings(db: Database, *, held_too: bool = False) -> list[Finding]:
    """The open findings that are fit to publish, in their order; with `held_too`, then the others."""
    where = "outcome = 'open' AND NOT gone AND reasons != '[]'" + ("" if held_too else " AND held = ''")
    found = []
    for row in _select(db, where):
        with faults.of_page(row["title"]):
            found.append(_case(row).finding)
    return [finding for finding in with_feedback(db, found) if held_too or not finding.best.hold]


def pages_to_review(db: Database, now: int) -> set[int]:
    """The pages with a finding that waited for an edit to settle, and need wait no longer."""
    return {page_id for [page_id] in db.execute("SELECT page_id FROM findings WHERE review_at <= ?", [now])}


def outcomes(db: Database) -> list[Fate]:
    """The fate of each finding that was ever fit to publish, but for open ones now held back for good."""
    dismissed, muted = feedback.dismissed_codes(db), muted_rules(db)
    fates = []
    for row in db.query(
        "SELECT code, kind, rule, outcome, opened_at, closed_at, held = '' OR review_at AS stands "
        "FROM findings WHERE was_fit"
    ):
        if row["code"] in dismissed:
            fates.append(Fate(row["kind"], "dismissed", row["opened_at"], dismissed[row["code"]]))
        elif row["outcome"] != Outcome.OPEN or (row["stands"] and row["rule"] not in muted):
            fates.append(Fate(row["kind"], row["outcome"], row["opened_at"], row["closed_at"]))
    return fates

"""Findings and their outcomes."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import fields, replace
from typing import Any

from factwatch_models.records import Finding, Reason

from ..database import IN_LIST, Database
from .feedback import muted_rules

DISMISSED = "an editor dismissed it"
_REASON_KEYS = [field.name for field in fields(Reason)]

Key = tuple[int, int, str, str]


def _key(finding: Finding) -> Key:
    return finding.page_id, finding.box, finding.field, finding.value


def _columns(finding: Finding) -> list[Any]:
    best = finding.best
    reasons = [{key: getattr(reason, key) for key in _REASON_KEYS} for reason in finding.reasons]
    return [
        finding.template,
        best.kind,
        best.rule,
        best.confidence,
        best.held,
        json.dumps(reasons, ensure_ascii=False),
    ]


def _select(db: Database, where: str, parameters: Iterable[Any] = ()) -> dict[int, Finding]:
    rows = db.execute(
        "SELECT f.id, page_id, title, box, template, field, value, reasons "
        f"FROM findings f JOIN pages p ON p.id = page_id WHERE {where}",
        list(parameters),
    )
    return {
        id_: Finding(
            page_id,
            title,
            box,
            template,
            field,
            value,
            tuple(Reason(**{**one, "revisions": tuple(one["revisions"])}) for one in json.loads(reasons)),
        )
        for id_, page_id, title, box, template, field, value, reasons in rows
    }


def record(
    db: Database,
    source: str,
    found: Iterable[Finding],
    *,
    page_ids: Collection[int] | None,
    now: int,
    is_fixed: Callable[[Finding], bool],
) -> None:
    """Make `found` the open findings of a job on the given pages, or on all.

    One that is no longer found was fixed if `is_fixed` says so. Otherwise its evidence fell away.
    """
    if page_ids is None:
        stored = _select(db, "outcome = 'open' AND source = ?", [source])
    else:
        where = f"+outcome = 'open' AND source = ? AND page_id {IN_LIST}"
        stored = _select(db, where, [source, json.dumps(list(page_ids))])
    ids = {_key(finding): id_ for id_, finding in stored.items()}
    with db.atomic():
        for finding in found:
            id_ = ids.pop(_key(finding), None)
            if id_ is None:
                db.execute(
                    "INSERT INTO findings (source, page_id, box, field, value, opened_at, template, kind, "
                    "rule, confidence, held, reasons) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [source, *_key(finding), now, *_columns(finding)],
                )
            elif finding != stored[id_]:
                db.execute(
                    "UPDATE findings SET (template, kind, rule, confidence, held, reasons) "
                    "= (?, ?, ?, ?, ?, ?) WHERE id = ?",
                    [*_columns(finding), id_],
                )
        for id_ in ids.values():
            outcome = "fixed" if is_fixed(stored[id_]) else "withdrawn"
            db.execute("UPDATE findings SET outcome = ?, closed_at = ? WHERE id = ?", [outcome, now, id_])


def with_feedback(db: Database, found: Iterable[Finding]) -> list[Finding]:
    """The findings, best first, with those held back that editors dismissed or whose rule they muted."""
    muted = muted_rules(db)
    dismissed = set(db.execute("SELECT page_id, field, value FROM dismissals"))
    merged: dict[Key, Finding] = {}
    for finding in found:
        reasons = finding.reasons
        if (finding.page_id, finding.field, finding.value) in dismissed:
            reasons = tuple(replace(reason, held=DISMISSED) for reason in reasons)
        elif muted:
            reasons = tuple(replace(reason, held=muted.get(reason.rule, reason.held)) for reason in reasons)
        if other := merged.get(_key(finding)):  # two jobs may have found the same field
            reasons += other.reasons
        merged[_key(finding)] = replace(
            finding, reasons=tuple(sorted(reasons, key=lambda one: bool(one.held)))
        )
    return sorted(merged.values(), key=lambda one: (one.best.rank(), one.page, one.box, one.field))


def open_findings(db: Database, *, held_too: bool = False) -> list[Finding]:
    """The open findings that are fit to publish, best first; with `held_too`, then the others."""
    stored = _select(db, "outcome = 'open' AND NOT gone" + ("" if held_too else " AND held = ''"))
    return [finding for finding in with_feedback(db, stored.values()) if held_too or not finding.best.held]


def pages_held_for(db: Database, why: str) -> set[int]:
    """The pages with an open finding that is held back with these words."""
    query = "SELECT page_id FROM findings WHERE outcome = 'open' AND held = ?"
    return {page_id for [page_id] in db.execute(query, [why])}


def outcomes(db: Database) -> list[tuple[str, str, int, int | None]]:
    """Kind, outcome (open, fixed, dismissed or withdrawn), start and end of each finding fit to publish."""
    return db.execute(
        f"""
        SELECT kind, iif(dismissed_at IS NULL, outcome, 'dismissed'), opened_at,
            coalesce(dismissed_at, closed_at)
        FROM (
            SELECT *, (
                SELECT min(timestamp) FROM dismissals d
                WHERE (d.page_id, d.field, d.value) = (f.page_id, f.field, f.value)
            ) AS dismissed_at
            FROM findings f WHERE held = ''
        )
        WHERE dismissed_at OR outcome != 'open' OR rule NOT {IN_LIST}
        """,
        [json.dumps(list(muted_rules(db)))],
    ).fetchall()

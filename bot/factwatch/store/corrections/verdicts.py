"""A page's candidates for the anti-knowledge base, and the verdicts on them."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from factwatch_models.akb.candidates import Candidate, EditFacts, from_change
from factwatch_models.akb.judging import Analysis, Key, Verdict
from factwatch_models.akb.triples import Reading
from factwatch_models.akb.words import words
from factwatch_models.records import FieldChange, Swap, Triple

from ..database import Database
from .akb import mark_unranked


def title(db: Database, page_id: int) -> str:
    """ "" if the page is gone."""
    row = db.execute("SELECT title FROM pages WHERE id = ? AND NOT gone", [page_id]).fetchone()
    return str(row[0]) if row else ""


def sample_sentences(db: Database, count: int) -> list[str]:
    return [sentence for [sentence] in db.execute("SELECT new_sentence FROM swaps LIMIT ?", [count])]


def queue_all(db: Database) -> None:
    db.execute("INSERT OR IGNORE INTO pending SELECT 'mine', id FROM pages")


def _edits(db: Database, page_id: int, revisions: set[int]) -> dict[int, EditFacts]:
    hidden = db.execute(
        "SELECT timestamp, id FROM revisions WHERE page_id = ? AND hidden ORDER BY 1, 2", [page_id]
    ).fetchall()
    rows = db.execute(
        "SELECT r.id, r.timestamp, p.id, r.user, r.comment, r.reverted_at IS NOT NULL, r.contested, "
        "p.user, p.comment, p.timestamp FROM json_each(:ids) j "
        "CROSS JOIN revisions r ON (r.page_id, r.id) = (:page, j.value) "
        "CROSS JOIN revisions p ON (p.page_id, p.id) = (:page, r.parent)",
        {"page": page_id, "ids": json.dumps(sorted(revisions))},
    )
    edits = {}
    for id_, when, parent, user, comment, reverted, contested, *of_parent in rows:
        between = bisect_left(hidden, (when, id_)) > bisect_left(hidden, (of_parent[-1], parent))
        edits[id_] = EditFacts(parent, user, comment, bool(reverted), bool(contested), between, *of_parent)
    return edits


def candidates(db: Database, page_id: int) -> list[Candidate]:
    """The page's swaps, and then its replaced infobox values, each in order of time."""
    swaps = db.execute(
        f"SELECT number, {', '.join(Swap._fields)} FROM swaps WHERE page_id = ? "
        "ORDER BY timestamp, revision, number",
        [page_id],
    ).fetchall()
    changes = []
    entered: dict[tuple[int, str], int] = {}
    for *columns, reverted_at in db.execute(
        f"SELECT {', '.join(FieldChange._fields)}, reverted_at FROM changes WHERE page_id = ? "
        "AND field != '' ORDER BY timestamp, revision, box, field",
        [page_id],
    ):
        change = FieldChange(*columns)
        if change.old and change.new:
            changes.append((change, entered.get((change.box, change.field), 0)))
        if reverted_at is None:
            entered[change.box, change.field] = change.timestamp
    if not swaps and not changes:
        return []
    edits = _edits(db, page_id, {row[1] for row in swaps} | {change.revision for change, _ in changes})
    prose = [Candidate(Swap(*row[1:]), edits[row[1]], str(row[0])) for row in swaps if row[1] in edits]
    fields = (from_change(one, edits[one.revision], since) for one, since in changes if one.revision in edits)
    return [*prose, *filter(None, fields)]


def _analysis(stored: str) -> Analysis:
    (frame, *facts), contradiction = json.loads(stored)
    tuples: list[Any] = [tuple(fact) if isinstance(fact, list) else fact for fact in facts]
    return Analysis(Reading(Triple(*frame), *tuples), contradiction)


def analyses(db: Database, page_id: int, current: Sequence[Candidate]) -> dict[Key, Analysis]:
    """The stored analyses that are still of the same swap."""
    facts = {(one.swap.revision, one.slot): _facts(one) for one in current}
    rows = db.execute("SELECT * FROM verdicts WHERE page_id = ? AND analysis IS NOT NULL", [page_id])
    return {row[1:3]: _analysis(row[-1]) for row in rows if facts.get(row[1:3]) == row[3:-2]}


def _facts(one: Candidate) -> tuple[Any, ...]:
    swap = one.swap
    return one.edit.parent, swap.timestamp, one.kind, swap.old, swap.new, swap.old_sentence, swap.new_sentence


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def save(db: Database, page_id: int, page: str, verdicts: Sequence[Verdict]) -> None:
    """Write the rows that differ. An entry whose claim stays the same keeps its hit counts."""
    rows = {}
    for verdict in verdicts:
        one, analysis = verdict.candidate, verdict.analysis and _json(verdict.analysis)
        rows[page_id, one.swap.revision, one.slot, *_facts(one), verdict.dropped, analysis] = verdict
    stored = set(db.execute("SELECT * FROM verdicts WHERE page_id = ?", [page_id]))
    where = "WHERE (page_id, revision, slot) = (?, ?, ?)"
    db.conn.executemany(f"DELETE FROM verdicts {where}", [row[:3] for row in stored if row not in rows])
    db.conn.executemany(
        f"INSERT INTO verdicts VALUES (?{', ?' * 11})", [row for row in rows if row not in stored]
    )
    for row, verdict in rows.items():
        if claim := verdict.claim:
            db.execute(f"DELETE FROM entries {where} AND claim != ?", [*row[:3], _json(claim)])
            text = " ".join((page, claim.sentence, claim.right, claim.frame.subject))
            searchable = "".join(f" {word}" for word in dict.fromkeys(words(text)))
            written = db.execute(
                "INSERT INTO entries "
                "(page_id, revision, slot, claim, anchor, value, words, living, page_evidence) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                "SET (words, living, page_evidence) "
                "= (excluded.words, excluded.living, excluded.page_evidence) "
                "WHERE (words, living, page_evidence) "
                "!= (excluded.words, excluded.living, excluded.page_evidence)",
                [*row[:3], _json(claim), *claim.key, searchable, verdict.living, _json(verdict.evidence)],
            )
            if written.rowcount:
                mark_unranked(db)

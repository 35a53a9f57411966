"""A page's candidates for the anti-knowledge base, and the verdicts on them."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from factwatch_models.corrections.candidates import Candidate, EditFacts, from_changes
from factwatch_models.corrections.judging import Analysis, Key, Ruling
from factwatch_models.corrections.words import words
from factwatch_models.records import FieldChange, Swap

from .. import codec
from ..database import Database
from .akb import mark_unranked

_WHERE = "WHERE (page_id, revision, slot) = (:page_id, :revision, :slot)"


def title(db: Database, page_id: int) -> str:
    """ "" if the page is gone."""
    row = db.execute("SELECT title FROM pages WHERE id = ? AND NOT gone", [page_id]).fetchone()
    return str(row[0]) if row else ""


def sample_sentences(db: Database, count: int) -> list[str]:
    return [sentence for [sentence] in db.execute("SELECT new_sentence FROM swaps LIMIT ?", [count])]


def _edits(db: Database, page_id: int, revisions: set[int]) -> dict[int, EditFacts]:
    hidden = db.execute(
        "SELECT timestamp, id FROM revisions WHERE page_id = ? AND hidden ORDER BY 1, 2", [page_id]
    ).fetchall()
    rows = db.query(
        "SELECT r.*, p.user AS parent_user, p.comment AS parent_comment, p.timestamp AS parent_timestamp "
        "FROM json_each(:ids) j CROSS JOIN revisions r ON (r.page_id, r.id) = (:page, j.value) "
        "CROSS JOIN revisions p ON (p.page_id, p.id) = (:page, r.parent)",
        {"page": page_id, "ids": json.dumps(sorted(revisions))},
    )
    return {
        row["id"]: EditFacts(
            parent=row["parent"],
            user=row["user"],
            comment=row["comment"],
            reverted=row["reverted_at"] is not None,
            contested=bool(row["contested"]),
            after_hidden=bisect_left(hidden, (row["timestamp"], row["id"]))
            > bisect_left(hidden, (row["parent_timestamp"], row["parent"])),
            parent_user=row["parent_user"],
            parent_comment=row["parent_comment"],
            parent_timestamp=row["parent_timestamp"],
        )
        for row in rows
    }


def candidates(db: Database, page_id: int) -> list[Candidate]:
    """The page's swaps, and then its replaced infobox values, each in order of time."""
    swaps = [
        (number, Swap(*columns))
        for number, *columns in db.execute(
            f"SELECT number, {', '.join(Swap._fields)} FROM swaps WHERE page_id = ? "
            "ORDER BY timestamp, revision, number",
            [page_id],
        )
    ]
    if (
        not swaps
        and not db.execute("SELECT 1 FROM changes WHERE page_id = ? AND old != ''", [page_id]).fetchone()
    ):
        return []
    changes: dict[tuple[int, int], list[FieldChange]] = defaultdict(list)
    since: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
    written: dict[str, int] = {}
    for entered, *columns in db.execute(
        "SELECT max(timestamp) FILTER (WHERE reverted_at IS NULL) OVER (PARTITION BY box, field "
        "ORDER BY timestamp, revision ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), "
        f"{', '.join(FieldChange._fields)} FROM changes WHERE page_id = ? AND field != '' "
        "ORDER BY timestamp, revision, box, field",
        [page_id],
    ):
        change = FieldChange(*columns)
        changes[change.revision, change.box].append(change)
        since[change.revision, change.box][change.field] = entered or 0
        written.setdefault(change.new, change.timestamp)
    edits = _edits(db, page_id, {swap.revision for _, swap in swaps} | {revision for revision, _ in changes})
    found = [
        Candidate(swap, edits[swap.revision], str(number)) for number, swap in swaps if swap.revision in edits
    ]
    for (revision, box), of_box in changes.items():
        if revision in edits:
            found += from_changes(of_box, edits[revision], entered=since[revision, box], written=written)
    return found


class _Row(NamedTuple):
    """A row of `verdicts`."""

    page_id: int
    revision: int
    slot: str
    parent: int
    timestamp: int
    kind: str
    old: str
    new: str
    old_sentence: str
    new_sentence: str
    dropped: str = ""
    analysis: str | None = None

    @classmethod
    def of(cls, page_id: int, one: Candidate) -> "_Row":
        return cls(
            page_id=page_id,
            revision=one.swap.revision,
            slot=one.slot,
            parent=one.edit.parent,
            timestamp=one.swap.timestamp,
            kind=one.kind,
            old=one.swap.old,
            new=one.swap.new,
            old_sentence=one.swap.old_sentence,
            new_sentence=one.swap.new_sentence,
        )

    @property
    def key(self) -> dict[str, int | str]:
        return {"page_id": self.page_id, "revision": self.revision, "slot": self.slot}


def _rows(db: Database, page_id: int) -> set[_Row]:
    query = f"SELECT {', '.join(_Row._fields)} FROM verdicts WHERE page_id = ?"
    return set(map(_Row._make, db.execute(query, [page_id])))


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def analyses(db: Database, page_id: int, current: Sequence[Candidate]) -> dict[Key, Analysis]:
    """The stored analyses that are still of the same swap."""
    swaps = {_Row.of(page_id, one) for one in current}
    return {
        (row.revision, row.slot): codec.loads(Analysis, row.analysis)
        for row in _rows(db, page_id)
        if row.analysis and row._replace(dropped="", analysis=None) in swaps
    }


def _save_entry(db: Database, row: _Row, page: str, verdict: Ruling) -> None:
    """An entry whose claim stays the same keeps its hit counts."""
    if not (claim := verdict.claim) or not verdict.analysis:
        return
    searchable = dict.fromkeys(words(" ".join((page, claim.sentence, claim.right, claim.frame.subject))))
    entry = row.key | {
        "claim": _json(claim._asdict()),
        "cues": _json(claim.cues._asdict()),
        "depth": verdict.analysis.reading.depth,
        "edges": verdict.analysis.reading.edges,
        "words": "".join(f" {word}" for word in searchable),
        "living": verdict.living,
        "page_evidence": _json(verdict.evidence),
    }
    db.execute(f"DELETE FROM entries {_WHERE} AND claim != :claim", entry)
    written = db.execute(
        f"INSERT INTO entries ({', '.join(entry)}) VALUES (:{', :'.join(entry)}) ON CONFLICT DO UPDATE "
        "SET (words, living, page_evidence) = (:words, :living, :page_evidence) "
        "WHERE (words, living, page_evidence) != (:words, :living, :page_evidence)",
        entry,
    )
    if written.rowcount:
        mark_unranked(db)


def save(db: Database, page_id: int, page: str, verdicts: Sequence[Ruling]) -> None:
    """Write the rows that differ."""
    rows = {
        _Row.of(page_id, one.candidate)._replace(
            dropped=one.dropped, analysis=one.analysis and codec.dumps(one.analysis)
        ): one
        for one in verdicts
    }
    stored = _rows(db, page_id)
    db.conn.executemany(f"DELETE FROM verdicts {_WHERE}", [row.key for row in stored if row not in rows])
    db.conn.executemany(
        f"INSERT INTO verdicts ({', '.join(_Row._fields)}) VALUES ({', '.join('?' * len(_Row._fields))})",
        [row for row in rows if row not in stored],
    )
    for row, verdict in rows.items():
        _save_entry(db, row, page, verdict)

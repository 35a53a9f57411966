"""A page's candidates for the anti-knowledge base, and the verdicts on them."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from factwatch_models.corrections import fixed
from factwatch_models.corrections.candidates import Candidate, EditFacts, from_changes
from factwatch_models.corrections.judging import Analysis, Ruling
from factwatch_models.corrections.words import words
from factwatch_models.records import FieldChange, Swap
from factwatch_models.wikitext.values import ValueReader

from .. import codec
from ..database import Database
from .akb import mark_unranked

_json = partial(json.dumps, ensure_ascii=False)
_WHERE = "WHERE (page_id, revision, slot) = (:page_id, :revision, :slot)"


def title(db: Database, page_id: int) -> str:
    """The page's title; "" if it is gone."""
    row = db.execute("SELECT title FROM pages WHERE id = ? AND NOT gone", [page_id]).fetchone()
    return str(row[0]) if row else ""


def sample_sentences(db: Database, count: int) -> list[str]:
    """Some of the sentences in which something was swapped."""
    return [sentence for [sentence] in db.execute("SELECT new_sentence FROM swaps LIMIT ?", [count])]


def _edits(db: Database, page_id: int, revisions: set[int]) -> dict[int, EditFacts]:
    query = "SELECT timestamp, id FROM revisions WHERE page_id = ? AND hidden ORDER BY 1, 2"
    hidden = db.execute(query, [page_id]).fetchall()
    rows = db.query(
        "SELECT r.id, r.timestamp, r.parent, r.user, r.comment, r.reverted_at AS reverted, r.contested, "
        "p.user AS parent_user, p.comment AS parent_comment, p.timestamp AS parent_timestamp "
        "FROM json_each(:ids) j CROSS JOIN revisions r ON (r.page_id, r.id) = (:page, j.value) "
        "CROSS JOIN revisions p ON (p.page_id, p.id) = (:page, r.parent)",
        {"page": page_id, "ids": json.dumps(sorted(revisions))},
    )
    edits = {}
    for row in rows:
        own, parent = (row.pop("timestamp"), row.pop("id")), (row["parent_timestamp"], row["parent"])
        row.update(reverted=row["reverted"] is not None, contested=bool(row["contested"]))
        edits[own[1]] = EditFacts(**row, after_hidden=bisect_left(hidden, own) > bisect_left(hidden, parent))
    return edits


def candidates(db: Database, page_id: int, reader: ValueReader) -> list[Candidate]:
    """The page's swaps, and then its replaced infobox values, each in order of time."""
    query = f"SELECT number, {', '.join(Swap._fields)} FROM swaps WHERE page_id = ?"
    rows = db.execute(f"{query} ORDER BY timestamp, revision, number", [page_id])
    swaps = [(str(number), Swap(*columns)) for number, *columns in rows]
    replaced = "SELECT 1 FROM changes WHERE page_id = ? AND old != ''"
    if not swaps and not db.execute(replaced, [page_id]).fetchone():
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
        Candidate(swap, edits[swap.revision], slot, reader=reader)
        for slot, swap in swaps
        if swap.revision in edits
    ]
    for (revision, box), of_box in changes.items():
        if revision in edits:
            found += from_changes(
                of_box, edits[revision], reader, entered=since[revision, box], written=written
            )
    return found


def steady_fields(db: Database) -> set[fixed.FieldName]:
    """The fields that the history shows to be fixed. It scans all changes."""
    rest = "FROM changes WHERE reverted_at IS NULL AND new != ''"
    counts = db.execute(f"SELECT template, field, count(DISTINCT page_id) {rest} GROUP BY 1, 2")
    pages = {(template, field): count for template, field, count in counts}
    edits = db.execute(f"SELECT template, field, page_id, old, new {rest} AND old != ''")
    return fixed.steady(pages, edits)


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
    def of(cls, page_id: int, candidate: Candidate) -> "_Row":
        shared = {name: getattr(candidate.swap, name) for name in cls._fields if name in Swap._fields}
        row = cls(page_id=page_id, slot=candidate.slot, parent=candidate.edit.parent, **shared)
        return row._replace(kind=candidate.kind)

    @property
    def key(self) -> dict[str, int | str]:
        return {"page_id": self.page_id, "revision": self.revision, "slot": self.slot}


_COLUMNS = ", ".join(_Row._fields)


def _rows(db: Database, page_id: int) -> set[_Row]:
    return set(map(_Row._make, db.execute(f"SELECT {_COLUMNS} FROM verdicts WHERE page_id = ?", [page_id])))


def analyses(db: Database, page_id: int, current: Sequence[Candidate]) -> dict[Candidate, Analysis]:
    """The stored analyses that are still of the same swap."""
    stored = {row._replace(dropped="", analysis=None): row.analysis for row in _rows(db, page_id)}
    found = ((candidate, stored.get(_Row.of(page_id, candidate))) for candidate in current)
    return {candidate: codec.loads(Analysis, analysis) for candidate, analysis in found if analysis}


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
        "brief": verdict.brief and _json(verdict.brief),
        "page_evidence": _json(verdict.evidence),
    }
    db.execute(f"DELETE FROM entries {_WHERE} AND claim != :claim", entry)
    written = db.execute(
        f"INSERT INTO entries ({', '.join(entry)}) VALUES (:{', :'.join(entry)}) ON CONFLICT DO UPDATE "
        "SET (words, living, brief, page_evidence) = (:words, :living, :brief, :page_evidence) "
        "WHERE (words, living, brief, page_evidence) IS NOT (:words, :living, :brief, :page_evidence)",
        entry,
    )
    if written.rowcount:
        mark_unranked(db)


def save(db: Database, page_id: int, page: str, verdicts: Sequence[Ruling]) -> None:
    """Store the page's verdicts and entries. Only the rows that differ are written."""
    rows = {}
    for verdict in verdicts:
        analysis = verdict.analysis and codec.dumps(verdict.analysis)
        row = _Row.of(page_id, verdict.candidate)._replace(dropped=verdict.dropped, analysis=analysis)
        rows[row] = verdict
    stored = _rows(db, page_id)
    db.conn.executemany(f"DELETE FROM verdicts {_WHERE}", [row.key for row in stored if row not in rows])
    insert = f"INSERT INTO verdicts ({_COLUMNS}) VALUES ({', '.join('?' * len(_Row._fields))})"
    db.conn.executemany(insert, [row for row in rows if row not in stored])
    for row, verdict in rows.items():
        _save_entry(db, row, page, verdict)

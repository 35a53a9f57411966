"""The hit counts of entries, and their ranking."""

import json
from collections.abc import Iterable, Mapping

from factwatch_models.corrections.claims import Claim
from factwatch_models.corrections.evidence import LISTED
from factwatch_models.corrections.hits import Hits
from factwatch_models.corrections.ranking import Entry, Rank

from .. import codec, meta
from ..database import Database
from .akb import JOINED, UNRANKED, mark_unranked

Uncounted = list[tuple[int, str, Claim]]  # id, page and claim


def _uncounted(db: Database, rest: str, *parameters: str | int) -> Uncounted:
    rows = db.execute(f"SELECT e.id, title, claim FROM {JOINED} WHERE {rest}", parameters)
    return [(id_, title, codec.loads(Claim, claim)) for id_, title, claim in rows]


def without_corpus_hits(db: Database, fingerprint: str) -> Uncounted:
    return _uncounted(db, "corpus IS NOT ? ORDER BY e.id", fingerprint)


def without_search_hits(db: Database, limit: int) -> Uncounted:
    """The newest first."""
    return _uncounted(db, "NOT searched ORDER BY verdicts.timestamp DESC, e.id LIMIT ?", limit)


def save_corpus_hits(db: Database, fingerprint: str, hits: Mapping[int, Hits]) -> None:
    with db.atomic():
        db.conn.executemany(
            "UPDATE entries SET (corpus, corpus_old, corpus_new) = (?, ?, ?) WHERE id = ?",
            [(fingerprint, *counts, id_) for id_, counts in hits.items()],
        )
        mark_unranked(db)


def save_search_hits(db: Database, entry: int, hits: Hits) -> None:
    with db.atomic():
        db.execute(
            "UPDATE entries SET (searched, search_old, search_new) = (1, ?, ?) WHERE id = ?", [*hits, entry]
        )
        mark_unranked(db)


def is_due(db: Database, as_of: int) -> bool:
    matured = db.execute("SELECT 1 FROM entries WHERE due <= ? LIMIT 1", [as_of]).fetchone()
    return bool(matured or meta.get(db, UNRANKED))


def to_rank(db: Database) -> dict[int, Entry]:
    """Without the hits in the wiki's own articles, which improved no ranking when they were measured."""
    rows = db.query(
        "SELECT e.id, page_id, timestamp, claim, page_evidence, depth, edges, "
        "corpus_old + search_old AS old_hits, corpus_new + search_new AS new_hits "
        "FROM entries e JOIN verdicts USING (page_id, revision, slot) ORDER BY page_id, revision, slot"
    )
    return {
        row["id"]: Entry(
            page_id=row["page_id"],
            timestamp=row["timestamp"],
            claim=codec.loads(Claim, row["claim"]),
            evidence=tuple(json.loads(row["page_evidence"])),
            depth=row["depth"],
            edges=row["edges"],
            old_hits=row["old_hits"],
            new_hits=row["new_hits"],
        )
        for row in rows
    }


def save_ranks(db: Database, ranks: Iterable[tuple[int, Rank]]) -> None:
    with db.atomic():
        db.conn.executemany(
            "UPDATE entries SET (confidence, score, evidence, due) = (?1, ?2, ?3, ?4), "
            # The articles are searched again for an entry that has come to be listed.
            f"announced = announced AND (?1 < {LISTED} OR confidence >= {LISTED}) "
            "WHERE id = ?5 AND (confidence, score, evidence, due) IS NOT (?1, ?2, ?3, ?4)",
            ((one.confidence, one.score, json.dumps(one.evidence), one.due, id_) for id_, one in ranks),
        )
        db.execute("DELETE FROM meta WHERE key = ?", [UNRANKED])

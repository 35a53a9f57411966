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
    """The entries that were not yet counted in the corpus with this fingerprint."""
    return _uncounted(db, "corpus IS NOT ? ORDER BY e.id", fingerprint)


def without_search_hits(db: Database, limit: int) -> Uncounted:
    """The entries that were not yet searched for, the newest first."""
    return _uncounted(db, "NOT searched ORDER BY verdicts.timestamp DESC, e.id LIMIT ?", limit)


def save_corpus_hits(db: Database, fingerprint: str, hits: Mapping[int, Hits]) -> None:
    """Store the counts by the entry's id, and which corpus they are from."""
    with db.atomic():
        update = "UPDATE entries SET (corpus, corpus_old, corpus_new) = (?, ?, ?) WHERE id = ?"
        db.conn.executemany(update, [(fingerprint, *counts, id_) for id_, counts in hits.items()])
        mark_unranked(db)


def save_search_hits(db: Database, entry: int, hits: Hits) -> None:
    """Store an entry's counts, and that it was searched for."""
    with db.atomic():
        update = "UPDATE entries SET (searched, search_old, search_new) = (1, ?, ?) WHERE id = ?"
        db.execute(update, [*hits, entry])
        mark_unranked(db)


def is_due(db: Database, as_of: int) -> bool:
    """Whether entries or hits have changed since the last ranking, or an entry has come of age."""
    matured = db.execute("SELECT 1 FROM entries WHERE due <= ? LIMIT 1", [as_of]).fetchone()
    return bool(matured or meta.get(db, UNRANKED))


def to_rank(db: Database) -> dict[int, Entry]:
    """All entries by id. Hits in the wiki's own articles are left out: they improved no ranking."""
    rows = db.query(
        "SELECT e.id, page_id, timestamp, claim, page_evidence AS evidence, depth, edges, "
        "corpus_old + search_old AS old_hits, corpus_new + search_new AS new_hits "
        "FROM entries e JOIN verdicts USING (page_id, revision, slot) ORDER BY page_id, revision, slot"
    )
    entries = {}
    for row in rows:
        row.update(claim=codec.loads(Claim, row["claim"]), evidence=tuple(json.loads(row["evidence"])))
        id_ = row.pop("id")
        entries[id_] = Entry(**row)
    return entries


def save_ranks(db: Database, ranks: Iterable[tuple[int, Rank]]) -> None:
    """Store the ranks that changed, by the entry's id, and that the ranking is done."""
    with db.atomic():
        db.conn.executemany(
            "UPDATE entries SET (confidence, score, evidence, due) = (?1, ?2, ?3, ?4), "
            # The articles are searched again for an entry that has come to be listed.
            f"announced = announced AND (?1 < {LISTED} OR confidence >= {LISTED}) "
            "WHERE id = ?5 AND (confidence, score, evidence, due) IS NOT (?1, ?2, ?3, ?4)",
            ((rank.confidence, rank.score, json.dumps(rank.evidence), rank.due, id_) for id_, rank in ranks),
        )
        db.execute("DELETE FROM meta WHERE key = ?", [UNRANKED])

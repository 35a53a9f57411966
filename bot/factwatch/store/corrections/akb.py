"""The entries of the anti-knowledge base."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from factwatch_models.akb.claims import Claim
from factwatch_models.akb.evidence import LISTED, SETTLED
from factwatch_models.akb.triples import fill
from factwatch_models.akb.words import words
from factwatch_models.records import Correction, Triple

from .. import meta
from ..database import Database

UNRANKED = "akb_unranked"  # a trigger sets it too
JOINED = (
    "entries e JOIN verdicts USING (page_id, revision, slot) JOIN pages p ON p.id = page_id AND NOT p.gone"
)


def mark_unranked(db: Database) -> None:
    db.execute("INSERT OR IGNORE INTO meta VALUES (?, '1')", [UNRANKED])


def read_claim(stored: str) -> Claim:
    frame, *rest = json.loads(stored)
    return Claim(Triple(*frame), *rest)


def _select(db: Database, rest: str, parameters: Sequence[Any]) -> Iterator[tuple[int, Claim, Correction]]:
    as_of = meta.end_of_data(db)
    for id_, stored, living, evidence, *columns in db.execute(
        "SELECT e.id, claim, living, evidence, page_id, title, e.revision, parent, verdicts.timestamp, "
        "kind, old, new, old_sentence, new_sentence, corpus_old + search_old, corpus_new + search_new, "
        "score, confidence "
        f"FROM {JOINED} WHERE confidence IS NOT NULL AND {rest}",
        parameters,
    ):
        claim = read_claim(stored)
        triples = fill(claim.frame, claim.wrong), fill(claim.frame, claim.right)
        standing = bool(living), as_of - columns[4] >= SETTLED, tuple(json.loads(evidence))
        fields: list[Any] = [*columns[:10], *triples, *columns[10:], *standing]
        yield id_, claim, Correction(*fields)


def entries(
    db: Database,
    query: str = "",
    *,
    doubtful_too: bool = False,
    publishable: bool = False,
    since: int = 0,
    limit: int | None = None,
) -> list[Correction]:
    """The entries, best first, that have a word beginning with each word of the query.

    `doubtful_too` adds those of low confidence. `publishable` leaves out those about living people and
    those too new to trust; their revisions must still be rechecked. `since` goes by the edit's time.
    """
    terms = [f" {word}" for word in dict.fromkeys(words(query))]
    if query.strip() and not terms:
        return []
    until = meta.end_of_data(db) - SETTLED
    found = _select(
        db,
        "confidence >= ? AND verdicts.timestamp >= ? AND NOT (? AND (living OR verdicts.timestamp > ?)) "
        "AND NOT EXISTS (SELECT 1 FROM json_each(?) term WHERE NOT instr(e.words, term.value)) "
        "ORDER BY score DESC, page_id, e.revision, slot LIMIT ?",
        [
            0 if doubtful_too else LISTED,
            since,
            publishable,
            until,
            json.dumps(terms),
            -1 if limit is None else limit,
        ],
    )
    return [correction for _, _, correction in found]


def listed(db: Database, entry: int) -> tuple[Claim, Correction]:
    [(_, claim, correction)] = _select(db, "e.id = ?", [entry])
    return claim, correction


def listed_of(db: Database, page_id: int, revision: int) -> list[Correction]:
    found = _select(db, "page_id = ? AND e.revision = ? AND confidence >= ?", [page_id, revision, LISTED])
    return [correction for _, _, correction in found]


def any_listed(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM entries WHERE confidence >= ? LIMIT 1", [LISTED]).fetchone())


def keys(db: Database, present: Collection[str]) -> list[tuple[str, str, int]]:
    """Key and id of the listed entries whose key is among the words. Its time follows the words."""
    return db.execute(
        "WITH present AS (SELECT value FROM json_each(?)) SELECT anchor, value, e.id "
        "FROM entries e INDEXED BY entries_by_key CROSS JOIN pages p ON p.id = page_id "
        "WHERE anchor IN present AND +value IN present AND confidence >= ? AND NOT gone",
        [json.dumps(list(present)), LISTED],
    ).fetchall()


def unannounced(db: Database) -> dict[int, str]:
    """The anchors of the listed entries that no article was searched for yet."""
    return dict(
        db.execute("SELECT id, anchor FROM entries WHERE NOT announced AND confidence >= ?", [LISTED])
    )


def announce(db: Database, ids: Iterable[int]) -> None:
    db.conn.executemany("UPDATE entries SET announced = 1 WHERE id = ?", [(id_,) for id_ in ids])


DROPPED_KEYS = ("page", "revision", "kind", "old", "new", "sentence", "dropped")


def dropped(db: Database, query: str = "") -> Iterator[tuple[Any, ...]]:
    """The swaps that a filter dropped, as DROPPED_KEYS names their columns. The query may name the filter."""
    terms = words(query)
    for row in db.execute(
        "SELECT title, v.revision, kind, old, new, old_sentence, dropped FROM verdicts v "
        "JOIN pages p ON p.id = page_id WHERE dropped != '' AND NOT gone ORDER BY page_id, v.timestamp, slot"
    ):
        text = " " + " ".join(words(" ".join((row[0], *row[4:])))) if terms else ""
        if all(f" {term}" in text for term in terms):
            yield row


def is_unmined(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM pending WHERE job = 'mine' LIMIT 1").fetchone())


def summary(db: Database) -> list[tuple[str, str]]:
    """Labelled counts, for people."""
    total, shown, living, hit = db.execute(
        "SELECT count(*), total(confidence >= :listed), total(confidence >= :listed AND living), "
        "total(corpus_old + corpus_new + search_old + search_new > 0) "
        "FROM entries JOIN pages p ON p.id = page_id AND NOT gone",
        {"listed": LISTED},
    ).fetchone()
    reasons = db.execute(
        "SELECT dropped, count(*) FROM verdicts WHERE dropped != '' GROUP BY 1 ORDER BY 2 DESC, 1"
    ).fetchall()
    [waiting] = db.execute("SELECT count(*) FROM pending WHERE job = 'mine'").fetchone()
    why = ", ".join(f"{reason} {count:,}" for reason, count in reasons)
    return [
        (
            "Corrections",
            f"{shown:,.0f} listed ({living:,.0f} about living people), {total - shown:,.0f} doubtful",
        ),
        ("Entries with hits", f"{hit:,.0f} of {total:,}"),
        ("Swaps dropped", f"{sum(count for _, count in reasons):,}" + (f" ({why})" if why else "")),
        ("Articles to mine", f"{waiting:,}"),
    ]

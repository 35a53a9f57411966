"""The entries of the anti-knowledge base."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from factwatch_models.corrections.claims import Claim, Cues
from factwatch_models.corrections.evidence import LISTED, SETTLED, in_words
from factwatch_models.corrections.matching import KnownMistake
from factwatch_models.corrections.words import synonyms, words
from factwatch_models.records import Brief, Correction

from .. import codec, meta
from ..database import Database

UNRANKED = "akb_unranked"  # triggers set it too
JOINED = (
    "entries e JOIN verdicts USING (page_id, revision, slot) JOIN pages p ON p.id = page_id AND NOT p.gone"
)
HITS = ", ".join(
    f"corpus_{side} + search_{side} + (SELECT coalesce(sum({side}), 0) FROM article_hits WHERE entry = e.id) "
    f"AS {side}_hits"
    for side in ("old", "new")
)


def mark_unranked(db: Database) -> None:
    """Note that the entries must be ranked again."""
    db.execute("INSERT OR IGNORE INTO meta VALUES (?, '1')", [UNRANKED])


def _select(db: Database, rest: str, parameters: Mapping[str, Any]) -> Iterator[tuple[Correction, Claim]]:
    as_of = meta.end_of_data(db)
    for row in db.query(
        "SELECT page_id, title AS page, e.revision, parent, verdicts.timestamp, kind, old, new, "
        f"old_sentence, new_sentence, claim, score, confidence, living, brief, evidence, {HITS} "
        f"FROM {JOINED} WHERE confidence IS NOT NULL AND {rest}",
        dict(parameters),
    ):
        claim = codec.loads(Claim, row.pop("claim"))
        row.update(living=bool(row["living"]), evidence=in_words(json.loads(row["evidence"])))
        row["brief"] = row["brief"] and Brief(*json.loads(row["brief"]))
        settled = as_of - row["timestamp"] >= SETTLED
        yield Correction(**row, mistake=claim.mistake, correction=claim.correction, settled=settled), claim


def with_claims(
    db: Database,
    query: str = "",
    *,
    doubtful_too: bool = False,
    publishable: bool = False,
    since: int = 0,
    limit: int | None = None,
) -> list[tuple[Correction, Claim]]:
    """The entries, best first, that have a word beginning with each word of the query, or with its synonym.

    `doubtful_too` adds those of low confidence. `publishable` leaves only those that have a
    public form; their revisions must still be rechecked. `since` goes by the edit's time.
    """
    terms = [synonyms(word) for word in dict.fromkeys(words(query))]
    if query.strip() and not terms:
        return []
    found = _select(
        db,
        "confidence >= :least AND verdicts.timestamp >= :since "
        "AND NOT (:publishable AND (living AND brief IS NULL OR verdicts.timestamp > :settled)) "
        "AND NOT EXISTS (SELECT 1 FROM json_each(:terms) term WHERE NOT EXISTS "
        "(SELECT 1 FROM json_each(term.value) word WHERE instr(e.words, ' ' || word.value))) "
        "ORDER BY score DESC, page_id, e.revision, slot LIMIT :limit",
        {
            "least": 0 if doubtful_too else LISTED,
            "since": since,
            "publishable": publishable,
            "settled": meta.end_of_data(db) - SETTLED,
            "terms": json.dumps(terms),
            "limit": -1 if limit is None else limit,
        },
    )
    return list(found)


def entries(db: Database, query: str = "", **choice: Any) -> list[Correction]:
    """The entries alone of `with_claims`, which takes the same arguments."""
    return [entry for entry, _ in with_claims(db, query, **choice)]


def correction(db: Database, entry: int) -> Correction:
    """The ranked entry of this id. Raises ValueError if there is none."""
    [(found, _)] = _select(db, "e.id = :id", {"id": entry})
    return found


def known(db: Database, entry: int) -> KnownMistake:
    """The claim of the entry of this id, with its page's title."""
    query = "SELECT title, claim, confidence FROM entries e JOIN pages p ON p.id = page_id WHERE e.id = ?"
    title, claim, confidence = db.execute(query, [entry]).fetchone()
    return KnownMistake(page=title, claim=codec.loads(Claim, claim), is_listed=confidence >= LISTED)


def any_listed(db: Database) -> bool:
    """Whether any entry has enough confidence to be listed."""
    return bool(db.execute("SELECT 1 FROM entries WHERE confidence >= ? LIMIT 1", [LISTED]).fetchone())


def cues(db: Database, *, only_listed: bool = False, only_new: bool = False) -> dict[int, Cues]:
    """The cues of entries, by id. New entries are those that the articles were not yet searched for."""
    rows = db.execute(
        "SELECT id, cues FROM entries "
        "WHERE (NOT :listed OR confidence >= :least) AND NOT (:new AND announced)",
        {"listed": only_listed, "least": LISTED, "new": only_new},
    )
    return {id_: Cues(**json.loads(stored)) for id_, stored in rows}


def dropped(db: Database, query: str = "") -> Iterator[tuple[Any, ...]]:
    """The swaps that a filter dropped: page, revision, kind, old, new, sentence and the filter's name."""
    terms = words(query)
    for row in db.execute(
        "SELECT title, v.revision, kind, old, new, old_sentence, dropped FROM verdicts v "
        "JOIN pages p ON p.id = page_id WHERE dropped != '' AND NOT gone ORDER BY page_id, v.timestamp, slot"
    ):
        text = " " + " ".join(words(" ".join((row[0], *row[4:])))) if terms else ""
        if all(f" {term}" in text for term in terms):
            yield row


def is_unmined(db: Database) -> bool:
    """Whether any page waits for `mine`."""
    return bool(db.execute("SELECT 1 FROM pending WHERE job = 'mine' LIMIT 1").fetchone())


def summary(db: Database) -> list[tuple[str, str]]:
    """Labelled counts, for people."""
    total, shown, whole, brief, hit = db.execute(
        "SELECT count(*), total(listed), total(listed AND NOT living), "
        "total(listed AND living AND brief IS NOT NULL), total(old_hits + new_hits > 0) "
        f"FROM (SELECT confidence >= :listed AS listed, living, brief, {HITS} FROM entries e)",
        {"listed": LISTED},
    ).fetchone()
    by_filter = "SELECT dropped, count(*) FROM verdicts WHERE dropped != '' GROUP BY 1 ORDER BY 2 DESC, 1"
    reasons = db.execute(by_filter).fetchall()
    [waiting] = db.execute("SELECT count(*) FROM pending WHERE job = 'mine'").fetchone()
    public = f"{whole + brief:,.0f} can be public once settled, {whole:,.0f} with their sentence"
    listed = f"{shown:,.0f} listed ({public})"
    why = ", ".join(f"{reason} {count:,}" for reason, count in reasons)
    return [
        ("Corrections", f"{listed}, {total - shown:,.0f} doubtful"),
        ("Entries with hits", f"{hit:,.0f} of {total:,}"),
        ("Swaps dropped", f"{sum(count for _, count in reasons):,}" + (f" ({why})" if why else "")),
        ("Articles to mine", f"{waiting:,}"),
    ]

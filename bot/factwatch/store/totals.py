"""Counts for `status`."""

from .database import Database


def history_totals(db: Database) -> dict[str, int]:
    revisions, reverted, first = db.execute(
        "SELECT count(*), count(reverted_at), coalesce(min(timestamp), 0) FROM revisions"
    ).fetchone()
    [updates] = db.execute(
        "SELECT count(*) FROM changes WHERE reverted_at IS NULL AND field != '' AND old != '' AND new != ''"
    ).fetchone()
    [articles] = db.execute("SELECT count(*) FROM pages WHERE NOT gone").fetchone()
    [swaps] = db.execute("SELECT count(*) FROM swaps").fetchone()
    return {
        "articles": articles,
        "revisions": revisions,
        "reverted revisions": reverted,
        "field updates": updates,
        "swaps": swaps,
        "first": first,
    }


def rule_totals(db: Database, kind: str, threshold: float) -> tuple[int, int, float]:
    """How many rules of a kind there are, how many reach the threshold, and the best support."""
    count, proven, best = db.execute(
        "SELECT count(*), total(support >= ?), coalesce(max(support), 0) FROM rules WHERE kind = ?",
        [threshold, kind],
    ).fetchone()
    return count, int(proven), best


def held_findings(db: Database) -> int:
    return int(
        db.execute("SELECT count(*) FROM findings WHERE outcome = 'open' AND held != ''").fetchone()[0]
    )

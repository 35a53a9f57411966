"""Counts for `status`."""

from typing import NamedTuple

from .database import Database


class HistoryTotals(NamedTuple):
    """The size of the stored history."""

    articles: int
    revisions: int
    reverted: int  # revisions
    updates: int  # of fields
    swaps: int
    first: int  # the time of the oldest revision


def history_totals(db: Database) -> HistoryTotals:
    """Count the stored history. That scans its tables."""
    query = "SELECT count(*), count(reverted_at), coalesce(min(timestamp), 0) FROM revisions"
    revisions, reverted, first = db.execute(query).fetchone()
    is_update = "reverted_at IS NULL AND field != '' AND old != '' AND new != ''"
    articles, swaps = db.table("pages").count_where("NOT gone"), db.table("swaps").count
    updates = db.table("changes").count_where(is_update)
    return HistoryTotals(articles, revisions, reverted, updates, swaps, first)


def rule_totals(db: Database, kind: str, threshold: float) -> tuple[int, int]:
    """How many rules of a kind were learned, and how many of them reach the threshold of support."""
    query = "SELECT count(*), total(support >= ?) FROM rules WHERE kind = ?"
    learned, proven = db.execute(query, [threshold, kind]).fetchone()
    return learned, int(proven)


def held_findings(db: Database) -> int:
    """How many open findings are held back from the lists."""
    return db.table("findings").count_where("outcome = 'open' AND held != ''")

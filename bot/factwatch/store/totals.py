"""Counts for `status`."""

from typing import NamedTuple

from .database import Database


class HistoryTotals(NamedTuple):
    articles: int
    revisions: int
    reverted: int  # revisions
    updates: int  # of fields
    swaps: int
    first: int  # the time of the oldest revision


class RuleTotals(NamedTuple):
    all: int
    proven: int


def history_totals(db: Database) -> HistoryTotals:
    revisions, reverted, first = db.execute(
        "SELECT count(*), count(reverted_at), coalesce(min(timestamp), 0) FROM revisions"
    ).fetchone()
    [updates] = db.execute(
        "SELECT count(*) FROM changes WHERE reverted_at IS NULL AND field != '' AND old != '' AND new != ''"
    ).fetchone()
    [articles] = db.execute("SELECT count(*) FROM pages WHERE NOT gone").fetchone()
    [swaps] = db.execute("SELECT count(*) FROM swaps").fetchone()
    return HistoryTotals(
        articles=articles, revisions=revisions, reverted=reverted, updates=updates, swaps=swaps, first=first
    )


def rule_totals(db: Database, kind: str, threshold: float) -> RuleTotals:
    query = "SELECT count(*), total(support >= ?) FROM rules WHERE kind = ?"
    count, proven = db.execute(query, [threshold, kind]).fetchone()
    return RuleTotals(all=count, proven=int(proven))


def held_findings(db: Database) -> int:
    return int(
        db.execute("SELECT count(*) FROM findings WHERE outcome = 'open' AND held != ''").fetchone()[0]
    )

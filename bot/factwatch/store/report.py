"""What only the report and `status` ask of the database."""

from collections import defaultdict

from factwatch_models.corrections.insights import Swaps

from .database import Database

_SAMPLE = 50_000  # swaps


def projects(db: Database) -> dict[int, list[str]]:
    """The names of each watched article's projects."""
    found = defaultdict(list)
    for scope, page_id in db.execute("SELECT scope, page_id FROM members"):
        found[page_id].append(scope.partition(":")[2])
    return dict(found)


def judged_swaps(db: Database) -> Swaps:
    """How many swaps were judged, and an even sample of their kinds and sentences."""
    [total] = db.execute("SELECT count(*) FROM verdicts").fetchone()
    query = "SELECT kind, old_sentence FROM verdicts WHERE rowid % ? = 0"
    return Swaps(total, db.execute(query, [total // _SAMPLE + 1]).fetchall())


def called_wrong(db: Database) -> dict[str, int]:
    """How many findings of each kind an established editor has dismissed as wrong."""
    query = """
        SELECT kind, count(DISTINCT code) FROM dismissals CROSS JOIN findings USING (code)
        WHERE wrong AND established AND was_fit GROUP BY kind
    """
    return dict(db.execute(query))


def moved_after(db: Database, time: int) -> set[int]:
    """The pages that a sync has since seen to be moved, deleted or restored."""
    return {page_id for [page_id] in db.execute("SELECT page_id FROM sightings WHERE seen_at > ?", [time])}


def history_totals(db: Database) -> tuple[int, dict[str, int]]:
    """The time of the oldest revision, and labelled counts of the stored history. It scans the tables."""
    query = "SELECT count(*), count(reverted_at), coalesce(min(timestamp), 0) FROM revisions"
    revisions, reverted, first = db.execute(query).fetchone()
    is_update = "reverted_at IS NULL AND field != '' AND old != '' AND new != ''"
    return first, {
        "articles": db.table("pages").count_where("NOT gone"),
        "revisions": revisions,
        "reverted revisions": reverted,
        "field updates": db.table("changes").count_where(is_update),
        "swaps": db.table("swaps").count,
    }


def rule_totals(db: Database, kind: str, threshold: float) -> tuple[int, int]:
    """How many rules of a kind were learned, and how many of them reach the threshold of support."""
    query = "SELECT count(*), total(support >= ?) FROM rules WHERE kind = ?"
    learned, proven = db.execute(query, [threshold, kind]).fetchone()
    return learned, int(proven)


def held_findings(db: Database) -> int:
    """How many open findings are held back from the lists."""
    return db.table("findings").count_where("outcome = 'open' AND held != ''")

"""Editors' dismissals."""

from collections.abc import Iterable
from typing import NamedTuple

from factwatch_models.stale.policy import Votes

from ..database import Database


class Dismissal(NamedTuple):
    page_id: int
    field: str
    value: str
    user: str
    wrong: bool
    established: bool
    timestamp: int


def dismiss(db: Database, dismissals: Iterable[Dismissal]) -> None:
    with db.atomic():
        db.conn.executemany("INSERT OR REPLACE INTO dismissals VALUES (?, ?, ?, ?, ?, ?, ?)", dismissals)


def dismissed_codes(db: Database) -> dict[str, int]:
    """The codes of the findings that editors have dismissed, each with when."""
    query = "SELECT code, min(timestamp) FROM dismissals JOIN findings USING (page_id, field, value) GROUP BY code"
    return dict(db.execute(query))


def votes(db: Database) -> dict[str, Votes]:
    """For each rule that an established editor called wrong."""
    rows = db.execute(
        """
        SELECT rule, count(DISTINCT f.id), count(DISTINCT user),
            (SELECT count(*) FROM findings WHERE rule = f.rule AND outcome = 'fixed')
        FROM dismissals CROSS JOIN findings f USING (page_id, field, value)
        WHERE wrong AND established GROUP BY rule
        """
    )
    return {rule: Votes(wrong=wrong, editors=editors, fixed=fixed) for rule, wrong, editors, fixed in rows}

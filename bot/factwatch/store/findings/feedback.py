"""Editors' dismissals, and the rules that they mute."""

from collections.abc import Iterable
from typing import NamedTuple

from ..database import Database

MUTING_EDITORS = 3
MAX_WRONG_SHARE = 0.15  # of the findings that were fixed or called wrong; open ones say nothing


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


def muted_rules(db: Database) -> dict[str, str]:
    """The rules that several established editors keep calling wrong, each with a line that says so."""
    rows = db.execute(
        """
        SELECT rule, count(DISTINCT f.id), count(DISTINCT user),
            (SELECT count(*) FROM findings WHERE rule = f.rule AND outcome = 'fixed')
        FROM dismissals CROSS JOIN findings f USING (page_id, field, value)
        WHERE wrong AND established GROUP BY rule
        """
    )
    return {
        rule: f"muted: {editors} established editors called {wrong} of its findings wrong; {fixed} were fixed"
        for rule, wrong, editors, fixed in rows
        if min(editors, wrong) >= MUTING_EDITORS and wrong > MAX_WRONG_SHARE * (wrong + fixed)
    }

"""Editors' dismissals."""

from collections.abc import Iterable
from typing import NamedTuple

from factwatch_models.findings.policy import Votes

from ..database import Database


class Dismissal(NamedTuple):
    """An editor's word that a finding is wrong, or is to be hidden."""

    code: str
    user: str
    wrong: bool
    established: bool
    timestamp: int


def dismiss(db: Database, dismissals: Iterable[Dismissal]) -> None:
    """Store the dismissals. Of one user's dismissals of a finding, the last counts."""
    query = f"INSERT OR REPLACE INTO dismissals ({', '.join(Dismissal._fields)}) VALUES (?, ?, ?, ?, ?)"
    with db.atomic():
        db.conn.executemany(query, dismissals)


def lift_unbacked(db: Database) -> None:
    """Drop the dismissals whose lines have left the ignore page.

    Tidying away the line of a closed finding leaves its verdict on the rule, until the finding reopens.
    A due one that was withdrawn may still hide the row of the figure that its field dates, so it goes too.
    """
    with db.atomic():
        db.execute(
            "DELETE FROM dismissals "
            "WHERE (code, user) NOT IN (SELECT value, user FROM ignore_lines, json_each(codes)) "
            "AND coalesce((SELECT max(outcome = 'open' OR (tier, outcome) = ('due', 'withdrawn')) "
            "FROM findings WHERE code = dismissals.code), true)"
        )


def dismissed_codes(db: Database) -> dict[str, int]:
    """The codes of the findings that editors have dismissed, each with when."""
    return dict(db.execute("SELECT code, min(timestamp) FROM dismissals GROUP BY code"))


def votes(db: Database) -> dict[str, Votes]:
    """The votes on each rule that an established editor called wrong."""
    rows = db.execute(
        """
        SELECT rule, count(DISTINCT code), count(DISTINCT user),
            (SELECT count(*) FROM findings WHERE rule = f.rule AND outcome = 'fixed')
        FROM dismissals CROSS JOIN findings f USING (code)
        WHERE wrong AND established GROUP BY rule
        """
    )
    return {rule: Votes(wrong=wrong, editors=editors, fixed=fixed) for rule, wrong, editors, fixed in rows}

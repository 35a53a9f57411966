"""The lines of the ignore page, and who wrote each."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..database import Database


class Line(NamedTuple):
    """Who added a line to an ignore page, and what it says."""

    user: str
    revision: int  # that added it; 0 if that is not known
    timestamp: int
    established: bool
    wrong: bool
    codes: Sequence[str] = ()  # the findings that it dismisses
    unclear: str = ""  # if it could mean two things, the name of the message that says so


def load(db: Database, place: str) -> dict[str, Line]:
    """The lines of the page with this configured title, by their keys."""
    query = f"SELECT key, {', '.join(Line._fields)} FROM ignore_lines WHERE place IN (?, '')"
    return {
        key: Line(user, revision, timestamp, bool(established), bool(wrong), json.loads(codes), unclear)
        for key, user, revision, timestamp, established, wrong, codes, unclear in db.execute(query, [place])
    }


def replace(db: Database, place: str, lines: Mapping[str, Line]) -> None:
    """Store these lines, by their keys, in place of those that the page had."""
    with db.atomic():
        db.execute("DELETE FROM ignore_lines WHERE place IN (?, '')", [place])
        rows = ({"place": place, "key": key, **line._asdict()} for key, line in lines.items())
        db.table("ignore_lines").insert_all(rows)  # which stores the codes as JSON

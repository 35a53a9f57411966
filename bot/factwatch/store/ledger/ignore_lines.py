"""The lines of the ignore page, and who wrote each."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..database import Database


class Line(NamedTuple):
    user: str
    revision: int  # that added it; 0 if that is not known
    timestamp: int
    established: bool
    wrong: bool
    codes: Sequence[str] = ()  # the findings that it dismisses


def load(db: Database, place: str) -> dict[str, Line]:
    """The lines of the page with this configured title, by their keys."""
    return {
        row["key"]: Line(
            user=row["user"],
            revision=row["revision"],
            timestamp=row["timestamp"],
            established=bool(row["established"]),
            wrong=bool(row["wrong"]),
            codes=json.loads(row["codes"]),
        )
        for row in db.query("SELECT * FROM ignore_lines WHERE place IN (?, '')", [place])
    }


def replace(db: Database, place: str, lines: Mapping[str, Line]) -> None:
    with db.atomic():
        db.execute("DELETE FROM ignore_lines WHERE place IN (?, '')", [place])
        db.conn.executemany(
            "INSERT INTO ignore_lines (place, key, user, revision, timestamp, established, wrong, codes) "
            "VALUES (:place, :key, :user, :revision, :timestamp, :established, :wrong, :codes)",
            [
                line._asdict() | {"place": place, "key": key, "codes": json.dumps(line.codes)}
                for key, line in lines.items()
            ],
        )

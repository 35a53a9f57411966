"""What the rows of the bot's pages rest on."""

from collections.abc import Mapping
from typing import NamedTuple

from .. import codec
from ..database import Database
from .ledger import Ledger


class Grounds(NamedTuple):
    """What must stay as it is for a row to stay up."""

    revisions: tuple[int, ...]  # of this wiki, which must stay visible
    outside: Mapping[str, str]  # by the URL of each other wiki, a checksum of its facts
    gist: str = ""  # a checksum of what the row says


Shown = Mapping[str, Grounds]  # by a finding's code, or a correction's revision


def places(db: Database) -> list[str]:
    """All that the bot has ever saved, but for its notices."""
    query = "SELECT DISTINCT place FROM posts WHERE state = 'saved' AND place NOT LIKE 'notice:%'"
    return [place for [place] in db.execute(query)]


def load(db: Database, place: str) -> Shown | None:
    """What the bot's last edit of a page rests on; None if that was not recorded."""
    last = Ledger(db).last(place)
    query = "SELECT grounds FROM shown WHERE place = ? AND post = ?"
    row = db.execute(query, [place, last.id]).fetchone() if last else None
    return codec.loads(dict[str, Grounds], row[0]) if row else None


def put(db: Database, place: str, shown: Shown) -> None:
    """Record what the bot's last edit of a page rests on."""
    if last := Ledger(db).last(place):
        with db.atomic():
            db.execute("INSERT OR REPLACE INTO shown VALUES (?, ?, ?)", [place, last.id, codec.dumps(shown)])

"""Stored revisions, as they are checked against what the wiki still shows."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from .. import meta
from ..database import IN_LIST, Database

_SELECT = "SELECT page_id, r.id, r.timestamp, user, comment, hidden FROM"


class StoredRevision(NamedTuple):
    """What is stored of a revision that the wiki could hide."""

    page_id: int
    id: int
    timestamp: int
    user: str
    comment: str
    hidden: bool


def _select(db: Database, rest: str, *parameters: object) -> list[StoredRevision]:
    return list(map(StoredRevision._make, db.conn.execute(f"{_SELECT} {rest}", parameters)))


def by_id(db: Database, page_ids: Mapping[int, int]) -> list[StoredRevision]:
    """The stored ones of some revisions, each given with its page's id. A page id of 0 costs a scan."""
    found = []
    for id_, page_id in page_ids.items():
        found += _select(db, "revisions r WHERE page_id = ? AND id = ?", page_id, id_)
    if homeless := [id_ for id_, page_id in page_ids.items() if not page_id]:
        found += _select(db, f"revisions r WHERE id {IN_LIST}", json.dumps(homeless))
    return found


def of_page(db: Database, page_id: int) -> list[StoredRevision]:
    """All stored revisions of a page."""
    return _select(db, "revisions r WHERE page_id = ?", page_id)


def recent(db: Database, since: int, limit: int) -> list[StoredRevision]:
    """Revisions made since then that can be hidden, since a newer one follows. Reverted ones come first."""
    return _select(
        db,
        "pages p CROSS JOIN revisions r ON page_id = p.id WHERE p.timestamp >= ?1 AND r.timestamp >= ?1 "
        "AND r.id != p.revision AND NOT hidden ORDER BY reverted_at IS NULL, r.timestamp DESC LIMIT ?2",
        since,
        limit,
    )


def next_in_round(db: Database, limit: int) -> list[StoredRevision]:
    """The next revisions to check. A round takes all in turn, over as many runs as that needs."""
    after = (int(meta.get(db, key, "-1")) for key in ("round_page", "round_revision"))
    return _select(db, "revisions r WHERE (page_id, id) > (?, ?) ORDER BY page_id, id LIMIT ?", *after, limit)


def advance_round(db: Database, last: StoredRevision | None, now: int) -> None:
    """Store where the round stopped; `last` is None if it reached the end."""
    began = int(meta.get(db, "round_began_at") or now)
    with db.atomic():
        if last:
            meta.put(db, "round_began_at", began)
            meta.put(db, "round_page", last.page_id)
            meta.put(db, "round_revision", last.id)
        else:
            meta.put(db, "hiding_checked_at", began)
            db.table("meta").delete_where("key IN ('round_began_at', 'round_page', 'round_revision')")


def checked_at(db: Database) -> int:
    """The time before which nothing that the wiki hid or deleted is still stored; 0 if unknown."""
    return int(meta.get(db, "hiding_checked_at", "0"))


def forget_check(db: Database) -> None:
    """Start the checks anew, since a dump brings revisions that nobody has checked."""
    db.table("meta").delete_where("key = 'hiding_checked_at' OR key GLOB 'round_*'")

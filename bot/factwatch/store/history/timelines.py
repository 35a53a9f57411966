"""Pages' histories as they stood at some moment, for the models."""

from collections.abc import Iterable, Iterator

from factwatch_models.records import FieldChange, Swap
from factwatch_models.stale.timeline import PageHistory

from ..database import Database
from ..facts import members
from . import history

_STOOD = "page_id = ?1 AND timestamp <= ?2 AND (reverted_at IS NULL OR reverted_at > ?2)"
# A page that was deleted and made anew has a second id; the later one lives.
_TITLE = """
    SELECT title FROM pages p WHERE id = ? AND NOT gone AND NOT EXISTS (
        SELECT 1 FROM pages WHERE title = p.title AND NOT gone AND (+timestamp, id) > (p.timestamp, p.id)
    )"""
_SWAP_COLUMNS = ", ".join(Swap._fields)
_CHANGE_COLUMNS = ", ".join(FieldChange._fields)


def page_ids(db: Database) -> list[int]:
    return [id_ for [id_] in db.execute("SELECT id FROM pages ORDER BY id")]


def histories(db: Database, ids: Iterable[int], as_of: int) -> Iterator[PageHistory]:
    """Of the given pages, those that had an infobox. An edit reverted only after `as_of` still counts."""
    execute = db.conn.execute
    for id_ in ids:
        changes = execute(
            f"SELECT {_CHANGE_COLUMNS} FROM changes WHERE {_STOOD} ORDER BY timestamp, revision", (id_, as_of)
        ).fetchall()
        title = changes and execute(_TITLE, (id_,)).fetchone()
        if not title:
            continue
        swaps = execute(
            f"SELECT {_SWAP_COLUMNS} FROM swaps WHERE {_STOOD} ORDER BY timestamp, revision, number",
            (id_, as_of),
        )
        prose = execute(f"SELECT timestamp FROM revisions WHERE {_STOOD} AND prose ORDER BY 1", (id_, as_of))
        yield PageHistory(
            id_,
            title[0],
            list(map(FieldChange._make, changes)),
            list(map(Swap._make, swaps)),
            [time for [time] in prose],
        )


def with_text(db: Database, page: PageHistory, as_of: int) -> PageHistory:
    """The stored text is the newest, so a page that was edited after `as_of` stays without."""
    [edited] = db.conn.execute("SELECT timestamp FROM pages WHERE id = ?", [page.id]).fetchone()
    return page if edited > as_of else page._replace(text=history.current_text(db, page.id))


def page_count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM pages").fetchone()[0])


def unwatched(db: Database, ids: Iterable[int]) -> tuple[set[int], int]:
    """Those of the pages that no sync keeps up to date, and the newest edit of any such page."""
    if not (watched := members.importance(db).keys()):
        return set(), 0
    newest = (
        time
        for id_, time in db.execute("SELECT id, timestamp FROM pages ORDER BY 2 DESC")
        if id_ not in watched
    )
    return set(ids) - watched, next(newest, 0)

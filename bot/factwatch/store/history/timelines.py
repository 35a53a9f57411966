"""Pages' histories as they stood at some moment, for the models."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from factwatch_models.history.build import as_change
from factwatch_models.records import FieldChange, PageHistory, Source, Swap

from ..database import Database
from ..facts import members

_STOOD = "page_id = ?1 AND timestamp <= ?2 AND (reverted_at IS NULL OR reverted_at > ?2)"
# A page that was deleted and made anew has a second id; the later one lives.
_LIVES = """NOT gone AND NOT EXISTS (
    SELECT 1 FROM pages WHERE title = p.title AND NOT gone AND (+timestamp, id) > (p.timestamp, p.id)
)"""
_SWAPS = f"SELECT {', '.join(Swap._fields)} FROM swaps WHERE {_STOOD} ORDER BY timestamp, revision, number"
_CHANGES = f"SELECT {', '.join(FieldChange._fields)} FROM changes WHERE {_STOOD} ORDER BY timestamp, revision"
_PROSE = f"SELECT timestamp FROM revisions WHERE {_STOOD} AND prose ORDER BY 1"


def page_ids(db: Database) -> list[int]:
    """The ids of all stored pages, in order, with those that are gone."""
    return [id_ for [id_] in db.execute("SELECT id FROM pages ORDER BY id")]


def page_count(db: Database) -> int:
    """How many pages are stored, with those that are gone."""
    return db.table("pages").count


def has_more_changes(db: Database, limit: int) -> bool:
    """Whether more than `limit` field changes are stored."""
    return bool(db.execute("SELECT 1 FROM changes LIMIT 1 OFFSET ?", [limit]).fetchone())


def page_id(db: Database, title: str, *, any_case: bool = False) -> int | None:
    """An article's id, or None. With `any_case`, a scan finds the only match in another letter case."""
    if row := db.conn.execute(f"SELECT id FROM pages p WHERE title = ? AND {_LIVES}", [title]).fetchone():
        return int(row[0])
    titles = db.execute("SELECT id, title FROM pages WHERE NOT gone") if any_case else ()
    alike = [id_ for id_, other in titles if other.casefold() == title.casefold()]
    return alike[0] if len(alike) == 1 else None


def titles(db: Database) -> list[str]:
    """The titles of all articles that are not gone."""
    return [name for [name] in db.execute("SELECT title FROM pages WHERE NOT gone")]


def title(db: Database, page_id: int) -> str:
    """A page's title, even if it is gone; its id if it was never read."""
    row = db.execute("SELECT title FROM pages WHERE id = ?", [page_id]).fetchone()
    return row[0] if row else f"page {page_id}"


def newest(db: Database, page_id: int) -> Source | None:
    """A page's newest revision; None if the page is gone."""
    query = f"SELECT title, revision, timestamp FROM pages p WHERE id = ? AND {_LIVES}"
    if not (row := db.conn.execute(query, [page_id]).fetchone()):
        return None
    title, revision, timestamp = row
    return Source(page_id=page_id, title=title, revision=revision, timestamp=timestamp)


def has_history(db: Database, page_id: int) -> bool:
    """Whether more than one revision of it was read."""
    query = "SELECT 1 FROM revisions WHERE page_id = ? LIMIT 1 OFFSET 1"
    return bool(db.conn.execute(query, [page_id]).fetchone())


def history(db: Database, page: Source, as_of: int) -> PageHistory:
    """A page's changes and swaps up to `as_of`. An edit that was reverted only later still counts."""
    execute, moment = db.conn.execute, (page.page_id, as_of)
    return PageHistory(
        id=page.page_id,
        title=page.title,
        changes=list(map(as_change, execute(_CHANGES, moment))),
        swaps=list(map(Swap._make, execute(_SWAPS, moment))),
    )


def histories(db: Database, ids: Iterable[int], as_of: int) -> Iterator[PageHistory]:
    """Of the given pages, those that had an infobox; with the times at which their prose was edited."""
    for page in filter(None, (newest(db, id_) for id_ in ids)):
        if (found := history(db, page, as_of)).changes:
            edits = db.conn.execute(_PROSE, (page.page_id, as_of))
            yield found._replace(prose_edits=[time for [time] in edits])


def template_sizes(db: Database) -> dict[str, dict[int, int]]:
    """For each template as it is spelled, the pages that ever had it, with their numbers of changes to it."""
    sizes: dict[str, dict[int, int]] = defaultdict(dict)
    # The inner groups follow the primary key, which leaves little to sort.
    edits = "SELECT page_id, template, count(*) n FROM changes GROUP BY page_id, timestamp, revision, box"
    query = f"SELECT page_id, template, sum(n) FROM ({edits}) GROUP BY 1, 2"
    for page_id, template, count in db.execute(query):
        sizes[template][page_id] = count
    return sizes


def end_of_dumps(db: Database) -> int:
    """The newest edit of any page that no sync keeps up to date; 0 if there is none."""
    watched = members.importance(db).keys()
    rows = db.execute("SELECT id, timestamp FROM pages ORDER BY 2 DESC")
    return next((time for id_, time in rows if id_ not in watched), 0)

"""Keeps outside facts up to date. Call what writes inside `db.atomic()`.

Whatever changes a page's facts queues the page for every job, and returns the pages that it queued.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from factwatch_models.detectors.outside.entities import NO_ITEM, Entity
from factwatch_models.findings.outside_facts import (
    BoxFigures,
    Name,
    SisterPage,
    Standing,
    Statements,
    lasts_at,
)
from factwatch_models.records import Source

from .. import codec
from ..database import IN_LIST, Database
from ..history import pending

Table = Literal["items", "item_names", "sister_pages"]


class Wanted(NamedTuple):
    """An outside page that an article needs, and what is stored of it."""

    key: str  # what its site is asked for: a title, or an item's id
    page_id: int  # of the article; of one of them, if there are several
    revision: int | None  # None if it was never read; 0 if it is missing
    settled: bool | None  # this and the next two are None too if it was never read
    looked_at: int | None
    lasts_at: int | None
    wiki: str = ""  # of a sister page

    def is_due(self, now: int) -> bool:
        """Whether it must be read even if it is unchanged, since seeing it again raises its standing."""
        is_unknown = not (self.revision or self.looked_at)  # as from a file that gives no revision
        return is_unknown or not self.settled or 0 < (self.lasts_at or 0) <= now


def wanted_items(db: Database, *, members_only: bool = False) -> list[Wanted]:
    """The items of articles that have had an infobox, by title. Without any project, all are members."""
    query = """SELECT p.title, p.id, i.revision, settled, looked_at, lasts_at
        FROM pages p LEFT JOIN items i ON page_id = p.id
        WHERE NOT gone AND EXISTS (SELECT 1 FROM changes c WHERE c.page_id = p.id)
        AND (NOT ? OR p.id IN (SELECT page_id FROM members) OR NOT EXISTS (SELECT 1 FROM members))"""
    return [Wanted(*row) for row in db.execute(query, [members_only])]


def wanted_names(db: Database, preferred: Iterable[int] = ()) -> list[Wanted]:
    """The items that stored statements mention, by their ids; each for a `preferred` page, if it can be."""
    query = f"""SELECT item, coalesce(min(page_id) FILTER (WHERE page_id {IN_LIST}), min(page_id)),
        revision, settled, looked_at, lasts_at
        FROM item_mentions LEFT JOIN item_names USING (item) GROUP BY item"""
    return [Wanted(*row) for row in db.execute(query, [json.dumps(list(preferred))])]


def wanted_sister_pages(db: Database, wiki: str) -> list[Wanted]:
    """The pages of a sister wiki that stored items link to, by their titles."""
    query = """SELECT link.value, i.page_id, s.revision, s.settled, s.looked_at, s.lasts_at
        FROM items i JOIN json_each(sitelinks) link ON link.key = ?1
        LEFT JOIN sister_pages s ON s.page_id = i.page_id AND wiki = ?1"""
    return [Wanted(*row)._replace(wiki=wiki) for row in db.execute(query, [wiki])]


def seen_last(db: Database, url: str) -> int:
    """When a site last gave or confirmed one of its stored pages; 0 if it never did."""
    times = (f"SELECT looked_at FROM {table} WHERE url = ?1" for table in ("items", "sister_pages"))
    return _value(db, f"SELECT max(looked_at) FROM ({' UNION ALL '.join(times)})", url) or 0


def counts(db: Database) -> tuple[int, int]:
    """The articles that have an item, and the sister pages that were found."""
    items = db.table("items").count_where("item != ''")
    return items, db.table("sister_pages").count_where("revision")


def _value(db: Database, query: str, *parameters: object) -> Any:
    row = db.execute(query, parameters).fetchone()
    return row[0] if row else None


def statements(db: Database, page_id: int) -> Statements:
    """The stored statements of a page's item; empty if there are none."""
    stored = _value(db, "SELECT statements FROM items WHERE page_id = ?", page_id)
    return codec.loads(Statements, stored) if stored else NO_ITEM.statements


def item_edited_at(db: Database, page_id: int) -> int:
    """The timestamp of the stored revision of a page's item; 0 if there is none."""
    return _value(db, "SELECT timestamp FROM items WHERE page_id = ?", page_id) or 0


def name(db: Database, item: str) -> Name | None:
    """The stored name of an item, if there is one."""
    stored = _value(db, "SELECT name FROM item_names WHERE item = ?", item)
    return codec.loads(Name, stored) if stored else None


def sister_boxes(db: Database, page_id: int, wiki: str) -> list[BoxFigures] | None:
    """The stored figures of a page's sister on that wiki; None if it was never read."""
    stored = _value(db, "SELECT boxes FROM sister_pages WHERE page_id = ? AND wiki = ?", page_id, wiki)
    return codec.loads(list[BoxFigures], stored) if stored else None


def _queue(db: Database, page_ids: Iterable[int]) -> set[int]:
    queued = set(page_ids)
    for page_id in queued:
        pending.add(db, page_id)
    return queued


def _delete(db: Database, table: str, where: str, *parameters: object) -> set[int]:
    page_ids = [id_ for [id_] in db.execute(f"SELECT page_id FROM {table} WHERE {where}", parameters)]
    db.execute(f"DELETE FROM {table} WHERE {where}", parameters)
    return _queue(db, page_ids)


def _put(
    db: Database, table: str, standings: Sequence[Standing], source: Source | None = None, **row: object
) -> None:
    row |= {"settled": all(standing.settled for standing in standings), "lasts_at": lasts_at(standings)}
    if source:
        row |= {"title": source.title, "url": source.wiki}
        row |= {"revision": source.revision, "timestamp": source.timestamp}
    marks = ", ".join("?" * len(row))
    db.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values()))


def put_item(db: Database, page_id: int, entity: Entity, url: str, *, looked_at: int) -> set[int]:
    """Store a page's item, and drop the sister pages that it no longer links to. Returns the queued pages."""
    item, facts = entity.id, entity.statements
    source = Source(0, entity.title, entity.revision, entity.timestamp, wiki=url)
    was = _value(db, "SELECT item FROM items WHERE page_id = ?", page_id) or ""
    was_at = _value(db, "SELECT url FROM items WHERE page_id = ?", page_id) or url
    is_changed = (item, url) != (was, was_at) or facts != statements(db, page_id)
    links = json.dumps(entity.sitelinks, separators=(",", ":"), ensure_ascii=False, sort_keys=True)
    standings = [fact.standing for fact in facts.facts]
    content = {"item": item, "statements": codec.dumps(facts), "sitelinks": links}
    _put(db, "items", standings, source, page_id=page_id, looked_at=looked_at, **content)
    db.execute("DELETE FROM item_mentions WHERE page_id = ?", [page_id])
    mentions = [(mentioned, page_id) for mentioned in facts.mentions]
    db.conn.executemany("INSERT INTO item_mentions VALUES (?, ?)", mentions)
    unlinked = "page_id = ? AND (wiki, title) NOT IN (SELECT key, value FROM json_each(?))"
    return _delete(db, "sister_pages", unlinked, page_id, links) | _queue(db, [page_id] * is_changed)


def put_name(db: Database, item: str, new: Name, revision: int, *, looked_at: int) -> set[int]:
    """Store an item's name. Returns the queued pages: if it changed, those whose statements mention it."""
    is_changed = new != name(db, item)
    content = {"item": item, "revision": revision, "name": codec.dumps(new)}
    _put(db, "item_names", [new.standing], None, looked_at=looked_at, **content)
    mentions = db.execute("SELECT page_id FROM item_mentions WHERE item = ? AND ?", [item, is_changed])
    return _queue(db, (page_id for [page_id] in mentions))


def put_sister_page(db: Database, page_id: int, page: SisterPage, *, looked_at: int) -> set[int]:
    """Store a page's sister. Returns the queued pages: that page, if the figures changed."""
    is_changed = list(page.boxes) != (sister_boxes(db, page_id, page.wiki) or [])
    figures = (figure for box in page.boxes for field in box.figures.values() for figure in field)
    standings = [figure.standing for figure in figures]
    content = {"wiki": page.wiki, "boxes": codec.dumps(page.boxes)}
    _put(db, "sister_pages", standings, page.source, page_id=page_id, looked_at=looked_at, **content)
    return _queue(db, [page_id] * is_changed)


def confirm(db: Database, table: Table, unchanged: Iterable[Wanted], now: int) -> None:
    """Record that these pages were found unchanged at `now`."""
    of_page = "page_id = :page_id"
    where = {"items": of_page, "item_names": "item = :key", "sister_pages": f"{of_page} AND wiki = :wiki"}
    rows = (page._asdict() | {"now": now} for page in unchanged)
    db.conn.executemany(f"UPDATE {table} SET looked_at = :now WHERE {where[table]}", rows)


def drop_unwatched(db: Database, urls: Iterable[str], page_ids: Iterable[int]) -> set[int]:
    """Forget what came from an API and would never be looked at again: of other sites, or other pages."""
    where = f"looked_at AND NOT (url {IN_LIST} AND page_id {IN_LIST})"
    watched = json.dumps(list(urls)), json.dumps(list(page_ids))
    queued = _delete(db, "items", where, *watched) | _delete(db, "sister_pages", where, *watched)
    for table in ("sister_pages", "item_mentions"):
        db.execute(f"DELETE FROM {table} WHERE page_id NOT IN (SELECT page_id FROM items)")
    return queued


def drop_unused_names(db: Database) -> None:
    """Delete the names of items that no stored statement mentions."""
    db.execute("DELETE FROM item_names WHERE item NOT IN (SELECT item FROM item_mentions)")

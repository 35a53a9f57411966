"""What Wikidata and other languages say of this wiki's pages, as detectors read it."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from factwatch_models.findings.outside_facts import BoxFigures, Name, OutsideFacts, SisterPage, Statements
from factwatch_models.records import Finding, Source

from .. import codec
from ..database import IN_LIST, Database

_SOURCE = "0, title, revision, timestamp, url"  # the fields of a `Source` on another wiki
_STANDING = re.compile(r',?"standing":\{[^{}]*\}')


class OutsidePage(NamedTuple):
    """A stored page of another wiki. An item comes with the names that it mentions."""

    page_id: int  # of this wiki's article
    wiki: str  # as in `Source`
    title: str
    seen_at: int  # 0 if it is from a file
    checksum: str  # of its facts, however long they have stood


def pages(db: Database, page_ids: Iterable[int]) -> list[OutsidePage]:
    """The outside pages of some articles."""
    names = "FROM item_mentions m JOIN item_names n USING (item) WHERE m.page_id = i.page_id"
    query = f"""SELECT page_id, url, title, looked_at, boxes FROM sister_pages WHERE page_id {IN_LIST}
        UNION ALL SELECT page_id, url, title,
            min(looked_at, coalesce((SELECT min(n.looked_at) {names} AND n.looked_at), looked_at)),
            statements || coalesce((SELECT group_concat(name) {names}), '')
        FROM items i WHERE page_id {IN_LIST}"""
    return [
        OutsidePage(page_id, url, title, seen_at, xxh3_64_hexdigest(_STANDING.sub("", facts).encode()))
        for page_id, url, title, seen_at, facts in db.execute(query, [json.dumps(list(page_ids))] * 2)
    ]


def without_unseen(db: Database, findings: Sequence[Finding], since: int) -> list[Finding]:
    """The findings but for those that rest on a site which has not answered since then."""
    stored = pages(db, {finding.page_id for finding in findings})
    unseen = {(page.page_id, page.wiki) for page in stored if 0 < page.seen_at < since}
    return [
        row for row in findings if unseen.isdisjoint((row.page_id, source.wiki) for source in row.sources)
    ]


def has_holders(db: Database) -> bool:
    """Whether a stored statement mentions another item."""
    return db.execute("SELECT 1 FROM item_mentions LIMIT 1").fetchone() is not None


def has_files(db: Database) -> bool:
    """Whether any stored page is from a file, and was never seen on its site."""
    unseen = (f"SELECT 1 FROM {table} WHERE NOT looked_at" for table in ("items", "sister_pages"))
    return db.execute(f"{' UNION ALL '.join(unseen)} LIMIT 1").fetchone() is not None


def any_stored(db: Database) -> bool:
    """Whether any page is known to have a Wikidata item."""
    return db.execute("SELECT 1 FROM items WHERE item != '' LIMIT 1").fetchone() is not None


def cited(db: Database) -> set[tuple[int, str]]:
    """The pages with an open finding that rests on another wiki, each with that wiki's URL."""
    query = (
        "SELECT page_id, atom FROM findings f, json_tree(f.reasons) "
        "WHERE outcome = 'open' AND page_id IN (SELECT page_id FROM items) AND key = 'wiki' "
        "AND atom LIKE '%/index.php'"
    )
    return set(db.execute(query))


def of_page(db: Database, page_id: int) -> OutsideFacts | None:
    """What other wikis say of a page; None if it has no item, or `compare` has not read it."""
    query = f"SELECT statements, {_SOURCE} FROM items WHERE page_id = ? AND item != ''"
    if not (row := db.execute(query, [page_id]).fetchone()):
        return None
    query = "SELECT item, name FROM item_mentions JOIN item_names USING (item) WHERE page_id = ?"
    names = {item: codec.loads(Name, name) for item, name in db.execute(query, [page_id])}
    query = f"SELECT wiki, boxes, {_SOURCE} FROM sister_pages WHERE page_id = ? ORDER BY wiki"
    sisters = [
        SisterPage(wiki=wiki, source=Source(*source), boxes=codec.loads(list[BoxFigures], boxes))
        for wiki, boxes, *source in db.execute(query, [page_id])
    ]
    return OutsideFacts(Source(*row[1:]), codec.loads(Statements, row[0]), names=names, sisters=sisters)

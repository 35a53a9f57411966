"""What Wikidata and other languages say of this wiki's pages, as detectors read it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from factwatch_models.records import Citation, Infobox, Source
from factwatch_models.stale.outside.facts import Item, Name, OutsideFacts, SisterPage, Statement
from factwatch_models.wikitext.values import Date, Quantity

from ..database import IN_LIST, Database


def any_stored(db: Database) -> bool:
    return db.execute("SELECT 1 FROM items WHERE item != '' LIMIT 1").fetchone() is not None


def _date(iso: str | None) -> Date | None:
    return Date.from_iso(iso) if iso else None


def _statement(data: Mapping[str, Any]) -> Statement:
    return Statement(**data)._replace(
        quantity=Quantity.from_json(data["quantity"]) if "quantity" in data else None,
        start=_date(data.get("start")),
        end=_date(data.get("end")),
        scope=tuple(data.get("scope", ())),
        citation=Citation(*data["citation"]) if "citation" in data else None,
    )


def _names(db: Database, items: Iterable[str]) -> dict[str, Name]:
    query = f"SELECT item, title, label, died, since FROM item_names WHERE item {IN_LIST}"
    return {
        item: Name(title=title, label=label, died=_date(died), since=since)
        for item, title, label, died, since in db.execute(query, [json.dumps(list(items))])
    }


def of_page(db: Database, page_id: int) -> OutsideFacts | None:
    """None if the page has no item, or `compare` has not read it."""
    query = "SELECT item, url, revision, timestamp, statements, read_at FROM items WHERE page_id = ? AND item != ''"
    if not (row := db.execute(query, [page_id]).fetchone()):
        return None
    item, url, revision, timestamp, stored, read_at = row
    statements = [_statement(data) for data in json.loads(stored)]
    source = Source(page_id=0, title=item, revision=revision, timestamp=timestamp, wiki=url)
    names = _names(db, {id_ for one in statements for id_ in (one.holder, one.stated_in) if id_})
    sisters = [
        SisterPage(
            wiki=one["wiki"],
            language=one["language"],
            source=Source(0, one["title"], one["revision"], one["timestamp"], wiki=one["url"]),
            infoboxes=[Infobox(*box) for box in json.loads(one["infoboxes"])],
            since=json.loads(one["since"]),
        )
        for one in db.query("SELECT * FROM sister_pages WHERE page_id = ? ORDER BY wiki", [page_id])
    ]
    return OutsideFacts(item=Item(item, source, statements, names), sisters=sisters, read_at=read_at)

"""What Wikidata and other languages say of this wiki's pages, as detectors read it."""

from factwatch_models.detectors.outside.facts import OutsideFacts, SisterPage
from factwatch_models.records import Source

from ..database import Database
from . import outside_json

_SOURCE = "title, revision, timestamp, url"


def any_stored(db: Database) -> bool:
    return db.execute("SELECT 1 FROM items WHERE item != '' LIMIT 1").fetchone() is not None


def cited(db: Database) -> set[tuple[int, str]]:
    """The pages with an open finding that rests on another wiki, each with that wiki's URL."""
    query = (
        "SELECT page_id, atom FROM findings f, json_tree(f.reasons) "
        "WHERE outcome = 'open' AND page_id IN (SELECT page_id FROM items) AND key = 'wiki' AND atom != ''"
    )
    return set(db.execute(query))


def _source(title: str, revision: int, timestamp: int, url: str) -> Source:
    return Source(page_id=0, title=title, revision=revision, timestamp=timestamp, wiki=url)


def of_page(db: Database, page_id: int) -> OutsideFacts | None:
    """None if the page has no item, or `compare` has not read it."""
    query = f"SELECT statements, {_SOURCE} FROM items WHERE page_id = ? AND item != ''"
    if not (row := db.execute(query, [page_id]).fetchone()):
        return None
    names = db.execute(
        "SELECT item, name FROM item_mentions JOIN item_names USING (item) WHERE page_id = ?", [page_id]
    )
    sisters = db.execute(
        f"SELECT wiki, boxes, {_SOURCE} FROM sister_pages WHERE page_id = ? ORDER BY wiki", [page_id]
    )
    return OutsideFacts(
        source=_source(*row[1:]),
        statements=outside_json.statements(row[0]),
        names={item: outside_json.name(name) for item, name in names},
        sisters=[
            SisterPage(wiki=wiki, source=_source(*source), boxes=outside_json.boxes(boxes))
            for wiki, boxes, *source in sisters
        ],
    )

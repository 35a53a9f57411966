"""What Wikidata and other languages say of this wiki's pages, as detectors read it."""

from factwatch_models.findings.outside_facts import BoxFigures, Name, OutsideFacts, SisterPage, Statements
from factwatch_models.records import Source

from .. import codec
from ..database import Database

_SOURCE = "0, title, revision, timestamp, url"  # the fields of a `Source` on another wiki


def any_stored(db: Database) -> bool:
    """Whether any page is known to have a Wikidata item."""
    return db.execute("SELECT 1 FROM items WHERE item != '' LIMIT 1").fetchone() is not None


def cited(db: Database) -> set[tuple[int, str]]:
    """The pages with an open finding that rests on another wiki, each with that wiki's URL."""
    query = (
        "SELECT page_id, atom FROM findings f, json_tree(f.reasons) "
        "WHERE outcome = 'open' AND page_id IN (SELECT page_id FROM items) AND key = 'wiki' AND atom != ''"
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

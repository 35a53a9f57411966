"""Joins what was read of a page, from a dump, the API or a shard, with what is stored."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from factwatch_models.history.build import build, replay
from factwatch_models.history.observe import Observed, checksum, observe
from factwatch_models.languages import Language
from factwatch_models.records import Revision
from factwatch_models.wikitext.infoboxes import infoboxes

from ..store import meta
from ..store.database import Database
from ..store.history import history, syncing
from ..store.history.history import StoredPage


def join(page_id: int, title: str, parts: Sequence[Observed]) -> StoredPage:
    """The page whose history was observed in these parts."""
    built = build(chain.from_iterable(part.observations for part in parts))
    head = next((edit.checksum for edit in reversed(built.edits) if edit.checksum is not None), None)
    text = next((part.text for part in parts if part.text and part.checksum == head), "")
    return StoredPage.of(page_id, title, built, text)


def _observed(page: StoredPage, without: Collection[int] = ()) -> Observed:
    text = page.text
    return Observed([seen for seen in replay(page.history) if seen.id not in without], text, checksum(text))


def _extend(db: Database, page_id: int, title: str, stored: StoredPage | None, *parts: Observed) -> None:
    history.save(db, join(page_id, title, [_observed(stored), *parts] if stored else parts), stored)


def add_from_dump(db: Database, page_id: int, title: str, parts: Sequence[Observed]) -> None:
    """Store a dump's revisions of a page. A dump older than what is known undoes no move and no deletion."""
    cursor, stored = syncing.cursor(db, page_id), history.load(db, page_id)
    if cursor:
        newest = max((seen.timestamp, seen.id) for part in parts for seen in part.observations)
        is_newer = newest > (cursor.seen_at, cursor.revision)
        title = title if is_newer else cursor.title
        if cursor.gone:
            if not is_newer:
                return
            syncing.update_page(db, page_id, title, gone=False, seen_at=cursor.seen_at)
    _extend(db, page_id, title, stored, *parts)


def add_built(db: Database, page: StoredPage) -> None:
    """Store a page that was built from a dump without sight of the database."""
    if syncing.cursor(db, page.id):
        add_from_dump(db, page.id, page.title, [_observed(page)])
    else:
        history.save(db, page, None)


def add_from_wiki(db: Database, page_id: int, title: str, observed: Observed) -> None:
    """Store revisions that came from the API. Without a title, the stored one stays."""
    if observed.observations:
        stored = history.load(db, page_id)
        _extend(db, page_id, title or (stored.title if stored else ""), stored, observed)


def add_revisions(db: Database, page_id: int, title: str, revisions: Iterable[Revision]) -> None:
    """Store consecutive revisions of a page, oldest first. They may be newer, older, known or now hidden.

    Without a title, the stored one stays.
    """
    observed = observe(revisions, meta.language(db), history.current_text(db, page_id))
    with db.atomic():
        add_from_wiki(db, page_id, title, observed)


def find_infoboxes_again(db: Database, page_id: int, language: Language) -> None:
    """Read the newest text's infoboxes again, after their names have changed. No older text is stored."""
    if not (stored := history.load(db, page_id)):
        return
    observations, text, head = _observed(stored)
    boxes = infoboxes(text, language)
    fresh = [seen._replace(boxes=boxes) if seen.checksum == head else seen for seen in observations]
    if fresh != observations:
        history.save(db, join(page_id, stored.title, [Observed(fresh, text, head)]), stored)


def drop_revisions(db: Database, page_id: int, revision_ids: Collection[int]) -> None:
    """Remove revisions from a page's history, as if they had never been read."""
    if stored := history.load(db, page_id):
        history.save(db, join(page_id, stored.title, [_observed(stored, without=revision_ids)]), stored)

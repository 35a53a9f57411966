"""Joins what was read of a page, from a dump, the API or a shard, with what is stored."""

from collections.abc import Iterable, Sequence
from itertools import chain

from factwatch_models.history.build import build, replay
from factwatch_models.history.observe import Observed, checksum, observe
from factwatch_models.records import Revision

from ..store.database import Database
from ..store.history import history
from ..store.history.history import PageRows


def join(page_id: int, title: str, parts: Sequence[Observed]) -> PageRows:
    """The rows of a page whose history was observed in parts."""
    built = build(chain.from_iterable(part.observations for part in parts))
    head = next((edit.checksum for edit in reversed(built.edits) if edit.checksum is not None), None)
    text = next((part.text for part in parts if checksum(part.text) == head), "")
    return history.to_rows(page_id, title, built, text)


def _observed(rows: PageRows) -> Observed:
    built, text = history.from_rows(rows)
    return Observed(list(replay(built)), text)


def add_observed(db: Database, page_id: int, title: str, parts: Sequence[Observed]) -> None:
    stored = history.load(db, page_id)
    if stored:
        _, stored_title, revision, timestamp = stored.page
        if all(one[:2] < (timestamp, revision) for part in parts for one in part.observations):
            title = stored_title
        parts = [_observed(stored), *parts]
    history.save(db, join(page_id, title, parts), stored)


def add_rows(db: Database, rows: PageRows) -> None:
    """Store a page that was built without sight of the database."""
    page_id, title, *_ = rows.page
    if history.load(db, page_id):
        add_observed(db, page_id, title, [_observed(rows)])
    else:
        history.save(db, rows, None)


def add_revisions(db: Database, page_id: int, title: str, revisions: Iterable[Revision]) -> None:
    """Store consecutive revisions of a page, oldest first. They may be newer, older, known or now hidden."""
    observed = observe(revisions, history.current_text(db, page_id))
    if observed.observations:
        with db.atomic():
            add_observed(db, page_id, title, [observed])

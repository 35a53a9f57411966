"""Stores what was read, from a file or from an API alike."""

import logging
from typing import NamedTuple

from factwatch_models.detectors.outside.entities import Entity
from factwatch_models.detectors.outside.sister_text import read_boxes
from factwatch_models.detectors.outside.standing import Sighting
from factwatch_models.findings.outside_facts import Name, SisterPage
from factwatch_models.profile import Profile
from factwatch_models.records import Revision, Source

from ... import faults
from ...store import meta
from ...store.database import Database
from ...store.facts import outside_updates as stored
from ..detect.state import RETRAIN_SHARE
from .result import Compared

log = logging.getLogger(__name__)


class Site(NamedTuple):
    name: str  # in sitelinks, such as "dewiki"
    language: str
    url: str  # of its index.php


def index_url(api_url: str) -> str:
    return api_url.removesuffix("api.php") + "index.php"


class Keeper:
    """Call its methods that store inside `db.atomic()`. None stands for a page that is missing."""

    def __init__(self, db: Database, home: Site, *, now: int, settle: int, is_live: bool) -> None:
        self.db, self.home, self.now = db, home, now
        self.changed: set[int] = set()
        self._settle, self._looked_at = settle, now if is_live else 0
        self._warnings: list[str] = []

    def _reading(self, written: int) -> Sighting:
        return Sighting(now=self.now, written=written, settle=self._settle)

    def item(self, page_id: int, entity: Entity | None, url: str) -> None:
        source, facts = Source(page_id=0, title="", revision=0, timestamp=0, wiki=url), stored.NO_STATEMENTS
        if entity:
            source = source._replace(title=entity.title, revision=entity.revision, timestamp=entity.timestamp)
            facts = self._reading(entity.timestamp).statements(
                entity.statements, stored.statements(self.db, page_id)
            )
        self.changed |= stored.put_item(
            self.db,
            page_id,
            item=entity.id if entity else "",
            source=source,
            facts=facts,
            sitelinks=entity.sitelinks if entity else {},
            looked_at=self._looked_at,
        )

    def name(self, item: str, entity: Entity | None) -> None:
        new, old = (
            entity.name(self.home.name, self.home.language) if entity else Name(),
            stored.name(self.db, item),
        )
        [new] = self._reading(entity.timestamp if entity else 0).facts([new], [old] if old else [])
        revision = entity.revision if entity else 0
        self.changed |= stored.put_name(self.db, item, new, revision=revision, looked_at=self._looked_at)

    def sister_page(
        self, page_id: int, site: Site, title: str, revision: Revision | None, profile: Profile
    ) -> None:
        source, boxes = Source(page_id=0, title=title, revision=0, timestamp=0, wiki=site.url), []
        if revision:
            source = source._replace(revision=revision.id, timestamp=revision.timestamp)
            old = stored.sister_boxes(self.db, page_id, site.name)
            # A page that is new to us may have been linked only by the item's last edit.
            linked = stored.item_edited_at(self.db, page_id) if old is None else 0
            new = None
            with faults.of_page(f"{site.name}:{title}"):
                new = read_boxes(revision.text, source, profile)
            if new is None:
                return
            boxes = self._reading(max(revision.timestamp, linked)).boxes(new, old or ())
        page = SisterPage(wiki=site.name, source=source, boxes=boxes)
        self.changed |= stored.put_sister_page(self.db, page_id, page, looked_at=self._looked_at)

    def warn(self, message: str) -> None:
        log.warning("Warning: %s", message)
        self._warnings.append(message)

    def finish(self, *, requests: int = 0, waiting: int = 0) -> Compared:
        items, sister_pages = stored.counts(self.db)
        with self.db.atomic():
            stored.drop_unused_names(self.db)
            if len(self.changed) > RETRAIN_SHARE * items:  # however few of all the pages these are
                meta.put(self.db, "rules_outdated", 1)
        return Compared(
            items=items,
            sister_pages=sister_pages,
            changed=len(self.changed),
            requests=requests,
            waiting=waiting,
            warnings=self._warnings,
        )

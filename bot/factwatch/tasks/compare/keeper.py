"""Stores what was read, from a file or from an API alike."""

import logging
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from factwatch_models import official_profile
from factwatch_models.detectors.outside.boxes import read_boxes
from factwatch_models.detectors.outside.entities import NO_ITEM, Entity
from factwatch_models.detectors.outside.standing import Reading
from factwatch_models.findings.outside_facts import SisterPage
from factwatch_models.records import Revision, Source

from ... import faults, profiles
from ...store import meta
from ...store.database import Database
from ...store.facts import outside_updates as stored
from ...store.facts.outside_updates import Wanted
from ..detect.library import StoredLibrary
from ..detect.state import RETRAIN_SHARE

log = logging.getLogger(__name__)


class Site(NamedTuple):
    """A wiki."""

    name: str  # in sitelinks, such as "dewiki"
    language: str
    url: str  # of its index.php


def index_url(api_url: str) -> str:
    """The address of a wiki's index.php, from that of its api.php."""
    return api_url.removesuffix("api.php") + "index.php"


class OfficialFile(NamedTuple):
    """A file that `compare` was given as an official source's."""

    path: str  # of an archive's member, through the archive
    what: str  # it is, or why it cannot be used
    is_used: bool

    def __str__(self) -> str:
        return f"{self.path}: {'' if self.is_used else 'not used, since '}{self.what}"


@dataclass(kw_only=True)
class Compared:
    """The counts and warnings of one run of `compare`."""

    items: int = 0  # articles that have an item, after this run
    sister_pages: int = 0  # likewise, in all languages together
    changed: int = 0  # articles whose outside facts changed
    official: int = 0  # new or changed records of official sources
    official_files: list[OfficialFile] = field(default_factory=list)
    requests: int = 0
    waiting: int = 0  # outside pages that are left for the next run
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        parts = [
            f"Articles with an item: {self.items:,}",
            f"sister pages: {self.sister_pages:,}",
            f"articles with changed facts: {self.changed:,}",
        ]
        if self.official or self.official_files:
            official = f"new or changed official records: {self.official:,}"
            parts = [*parts, official] if self.items else [official.capitalize()]
        if self.requests:
            parts.append(f"outside requests: {self.requests:,}")
        if self.waiting:
            parts.append(f"left for the next run: {self.waiting:,}")
        return "; ".join(parts) + "."


class Keeper:
    """Stores outside pages; call it inside `db.atomic()`. None stands for a page that is missing."""

    def __init__(self, db: Database, home: Site, *, now: int, settle: int, is_live: bool) -> None:
        self.db, self.home, self.now = db, home, now
        self.changed: set[int] = set()
        self._looked_at = now if is_live else 0
        self._reading = partial(Reading, now=now, settle=settle)
        self._profile = cache(profiles.load)
        self.result = Compared()

    @cached_property
    def _identifiers(self) -> set[str]:
        """The properties by which official sources are found."""
        known = map(official_profile.sources, StoredLibrary(self.db, as_of=0).profiles)
        return {source.property for sources in known for source in sources.values()}

    def item(self, url: str, page: Wanted, entity: Entity | None) -> None:
        """Store an article's item, as the site with this index.php gave it."""
        entity, old = entity or NO_ITEM, stored.statements(self.db, page.page_id)
        codes = {id_: own for id_, own in entity.statements.codes.items() if id_ in self._identifiers}
        statements = self._reading(entity.timestamp).statements(entity.statements._replace(codes=codes), old)
        new = entity._replace(statements=statements)
        self.changed |= stored.put_item(self.db, page.page_id, new, url, looked_at=self._looked_at)

    def name(self, item: Wanted, entity: Entity | None) -> None:
        """Store what this wiki calls an item that a statement mentions."""
        entity, old = entity or NO_ITEM, stored.name(self.db, item.key)
        new = entity.name(self.home.name, self.home.language)
        [new] = self._reading(entity.timestamp).facts([new], [old] if old else [])
        self.changed |= stored.put_name(self.db, item.key, new, entity.revision, looked_at=self._looked_at)

    def sister_page(self, site: Site, page: Wanted, revision: Revision | None) -> None:
        """Store the figures of a sister's article. If reading it fails, the old ones stay."""
        source, boxes = Source(page_id=0, title=page.key, revision=0, timestamp=0, wiki=site.url), []
        if revision:
            source = source._replace(revision=revision.id, timestamp=revision.timestamp)
            old = stored.sister_boxes(self.db, page.page_id, site.name)
            # A page that is new to us may have been linked only by the item's last edit.
            linked = stored.item_edited_at(self.db, page.page_id) if old is None else 0
            new, profile = None, self._profile(site.language)
            with faults.of_page(f"{site.name}:{page.key}"):
                new = read_boxes(revision.text, source, profile)
            if new is None:
                return
            boxes = self._reading(max(revision.timestamp, linked)).boxes(new, old or ())
        sister = SisterPage(wiki=site.name, source=source, boxes=boxes)
        self.changed |= stored.put_sister_page(self.db, page.page_id, sister, looked_at=self._looked_at)

    def warn(self, message: str) -> None:
        """Log a warning, and add it to the result."""
        log.warning("Warning: %s", message)
        self.result.warnings.append(message)

    def finish(self) -> Compared:
        """Tidy up and count, in a transaction of its own. Many changes mark the rules as outdated."""
        items, sister_pages = stored.counts(self.db)
        with self.db.atomic():
            stored.drop_unused_names(self.db)
            if len(self.changed) > RETRAIN_SHARE * items:  # however few of all the pages these are
                meta.put(self.db, "rules_outdated", 1)
        return replace(self.result, items=items, sister_pages=sister_pages, changed=len(self.changed))

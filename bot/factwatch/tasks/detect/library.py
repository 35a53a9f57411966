"""The database as detectors see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

from factwatch_models.detectors.outside.facts import OutsideFacts
from factwatch_models.document.document import PageFacts
from factwatch_models.profile import Profile
from factwatch_models.records import Repeat
from factwatch_models.wikitext.values import ValueReader, reader

from ... import profiles
from ...store import meta
from ...store.corrections import repeats
from ...store.database import Database
from ...store.facts import members, outside
from ...store.history import history, timelines
from . import settings

_KEPT_CHANGES = 160_000  # up to which training keeps all pages in memory, to judge them next
_LOOKED_UP = 256  # pages kept of those that others link to


class Knowledge(NamedTuple):
    profile: Profile
    reader: ValueReader


def knowledge(language: str, overrides: Sequence[Mapping[str, Any]] = ()) -> Knowledge:
    profile = profiles.load(language, overrides)
    return Knowledge(profile, reader(language, profile.formats or None))


class StoredLibrary:
    """The stored pages as they stood at `as_of`, each with the profile of its project."""

    def __init__(self, db: Database, as_of: int) -> None:
        self.db, self.as_of = db, as_of
        self.looked_up: dict[str, int] = {}  # titles, with the time of their page's last edit
        overrides, language = settings.overrides(db), meta.get(db, "language")
        general = overrides.get(settings.EVERYWHERE, [])
        self._knowledge = cache(
            lambda scopes: knowledge(
                language, [*general, *(one for scope in scopes for one in overrides[scope])]
            )
        )
        self._scopes: dict[int, tuple[str, ...]] = {}
        for scope in sorted(overrides.keys() - {settings.EVERYWHERE}):
            for page_id in members.importance(db, scope):
                self._scopes[page_id] = (*self._scopes.get(page_id, ()), scope)
        self._has_outside = outside.any_stored(db)
        self._kept: dict[int, PageFacts] = {}
        self._lent: list[PageFacts] = []
        self._linked = lru_cache(_LOOKED_UP)(self._load)

    def knowledge(self, page_id: int = 0) -> Knowledge:
        """For a page, or for any that is in no project."""
        return self._knowledge(self._scopes.get(page_id, ()))

    def _load(self, page_id: int) -> PageFacts | None:
        if not (newest := timelines.newest(self.db, page_id)):
            return None
        past, (profile, values) = timelines.history(self.db, newest, self.as_of), self.knowledge(page_id)
        if newest.timestamp > self.as_of:  # only the newest text is stored
            return (
                PageFacts(history=past, newest=newest, reader=values, profile=profile)
                if past.changes
                else None
            )
        text = partial(history.current_text, self.db, page_id)
        return PageFacts(history=past, newest=newest, reader=values, profile=profile, read_text=text)

    def _release(self) -> None:
        while self._lent:
            self._lent.pop().release()

    def take(self, page_id: int) -> PageFacts | None:
        """A page, for the last time; None if it is gone. Finish with it before asking for the next."""
        self._release()
        if page := self._kept.pop(page_id, None) or self._load(page_id):
            self._lent.append(page)
        return page

    def pages(self, page_ids: Iterable[int]) -> Iterator[PageFacts]:
        """Those that exist. A small wiki's are kept, with all that was read of them, until they are taken."""
        self._release()
        for page_id in page_ids:
            if page := self._kept.get(page_id) or self._load(page_id):
                if self._is_small:
                    self._kept[page_id] = page
                else:
                    self._lent.append(page)
                yield page

    @cached_property
    def _is_small(self) -> bool:
        return not timelines.has_more_changes(self.db, _KEPT_CHANGES)

    def template_sizes(self) -> dict[str, dict[int, int]]:
        """For each family of templates, its pages with their numbers of changes."""
        sizes: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for template, pages in timelines.template_sizes(self.db).items():
            for page_id, count in pages.items():
                sizes[self.knowledge(page_id).profile.family(template)][page_id] += count
        return sizes

    def page(self, title: str) -> PageFacts | None:
        page_id = timelines.page_id(self.db, title)
        page = None if page_id is None else self._kept.get(page_id) or self._linked(page_id)
        self.looked_up[title] = page.newest.timestamp if page else 0
        return page

    def outside(self, page_id: int) -> OutsideFacts | None:
        return outside.of_page(self.db, page_id) if self._has_outside else None

    def repeats(self, page_id: int) -> Sequence[Repeat]:
        return repeats.of_page(self.db, page_id)

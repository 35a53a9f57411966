"""The database as detectors see it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from factwatch_models.document import Article
from factwatch_models.findings.evidence import Library
from factwatch_models.findings.official_facts import Record
from factwatch_models.findings.outside_facts import OutsideFacts
from factwatch_models.profile import Profile
from factwatch_models.records import Repeat, Source

from ... import faults, profiles
from ...store import meta
from ...store.corrections import repeats
from ...store.database import Database
from ...store.facts import holder_articles, members, official, outside
from ...store.history import history, timelines
from . import settings

_KEPT_CHANGES = 160_000  # up to which training keeps all pages in memory, to judge them next
_LOOKED_UP = 256  # pages kept of those that others link to


class Lookup(NamedTuple):
    """That a detector asked for another article."""

    edited_at: int  # 0 if it is not there
    is_holder: bool = False


class StoredLibrary(Library):
    """The stored pages as they stood at `as_of`, each with the profile of its project."""

    def __init__(self, db: Database, as_of: int) -> None:
        self.db, self.as_of = db, as_of
        self.looked_up: dict[str, Lookup] = {}  # by title
        overrides, language = settings.overrides(db), meta.get(db, "language")
        general = overrides.get(settings.EVERYWHERE, [])
        self._profiles = cache(
            lambda scopes: profiles.load(
                language, [*general, *(own for scope in scopes for own in overrides[scope])]
            )
        )
        self._scopes: dict[int, tuple[str, ...]] = {}
        for scope in sorted(overrides.keys() - {settings.EVERYWHERE}):
            for page_id in members.importance(db, scope):
                self._scopes[page_id] = (*self._scopes.get(page_id, ()), scope)
        self._has_outside = outside.any_stored(db)
        self._kept: dict[int, Article] = {}
        self._lent: list[Article] = []
        self._linked = lru_cache(_LOOKED_UP)(self._load)

    def profile(self, page_id: int = 0) -> Profile:
        """For a page, or for any that is in no project."""
        return self._profiles(self._scopes.get(page_id, ()))

    @property
    def profiles(self) -> list[Profile]:
        """Each that some page has, the general one first."""
        return list(map(self._profiles, sorted({(), *self._scopes.values()})))

    def faults_of(self, page_id: int) -> AbstractContextManager[None]:
        """As `faults.of_page`, for a stored page."""
        return faults.of_page(partial(timelines.title, self.db, page_id))

    def _load(self, page_id: int) -> Article | None:
        if not (newest := timelines.newest(self.db, page_id)):
            return None
        past = timelines.history(self.db, newest, self.as_of)
        is_edited_since = newest.timestamp > self.as_of  # only the newest text is stored
        text = str if is_edited_since else partial(history.current_text, self.db, page_id)
        article = Article(history=past, newest=newest, profile=self.profile(page_id), read_text=text)
        return article if past.changes or not is_edited_since else None

    def _release(self) -> None:
        while self._lent:
            self._lent.pop().release()

    def take(self, page_id: int) -> Article | None:
        """A page, for the last time; None if it is gone. Finish with it before asking for the next."""
        self._release()
        if page := self._kept.pop(page_id, None) or self._load(page_id):
            self._lent.append(page)
        return page

    def pages(self, page_ids: Iterable[int]) -> Iterator[Article]:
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
                sizes[self.profile(page_id).family(template)][page_id] += count
        return sizes

    def article(self, title: str) -> Article | None:
        """The article with this title. It is noted in `looked_up`."""
        page_id = timelines.page_id(self.db, title)
        page = None if page_id is None else self._kept.get(page_id) or self._linked(page_id)
        self.looked_up.setdefault(title, Lookup(edited_at=page.newest.timestamp if page else 0))
        return page

    def holder(self, title: str) -> Article | None:
        """As `article`, but the copy that `compare` keeps up to date comes first."""
        if not (revision := holder_articles.newest(self.db, title)):
            page = self.article(title)
        else:
            source = Source(page_id=0, title=title, revision=revision.id, timestamp=revision.timestamp)
            page = Article.of_text(title, revision.text, self.profile(), source) if revision.text else None
        self.looked_up[title] = Lookup(edited_at=page.newest.timestamp if page else 0, is_holder=True)
        return page

    def outside(self, page_id: int) -> OutsideFacts | None:
        """What `compare` stored of a page."""
        return outside.of_page(self.db, page_id) if self._has_outside else None

    @cached_property
    def official_sources(self) -> Collection[str]:
        """The names of the official sources that `compare` has read."""
        return official.sources(self.db)

    def official(self, source: str, codes: Collection[str]) -> Sequence[Record]:
        """What `compare` stored of an official source under these codes."""
        return official.records(self.db, source, codes) if source in self.official_sources else ()

    def repeats(self, page_id: int) -> Sequence[Repeat]:
        """What `mine` found in a page."""
        return repeats.of_page(self.db, page_id)

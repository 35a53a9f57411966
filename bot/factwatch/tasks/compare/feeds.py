"""The three kinds of outside page that are kept up to date through an API."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

from factwatch_models.profile import Profile

from ... import profiles
from ...errors import FactwatchError
from ...store.facts import outside_updates as stored
from ...store.facts.outside_updates import Wanted
from ...wiki import sisters
from ...wiki.client import Wiki
from ...wiki.wikidata import Repository
from .keeper import Keeper, Site, index_url


class Feed(ABC):
    """Whatever asks its site raises FactwatchError if that fails, and then stores nothing."""

    def __init__(self, keeper: Keeper, site: Wiki) -> None:
        self.keeper, self.db, self.site = keeper, keeper.db, site
        self.url = index_url(site.api_url)

    @abstractmethod
    def wanted(self) -> list[Wanted]: ...

    @abstractmethod
    def revisions(self, keys: Sequence[str]) -> Mapping[str, int | None]:
        """The newest revision of each page that the site told of; None for a missing one."""

    @abstractmethod
    def confirm(self, unchanged: Sequence[Wanted]) -> None: ...

    @abstractmethod
    def fetch(self, batch: Sequence[Wanted]) -> list[Wanted]:
        """Reads and stores the pages, and returns those that did not fit in the reply."""


class _WikidataFeed(Feed):
    @cached_property
    def repository(self) -> Repository:
        return Repository(self.site, wiki=self.keeper.home.name, language=self.keeper.home.language)


class Items(_WikidataFeed):
    def wanted(self) -> list[Wanted]:
        return stored.wanted_items(self.db, members_only=True)

    def revisions(self, keys: Sequence[str]) -> Mapping[str, int | None]:
        return self.repository.revisions_by_title(keys)

    def confirm(self, unchanged: Sequence[Wanted]) -> None:
        stored.confirm_items(self.db, unchanged, self.keeper.now)

    def fetch(self, batch: Sequence[Wanted]) -> list[Wanted]:
        found = self.repository.by_title([one.key for one in batch])
        for one in batch:
            if one.key in found:
                self.keeper.item(one.page_id, found[one.key], self.url)
        return [one for one in batch if one.key not in found]


class Names(_WikidataFeed):
    def wanted(self) -> list[Wanted]:
        return stored.wanted_names(self.db)

    def revisions(self, keys: Sequence[str]) -> Mapping[str, int | None]:
        return self.repository.revisions_by_id(keys)

    def confirm(self, unchanged: Sequence[Wanted]) -> None:
        stored.confirm_names(self.db, unchanged, self.keeper.now)

    def fetch(self, batch: Sequence[Wanted]) -> list[Wanted]:
        found = self.repository.by_id([one.key for one in batch])
        for one in batch:
            if one.key in found:
                self.keeper.name(one.key, found[one.key])
        return [one for one in batch if one.key not in found]


class SisterPages(Feed):
    @cached_property
    def _sister(self) -> Site:
        try:
            return Site(name=self.site.dbname, language=self.site.language, url=self.url)
        except LookupError:
            raise FactwatchError("it does not answer as a MediaWiki does") from None

    @cached_property
    def _profile(self) -> Profile:
        return profiles.load(self._sister.language)

    def wanted(self) -> list[Wanted]:
        is_other = self._sister.name != self.keeper.home.name
        return stored.wanted_sister_pages(self.db, self._sister.name) if is_other else []

    def revisions(self, keys: Sequence[str]) -> Mapping[str, int | None]:
        return sisters.revisions(self.site, keys)

    def confirm(self, unchanged: Sequence[Wanted]) -> None:
        stored.confirm_sister_pages(self.db, self._sister.name, unchanged, self.keeper.now)

    def fetch(self, batch: Sequence[Wanted]) -> list[Wanted]:
        found = sisters.newest(self.site, [one.key for one in batch])
        for one in batch:
            self.keeper.sister_page(one.page_id, self._sister, one.key, found[one.key], self._profile)
        return []

"""The three kinds of outside page that are kept up to date through an API."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from factwatch_models.records import Revision

from ...errors import FactwatchError
from ...store.facts import outside_updates as stored
from ...store.facts.outside_updates import Wanted
from ...wiki import sisters
from ...wiki.client import Wiki
from ...wiki.wikidata import Repository
from .keeper import Keeper, Site, index_url


class Feed(NamedTuple):
    """One kind of page on one site. Whatever asks the site raises FactwatchError if that fails."""

    site: Wiki
    table: stored.Table
    wanted: Callable[[], list[Wanted]]
    # These two go by `Wanted.key`. They give None for a missing page, and omit what did not fit in the reply.
    revisions: Callable[[Sequence[str]], Mapping[str, int | None]]
    read: Callable[[Sequence[str]], Mapping[str, Any]]
    keep: Callable[[Wanted, Any], None]  # stores what was read


def wikidata_feeds(keeper: Keeper, site: Wiki, cited: Collection[int]) -> list[Feed]:
    """The feed of the articles' items, and that of the items which these mention.

    `cited` are the articles with a finding that rests on another wiki.
    """
    repository = Repository(site, wiki=keeper.home.name, language=keeper.home.language)
    items = partial(stored.wanted_items, keeper.db, members_only=True)
    names = partial(stored.wanted_names, keeper.db, cited)
    keep_item = partial(keeper.item, index_url(site.api_url))
    return [
        Feed(site, "items", items, repository.revisions_by_title, read=repository.by_title, keep=keep_item),
        Feed(site, "item_names", names, repository.revisions_by_id, read=repository.by_id, keep=keeper.name),
    ]


def sister_feed(keeper: Keeper, site: Wiki) -> Feed:
    """The feed of a sister's articles. The site is not asked for anything until the feed is used."""

    @cache
    def sister() -> Site:
        try:
            return Site(name=site.dbname, language=site.language, url=index_url(site.api_url))
        except LookupError:
            raise FactwatchError("it does not answer as a MediaWiki does") from None

    def wanted() -> list[Wanted]:
        is_other = sister().name != keeper.home.name
        return stored.wanted_sister_pages(keeper.db, sister().name) if is_other else []

    def keep(page: Wanted, revision: Revision | None) -> None:
        keeper.sister_page(sister(), page, revision)

    revisions, read = partial(sisters.revisions, site), partial(sisters.newest, site)
    return Feed(site, "sister_pages", wanted, revisions, read=read, keep=keep)

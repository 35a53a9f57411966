"""Articles as they are now, 50 texts to a request."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factwatch_models.records import Revision

from ..titles import typed_title
from . import pages
from .client import Json, Wiki
from .revisions import FACTS, revision_of


class Current(NamedTuple):
    """An article with its newest revision."""

    page_id: int
    title: str
    revision: Revision  # the newest, with its text
    parent: int  # the revision before it; 0 if there is none


WITH_TEXT = pages.WITH_TEXT | {"rvprop": f"{FACTS}|content"}


def of_items(items: Iterable[Json]) -> Iterator[Current]:
    """The articles among pages that were asked for `WITH_TEXT`."""
    for item in items:
        if pages.page_of(item).is_article:
            [newest] = item["revisions"]
            yield Current(item["pageid"], item["title"], revision_of(newest), newest.get("parentid", 0))


def by_id(wiki: Wiki, page_ids: Iterable[int]) -> Iterator[Current]:
    """Those of the pages that exist and are articles."""
    return of_items(pages.items_with_text(wiki, "pageids", page_ids, WITH_TEXT))


def by_title(wiki: Wiki, typed: Iterable[str]) -> dict[str, Current]:
    """For each typed title, link or URL, the article that it leads to, through any redirects.

    One that leads to no article is left out.
    """
    titles = {text: typed_title(text) for text in typed}
    items = pages.look_up(wiki, titles.values(), WITH_TEXT)
    found = {title: current for title, item in items for current in of_items([item])}
    return {text: found[title] for text, title in titles.items() if title in found}

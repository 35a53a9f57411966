"""Articles as they are now, 50 texts to a request."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factwatch_models.records import Revision

from ..titles import typed_title
from . import pages
from .client import Wiki
from .revisions import FACTS, revision_of


class Current(NamedTuple):
    page_id: int
    title: str
    revision: Revision  # the newest, with its text
    is_first: bool  # whether the page has no older revision


def by_id(wiki: Wiki, page_ids: Iterable[int]) -> Iterator[Current]:
    """Those that exist and are articles."""
    for item in pages.items_with_text(wiki, "pageids", page_ids, f"{FACTS}|content"):
        if pages.page_of(item).is_article:
            [newest] = item["revisions"]
            yield Current(item["pageid"], item["title"], revision_of(newest), not newest.get("parentid"))


def by_title(wiki: Wiki, typed: Iterable[str]) -> dict[str, Current]:
    """For each typed title, link or URL, the article that it leads to, through any redirects.

    One that leads to no article is left out.
    """
    titles = {one: typed_title(one) for one in typed}
    found = {title: pages.page_of(item) for title, item in pages.look_up(wiki, titles.values())}
    ids = {title: page.id for title, page in found.items() if page.is_article}
    current = {one.page_id: one for one in by_id(wiki, sorted(set(ids.values())))}
    return {one: current[ids[title]] for one, title in titles.items() if ids.get(title) in current}

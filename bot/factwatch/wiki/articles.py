"""Articles as they are now, 50 texts to a request."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factwatch_models.records import Revision

from ..titles import typed_title
from . import pages
from .client import Json, Wiki
from .revisions import FACTS, revision_of


class CurrentArticle(NamedTuple):
    """An article with its newest revision."""

    page_id: int
    title: str
    revision: Revision  # the newest, with its text
    parent: int  # the revision before it; 0 if there is none


WITH_TEXT = pages.WITH_TEXT | {"rvprop": f"{FACTS}|content"}


def from_json(infos: Iterable[Json]) -> Iterator[CurrentArticle]:
    """The articles among pages that were asked for `WITH_TEXT`."""
    for info in infos:
        if pages.page_of(info).is_article:
            [newest] = info["revisions"]
            yield CurrentArticle(
                info["pageid"], info["title"], revision_of(newest), newest.get("parentid", 0)
            )


def by_id(wiki: Wiki, page_ids: Iterable[int]) -> Iterator[CurrentArticle]:
    """Those of the pages that exist and are articles."""
    return from_json(pages.json_with_text(wiki, "pageids", page_ids, WITH_TEXT))


def by_title(wiki: Wiki, typed: Iterable[str]) -> dict[str, CurrentArticle]:
    """For each typed title, link or URL, the article that it leads to, through any redirects.

    One that leads to no article is left out.
    """
    titles = {text: typed_title(text) for text in typed}
    infos = pages.look_up(wiki, titles.values(), WITH_TEXT)
    found = {title: current for title, info in infos for current in from_json([info])}
    return {text: found[title] for text, title in titles.items() if title in found}

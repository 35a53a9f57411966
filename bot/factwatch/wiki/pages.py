"""Pages as they are now."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..errors import FactwatchError
from .client import ARTICLE, TEXT_BATCH, Json, Wiki, batches

WITH_TEXT = {"prop": "info|revisions", "rvprop": "ids|content", "rvslots": "main"}


class Page(NamedTuple):
    title: str
    namespace: int
    id: int = 0  # 0 if it does not exist
    revision: int = 0
    redirect: bool = False
    model: str = "wikitext"
    text: str = ""

    @property
    def is_article(self) -> bool:
        return bool(self.id) and self.namespace == ARTICLE and not self.redirect


def text_of(revision: Json) -> str:
    return str(revision.get("slots", {}).get("main", {}).get("content", ""))


def page_of(item: Json) -> Page:
    if item.get("missing") or item.get("invalid") or item.get("special"):
        return Page(
            item.get("title", ""), item.get("ns", ARTICLE), model=item.get("contentmodel", "wikitext")
        )
    [revision] = item.get("revisions") or [{"revid": item["lastrevid"]}]
    facts = item["pageid"], revision["revid"], bool(item.get("redirect")), item["contentmodel"]
    return Page(item["title"], item["ns"], *facts, text_of(revision))


def described(items: Iterable[Json]) -> Iterator[Page]:
    """The existing pages of a prop=info query. A continued reply repeats some without their facts."""
    return (page_of(item) for item in items if "lastrevid" in item)


def by_id(wiki: Wiki, page_ids: Iterable[int]) -> Iterator[Page]:
    """Those that exist, without their text."""
    for batch in batches(page_ids, wiki.batch):
        yield from described(wiki.pages(pageids=batch, prop="info"))


def with_text(wiki: Wiki, key: str, names: Iterable[int | str]) -> Iterator[Page]:
    """Those of the `pageids` or `titles` that exist."""
    for batch in batches(names, TEXT_BATCH):
        known: dict[int, Json] = {}
        for item in wiki.pages(**{key: batch}, **WITH_TEXT):
            # A reply that was cut leaves the facts and the text in different parts.
            facts = known.setdefault(item.get("pageid", 0), {})
            facts |= {name: value for name, value in item.items() if name != "revisions"}
            if item.get("revisions") and "lastrevid" in facts:
                yield page_of(facts | item)


def read(wiki: Wiki, title: str, *, follow: bool = False) -> Page:
    """One page, whether or not it exists. With `follow`, the page that it redirects to."""
    item: dict[str, Any] = {}
    for part in wiki.pages(titles=[title], redirects=follow, **WITH_TEXT):
        item |= part
    if not item or item.get("invalid") or not (item.get("revisions") or item.get("missing")):
        raise FactwatchError(f"the wiki cannot show a page called {title}")
    return page_of(item)

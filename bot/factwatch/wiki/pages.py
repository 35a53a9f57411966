"""Pages as they are now."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..batching import batches
from ..errors import FactwatchError
from ..titles import is_title
from .client import ARTICLE, TEXT_BATCH, Json, Wiki

WITH_TEXT = {"prop": "info|revisions", "rvprop": "ids|content", "rvslots": "main"}
_STEPS = ("normalized", "converted", "redirects")  # from a typed title to its page
_MAX_STEPS = 5


class Page(NamedTuple):
    """A page at its newest revision. `text` is empty unless it was asked for."""

    title: str
    namespace: int
    id: int = 0  # 0 if it does not exist
    revision: int = 0
    redirect: bool = False
    model: str = "wikitext"
    text: str = ""

    @property
    def is_article(self) -> bool:
        """Whether it exists, is in the main namespace and is no redirect."""
        return bool(self.id) and self.namespace == ARTICLE and not self.redirect


def text_of(revision: Json) -> str:
    """The text of a revision in the API's JSON; "" if it has none."""
    return str(revision.get("slots", {}).get("main", {}).get("content", ""))


def page_of(item: Json) -> Page:
    """A page from the API's JSON, whether or not it exists."""
    if item.get("missing") or item.get("invalid") or item.get("special"):
        model = item.get("contentmodel", "wikitext")
        return Page(item.get("title", ""), item.get("ns", ARTICLE), model=model)
    [revision] = item.get("revisions") or [{"revid": item["lastrevid"]}]
    return Page(
        title=item["title"],
        namespace=item["ns"],
        id=item["pageid"],
        revision=revision["revid"],
        redirect=bool(item.get("redirect")),
        model=item["contentmodel"],
        text=text_of(revision),
    )


def described(items: Iterable[Json]) -> Iterator[Page]:
    """The existing pages of a prop=info query. A continued reply repeats some without their facts."""
    return (page_of(item) for item in items if "lastrevid" in item)


def by_id(wiki: Wiki, page_ids: Iterable[int]) -> Iterator[Page]:
    """Those of the pages that exist, without their text."""
    for batch in batches(page_ids, wiki.batch):
        yield from described(wiki.pages(pageids=batch, prop="info"))


def _whole(items: Iterable[Json]) -> Iterator[Json]:
    """The existing pages. A reply that was cut leaves a page's facts and its text in different parts."""
    known: dict[int, Json] = {}
    for item in items:
        known.setdefault(item.get("pageid", 0), {}).update(item)
    return (item for item in known.values() if "lastrevid" in item)


def look_up(wiki: Wiki, titles: Iterable[str], parts: Json | None = None) -> Iterator[tuple[str, Json]]:
    """Each title that leads to a page, with that page's facts. The wiki spells it and follows redirects.

    `parts` asks for its text too, as `WITH_TEXT` does.
    """
    asked = {"redirects": 1, "converttitles": 1, "prop": "info", "inprop": "subjectid"} | (parts or {})
    for batch in batches(filter(is_title, dict.fromkeys(titles)), TEXT_BATCH if parts else wiki.batch):
        replies = list(wiki.query(titles=batch, **asked))
        steps = (step for reply in replies for key in _STEPS for step in reply.get(key, ()))
        leads_to = {step["from"]: step["to"] for step in steps}
        items = _whole(item for reply in replies for item in reply.get("pages", ()))
        found = {item["title"]: item for item in items}
        for title in batch:
            target = title
            for _ in range(_MAX_STEPS):
                target = leads_to.get(target, target)
            if target in found and (not parts or found[target].get("revisions")):
                yield title, found[target]


def items_with_text(wiki: Wiki, key: str, names: Iterable[int | str], parts: Json) -> Iterator[Json]:
    """Those of the `pageids` or `titles` that exist, each with its facts and its newest revision."""
    for batch in batches(names, TEXT_BATCH):
        yield from (item for item in _whole(wiki.pages(**{key: batch}, **parts)) if item.get("revisions"))


def with_text(wiki: Wiki, key: str, names: Iterable[int | str]) -> Iterator[Page]:
    """Those of the `pageids` or `titles` that exist, with their text."""
    return map(page_of, items_with_text(wiki, key, names, WITH_TEXT))


def read(wiki: Wiki, title: str, *, follow: bool = False) -> Page:
    """One page, whether or not it exists. With `follow`, the page that it redirects to."""
    item: Json = {}
    for part in wiki.pages(titles=[title], redirects=follow, **WITH_TEXT):
        item |= part
    if not item or item.get("invalid") or not (item.get("revisions") or item.get("missing")):
        raise FactwatchError(f"the wiki cannot show a page called {title}")
    return page_of(item)

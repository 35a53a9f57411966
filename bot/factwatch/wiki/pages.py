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


def page_of(info: Json) -> Page:
    """A page from the API's JSON, whether or not it exists."""
    if info.get("missing") or info.get("invalid") or info.get("special"):
        model = info.get("contentmodel", "wikitext")
        return Page(info.get("title", ""), info.get("ns", ARTICLE), model=model)
    [revision] = info.get("revisions") or [{"revid": info["lastrevid"]}]
    return Page(
        title=info["title"],
        namespace=info["ns"],
        id=info["pageid"],
        revision=revision["revid"],
        redirect=bool(info.get("redirect")),
        model=info["contentmodel"],
        text=text_of(revision),
    )


def described(infos: Iterable[Json]) -> Iterator[Page]:
    """The existing pages of a prop=info query. A continued reply repeats some without their facts."""
    return (page_of(info) for info in infos if "lastrevid" in info)


def by_id(wiki: Wiki, page_ids: Iterable[int]) -> Iterator[Page]:
    """Those of the pages that exist, without their text."""
    for batch in batches(page_ids, wiki.batch):
        yield from described(wiki.pages(pageids=batch, prop="info"))


def _whole(infos: Iterable[Json]) -> Iterator[Json]:
    """The existing pages. A reply that was cut leaves a page's facts and its text in different parts."""
    known: dict[int, Json] = {}
    for info in infos:
        known.setdefault(info.get("pageid", 0), {}).update(info)
    return (info for info in known.values() if "lastrevid" in info)


def look_up(wiki: Wiki, titles: Iterable[str], parts: Json | None = None) -> Iterator[tuple[str, Json]]:
    """Each title that leads to a page, with that page's facts. The wiki spells it and follows redirects.

    `parts` asks for its text too, as `WITH_TEXT` does.
    """
    asked = {"redirects": 1, "converttitles": 1, "prop": "info", "inprop": "subjectid"} | (parts or {})
    for batch in batches(filter(is_title, dict.fromkeys(titles)), TEXT_BATCH if parts else wiki.batch):
        replies = list(wiki.query(titles=batch, **asked))
        steps = (step for reply in replies for key in _STEPS for step in reply.get(key, ()))
        leads_to = {step["from"]: step["to"] for step in steps}
        infos = _whole(info for reply in replies for info in reply.get("pages", ()))
        found = {info["title"]: info for info in infos}
        for title in batch:
            target = title
            for _ in range(_MAX_STEPS):
                target = leads_to.get(target, target)
            if target in found and (not parts or found[target].get("revisions")):
                yield title, found[target]


def json_with_text(wiki: Wiki, key: str, names: Iterable[int | str], parts: Json) -> Iterator[Json]:
    """Those of the `pageids` or `titles` that exist, each with its facts and its newest revision."""
    for batch in batches(names, TEXT_BATCH):
        yield from (info for info in _whole(wiki.pages(**{key: batch}, **parts)) if info.get("revisions"))


def with_text(wiki: Wiki, key: str, names: Iterable[int | str]) -> Iterator[Page]:
    """Those of the `pageids` or `titles` that exist, with their text."""
    return map(page_of, json_with_text(wiki, key, names, WITH_TEXT))


def read(wiki: Wiki, title: str, *, follow: bool = False) -> Page:
    """One page, whether or not it exists. With `follow`, the page that it redirects to."""
    info: Json = {}
    for part in wiki.pages(titles=[title], redirects=follow, **WITH_TEXT):
        info |= part
    if not info or info.get("invalid") or not (info.get("revisions") or info.get("missing")):
        raise FactwatchError(f"the wiki cannot show a page called {title}")
    return page_of(info)

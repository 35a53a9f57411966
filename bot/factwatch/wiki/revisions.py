"""Histories, which of their revisions are hidden, and what the public logs tell of changes to them."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from factwatch_models.records import Revision

from ..batching import batches
from .client import ARTICLE, TEXT_BATCH, Json, Wiki, seconds
from .pages import Page, text_of

FACTS = "ids|timestamp|user|comment|sha1"  # sha1 tells hidden text without fetching any


def revision_of(raw: Json) -> Revision:
    """A revision from the API's JSON, with its hidden parts left blank."""
    hidden = bool(raw.get("sha1hidden") or raw.get("slots", {}).get("main", {}).get("texthidden"))
    # An account with the right to see them is sent hidden parts too.
    user = "" if raw.get("userhidden") else raw.get("user", "")
    comment = "" if raw.get("commenthidden") else raw.get("comment", "")
    text = "" if hidden else text_of(raw)
    return Revision(raw["revid"], seconds(raw["timestamp"]), user, comment, text, hidden)


def _history(wiki: Wiki, page_id: int, **parameters: Any) -> Iterator[Revision]:
    for page in wiki.pages(pageids=[page_id], prop="revisions", **parameters):
        yield from map(revision_of, page.get("revisions", ()))


def _texts(limit: int = TEXT_BATCH) -> dict[str, Any]:
    return {"rvprop": f"{FACTS}|content", "rvslots": "main", "rvlimit": min(limit, TEXT_BATCH)}


def since(wiki: Wiki, page_id: int, timestamp: int) -> Iterator[Revision]:
    """The revisions from that second on, oldest first. By time, since a deleted revision's id fails."""
    return _history(wiki, page_id, rvdir="newer", rvstart=max(timestamp, 1), **_texts())


def newest(wiki: Wiki, page_id: int, depth: int) -> tuple[Iterator[Revision], bool]:
    """The last `depth` revisions, oldest first, and whether they are the page's whole history."""
    reply = wiki.call("query", pageids=[page_id], prop="revisions", **_texts(depth))
    raw_revisions = [raw for page in reply["query"]["pages"] for raw in page.get("revisions", ())]
    recent = [revision_of(raw) for raw in reversed(raw_revisions)]
    if "continue" not in reply or len(recent) == depth:
        return iter(recent), "continue" not in reply
    # Find where to start, so that the texts can stream by instead of piling up.
    listed = list(islice(_history(wiki, page_id, rvprop="ids|timestamp", rvlimit="max"), depth + 1))
    is_whole, listed = len(listed) <= depth, listed[:depth]
    if not (older := {revision.id for revision in listed} - {revision.id for revision in recent}):
        return iter(recent), is_whole
    span = {"rvstart": listed[-1].timestamp, "rvend": (recent or listed)[0].timestamp}
    earlier = _history(wiki, page_id, rvdir="newer", **span, **_texts())
    return chain((revision for revision in earlier if revision.id in older), recent), is_whole


def walk(
    wiki: Wiki, page_id: int, start: int, direction: Literal["older", "newer"]
) -> Iterator[tuple[Revision, int, int]]:
    """A page's revisions from that one on, each with its parent's id and its size."""
    asked = _texts(limit=3) | {"rvprop": f"{FACTS}|size|content", "rvstartid": start, "rvdir": direction}
    for info in wiki.pages(pageids=[page_id], prop="revisions", **asked):
        yield from ((revision_of(raw), raw["parentid"], raw["size"]) for raw in info.get("revisions", ()))


def by_id(wiki: Wiki, revision_ids: Iterable[int]) -> Iterator[Revision]:
    """Those of the revisions that the wiki has, without their text."""
    for batch in batches(sorted(revision_ids), wiki.batch):
        for page in wiki.pages(revids=batch, prop="revisions", rvprop=FACTS):
            yield from map(revision_of, page.get("revisions", ()))


def text_at(wiki: Wiki, page: Page, timestamp: int) -> str:
    """What the page said at that time; "" if it did not exist."""
    newest = {"rvstart": timestamp, "rvlimit": 1, "rvprop": "content", "rvslots": "main"}
    [info] = wiki.call("query", pageids=[page.id], prop="revisions", **newest)["query"]["pages"]
    return next(map(text_of, info.get("revisions", ())), "")


class Visibility(NamedTuple):
    """What a revision no longer shows. A deleted one shows nothing, not even its page."""

    page_id: int = 0
    text: bool = True
    user: bool = True
    comment: bool = True

    @property
    def hides_something(self) -> bool:
        """Whether the text, the user or the comment is hidden."""
        return self.text or self.user or self.comment


def visibility(wiki: Wiki, revision_ids: Iterable[int]) -> dict[int, Visibility]:
    """For each of the revisions, its page and what it hides. One that the wiki lacks counts as deleted."""
    found = dict.fromkeys(sorted(revision_ids), Visibility())
    for batch in batches(list(found), wiki.batch):
        for page in wiki.pages(revids=batch, prop="revisions", rvprop=FACTS):
            for raw in page.get("revisions", ()):
                user, comment = bool(raw.get("userhidden")), bool(raw.get("commenthidden"))
                found[raw["revid"]] = Visibility(page["pageid"], revision_of(raw).hidden, user, comment)
    return found


def concealed(wiki: Wiki, revision_ids: Iterable[int]) -> dict[int, Visibility]:
    """Those of the revisions that hide something."""
    return {id_: hides for id_, hides in visibility(wiki, revision_ids).items() if hides.hides_something}


class Rewrite(NamedTuple):
    """A logged change to a history. `hidden` includes unhiding; `regrouped` is a restore, merge or import."""

    kind: Literal["deleted", "hidden", "regrouped"]
    page_id: int
    revisions: tuple[int, ...] = ()
    into: str = ""  # the title of the page that took this one's revisions


def rewrites(wiki: Wiki, start: int) -> Iterator[Rewrite]:
    """The changes to articles' histories that the public logs show since `start`."""
    span = {"lestart": start, "ledir": "newer", "lelimit": "max", "lenamespace": ARTICLE}
    for log in "delete", "merge", "import":
        for event in wiki.items("logevents", letype=log, leprop="ids|type|details", **span):
            page_id, details = event.get("logpage") or event.get("pageid", 0), event.get("params") or {}
            if log != "delete" or event.get("action") == "restore":
                yield Rewrite("regrouped", page_id, into=details.get("dest_title", ""))
            elif event.get("action") == "revision":
                yield Rewrite("hidden", page_id, tuple(map(int, details.get("ids", ()))))
            else:
                yield Rewrite("deleted", page_id)


def moved_since(wiki: Wiki, timestamp: int) -> set[int]:
    """The ids of the articles that were given another title since then."""
    span = {"leend": timestamp, "lelimit": "max"}
    log = wiki.items("logevents", letype="move", lenamespace=ARTICLE, leprop="ids", **span)
    return {event["logpage"] for event in log if event.get("logpage")}

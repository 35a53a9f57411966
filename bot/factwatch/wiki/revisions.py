"""Histories, and which of their revisions are hidden."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from factwatch_models.records import Revision

from ..batching import batches
from .client import TEXT_BATCH, Json, Wiki, seconds
from .pages import text_of

FACTS = "ids|timestamp|user|comment|sha1"  # sha1 tells hidden text without fetching any


def revision_of(item: Json) -> Revision:
    hidden = bool(item.get("sha1hidden") or item.get("slots", {}).get("main", {}).get("texthidden"))
    # An account with the right to see them is sent hidden parts too.
    user = "" if item.get("userhidden") else item.get("user", "")
    comment = "" if item.get("commenthidden") else item.get("comment", "")
    return Revision(
        item["revid"], seconds(item["timestamp"]), user, comment, "" if hidden else text_of(item), hidden
    )


def _history(wiki: Wiki, page_id: int, **parameters: Any) -> Iterator[Revision]:
    for page in wiki.pages(pageids=[page_id], prop="revisions", **parameters):
        yield from map(revision_of, page.get("revisions", ()))


def _texts(limit: int = TEXT_BATCH) -> dict[str, Any]:
    return {"rvprop": f"{FACTS}|content", "rvslots": "main", "rvlimit": min(limit, TEXT_BATCH)}


def since(wiki: Wiki, page_id: int, timestamp: int) -> Iterator[Revision]:
    """From that second on, oldest first. By time, since a revision's id fails once it is deleted."""
    return _history(wiki, page_id, rvdir="newer", rvstart=max(timestamp, 1), **_texts())


def newest(wiki: Wiki, page_id: int, depth: int) -> tuple[Iterator[Revision], bool]:
    """The last `depth` revisions, oldest first, and whether they are the page's whole history."""
    reply = wiki.call("query", pageids=[page_id], prop="revisions", **_texts(depth))
    recent = [revision_of(item) for page in reply["query"]["pages"] for item in page.get("revisions", ())][
        ::-1
    ]
    if "continue" not in reply or len(recent) == depth:
        return iter(recent), "continue" not in reply
    # Find where to start, so that the texts can stream by instead of piling up.
    listed = list(islice(_history(wiki, page_id, rvprop="ids|timestamp", rvlimit="max"), depth + 1))
    older = {one.id for one in listed[:depth]} - {one.id for one in recent}

    def stream() -> Iterator[Revision]:
        if older:
            span = {"rvstart": listed[:depth][-1].timestamp, "rvend": (recent or listed)[0].timestamp}
            yield from (
                one for one in _history(wiki, page_id, rvdir="newer", **span, **_texts()) if one.id in older
            )
        yield from recent

    return stream(), len(listed) <= depth


class Concealed(NamedTuple):
    """What a revision no longer shows. A deleted one shows nothing, not even its page."""

    page_id: int = 0
    text: bool = True
    user: bool = True
    comment: bool = True

    @property
    def hides_something(self) -> bool:
        return self.text or self.user or self.comment


def visibility(wiki: Wiki, revision_ids: Iterable[int]) -> dict[int, Concealed]:
    """For each of the revisions, its page and what it hides. One that the wiki lacks counts as deleted."""
    found = dict.fromkeys(sorted(revision_ids), Concealed())
    for batch in batches(list(found), wiki.batch):
        for page in wiki.pages(revids=batch, prop="revisions", rvprop=FACTS):
            for item in page.get("revisions", ()):
                found[item["revid"]] = Concealed(
                    page["pageid"],
                    text=revision_of(item).hidden,
                    user=bool(item.get("userhidden")),
                    comment=bool(item.get("commenthidden")),
                )
    return found


def concealed(wiki: Wiki, revision_ids: Iterable[int]) -> dict[int, Concealed]:
    """Those of the revisions that hide something."""
    return {id_: one for id_, one in visibility(wiki, revision_ids).items() if one.hides_something}

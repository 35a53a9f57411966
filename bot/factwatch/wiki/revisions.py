"""Histories, and which of their revisions are hidden."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from factwatch_models.records import Revision

from .client import ARTICLE, TEXT_BATCH, Json, Wiki, batches, seconds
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


def concealed(wiki: Wiki, revision_ids: Iterable[int]) -> dict[int, Concealed]:
    """Those of the revisions that hide something. One that the wiki does not show counts as deleted."""
    found = dict.fromkeys(sorted(revision_ids), Concealed())
    for batch in batches(list(found), wiki.batch):
        for page in wiki.pages(revids=batch, prop="revisions", rvprop=FACTS):
            for item in page.get("revisions", ()):
                parts = (
                    revision_of(item).hidden,
                    bool(item.get("userhidden")),
                    bool(item.get("commenthidden")),
                )
                found[item["revid"]] = Concealed(page["pageid"], *parts)
    return {id_: one for id_, one in found.items() if one.text or one.user or one.comment}


def deletions(wiki: Wiki, start: int) -> Iterator[tuple[int, list[int] | None]]:
    """Pages from the deletion log, each with the revisions that were hidden, or None if it was restored."""
    span = {"lestart": start, "ledir": "newer", "lelimit": "max"}
    for event in wiki.items(
        "logevents", letype="delete", lenamespace=ARTICLE, leprop="ids|type|details", **span
    ):
        page_id = event.get("logpage") or event.get("pageid", 0)
        if event.get("action") == "revision":
            yield page_id, [int(one) for one in event.get("params", {}).get("ids", ())]
        elif event.get("action") == "restore":
            yield page_id, None

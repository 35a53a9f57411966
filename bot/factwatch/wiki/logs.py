"""What the public logs tell of rewritten histories."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .client import ARTICLE, Wiki


class Rewrite(NamedTuple):
    """`hidden` includes showing revisions again. `regrouped` is restoring, merging or importing."""

    kind: Literal["deleted", "hidden", "regrouped"]
    page_id: int
    revisions: tuple[int, ...] = ()
    into: str = ""  # the title of the page that took this one's revisions


def rewrites(wiki: Wiki, start: int) -> Iterator[Rewrite]:
    """Of articles, since `start`."""
    span = {"lestart": start, "ledir": "newer", "lelimit": "max"}
    for log in "delete", "merge", "import":
        for event in wiki.items(
            "logevents", letype=log, lenamespace=ARTICLE, leprop="ids|type|details", **span
        ):
            page_id, details = event.get("logpage") or event.get("pageid", 0), event.get("params") or {}
            if log != "delete" or event.get("action") == "restore":
                yield Rewrite("regrouped", page_id, into=details.get("dest_title", ""))
            elif event.get("action") == "revision":
                yield Rewrite("hidden", page_id, tuple(map(int, details.get("ids", ()))))
            else:
                yield Rewrite("deleted", page_id)

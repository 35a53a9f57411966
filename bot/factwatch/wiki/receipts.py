"""The wiki's own record of the bot's edits, for when a reply or the database was lost."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from factwatch_models.records import Revision

from ..records import Post
from .client import ARTICLE, Wiki, seconds
from .revisions import FACTS, revision_of

_NAME = "factwatch"
_MARK = re.compile(rf"\((?:{_NAME}(?:, \S+)?|\[\[[^|]+\|{_NAME}\]\])\)$")
_CLOCK_SLACK = 3600  # seconds that this machine's clock may be ahead of the wiki's


class Ledger(Protocol):
    """The record of posts. A post is entered before it is sent."""

    def begin(self, *, place: str, title: str, page_id: int, base: int, trial: str) -> Post:
        """Enter an edit that is about to be sent."""

    def finish(self, post_id: int, *, page_id: int, revision: int, timestamp: int) -> None:
        """Record that the edit was saved."""

    def drop(self, post_id: int) -> None:
        """Remove an edit that was not saved."""

    def count(self, trial: str) -> int:
        """How many edits were made in a trial."""

    def seconds_idle(self) -> float:
        """The time since the last edit."""

    def knows(self, revision: int) -> bool:
        """Whether a recorded edit made this revision."""


class Contribution(NamedTuple):
    """An edit in the wiki's list of the bot's contributions."""

    title: str  # the page's present one
    namespace: int
    page_id: int
    parent: int
    revision: int
    timestamp: int
    summary: str | None  # None if the wiki has hidden it


def mark(approval: str) -> str:
    """The end of every edit summary: the bot's name, and a link to its approval."""
    if not (approval := approval.strip("[]")):
        return f"({_NAME})"
    return f"({_NAME}, {approval})" if "://" in approval else f"([[{approval}|{_NAME}]])"


def _is_ours(summary: str | None) -> bool:
    """The account may have other tasks."""
    return summary is None or bool(_MARK.search(summary))


def unrecorded(wiki: Wiki, ledger: Ledger, since: int) -> Iterator[Contribution]:
    """The bot's edits from about that time on that the ledger lacks, oldest first.

    Contributions have an edit even after a move, a merge with another edit, or a removal.
    """
    edited = [namespace for namespace in wiki.namespaces if namespace > ARTICLE]
    span = {"ucstart": max(since - _CLOCK_SLACK, 1), "ucdir": "newer", "uclimit": "max"}
    own = {"ucuser": wiki.bot, "ucprop": "ids|title|comment|timestamp", "ucnamespace": edited}
    for edit in wiki.items("usercontribs", **own, **span):
        if _is_ours(edit.get("comment")) and not ledger.knows(edit["revid"]):
            yield Contribution(
                title=edit["title"],
                namespace=edit["ns"],
                page_id=edit["pageid"],
                parent=edit["parentid"],
                revision=edit["revid"],
                timestamp=seconds(edit["timestamp"]),
                summary=edit.get("comment"),
            )


def settle(wiki: Wiki, ledger: Ledger, post: Post) -> bool:
    """Whether the wiki saved a post that got no reply. The ledger is updated to match."""
    for edit in unrecorded(wiki, ledger, post.timestamp):
        if edit.revision > post.base and (edit.title == post.title or edit.parent == post.base):
            ledger.finish(post.id, page_id=edit.page_id, revision=edit.revision, timestamp=edit.timestamp)
            return True
    # A deletion since then may have taken the edit along. Better one post too few than one too many.
    if any(wiki.items("logevents", letype="delete", letitle=post.title, leend=post.timestamp)):
        ledger.finish(post.id, page_id=0, revision=0, timestamp=post.timestamp)
    else:
        ledger.drop(post.id)
    return False


def saves(wiki: Wiki, page_id: int, limit: int) -> list[tuple[Revision, int]]:
    """Our edits among the account's last `limit` of the page, newest first, each with its parent's id."""
    own = {"rvuser": wiki.bot, "rvprop": f"{FACTS}|content", "rvslots": "main", "rvlimit": limit}
    [page] = wiki.call("query", pageids=[page_id], prop="revisions", **own)["query"]["pages"]
    edits = (edit for edit in page.get("revisions", ()) if _is_ours(edit.get("comment")))
    return [(revision_of(edit), edit["parentid"]) for edit in edits]


def has_posted(wiki: Wiki, page_id: int) -> bool:
    """Whether the page's history has an edit of ours, although its text may show none."""
    pages = wiki.pages(pageids=[page_id], prop="revisions", rvuser=wiki.bot, rvprop="comment", rvlimit="max")
    return any(_is_ours(edit.get("comment")) for page in pages for edit in page.get("revisions", ()))

"""What became of edits whose reply never arrived."""

from typing import Protocol

from .client import Wiki

MARK = "factwatch"  # in every edit summary
_CLOCK_SLACK = 3600  # seconds that this machine's clock may be ahead of the wiki's


class Ledger(Protocol):
    """The record of posts. A post is entered before it is sent."""

    def begin(self, place: str, title: str, page_id: int, base: int, trial: str) -> int: ...
    def finish(self, post: int, page_id: int, revision: int) -> None: ...
    def drop(self, post: int) -> None: ...
    def unsettled(self) -> dict[int, tuple[str, int, int]]: ...
    def count(self, trial: str) -> int: ...
    def seconds_idle(self) -> float: ...
    def knows(self, revision: int) -> bool: ...


def settle(wiki: Wiki, ledger: Ledger, post: int) -> bool:
    """Ask the wiki whether the post was saved, and record the answer."""
    title, base, timestamp = ledger.unsettled()[post]
    start = timestamp - _CLOCK_SLACK
    # Contributions find the edit even after a move, a merge with another edit, or a removal.
    own = {"ucuser": wiki.bot, "ucend": start, "ucprop": "ids|title|comment", "uclimit": "max"}
    for edit in wiki.items("usercontribs", **own):
        ours = MARK in edit.get("comment", MARK) and not ledger.knows(edit["revid"])
        if ours and edit["revid"] > base and (edit["title"] == title or edit["parentid"] == base):
            ledger.finish(post, edit["pageid"], edit["revid"])
            return True
    # A deletion since then may have taken the edit along. Better one post too few than one too many.
    if any(wiki.items("logevents", letype="delete", letitle=title, leend=timestamp)):
        ledger.finish(post, 0, 0)
    else:
        ledger.drop(post)
    return False


def has_posted(wiki: Wiki, page_id: int) -> bool:
    """Whether the page's history has an edit of ours, which a new database would not know of."""
    history = wiki.pages(
        pageids=[page_id], prop="revisions", rvuser=wiki.bot, rvprop="comment", rvlimit="max"
    )
    return any(MARK in one.get("comment", MARK) for page in history for one in page.get("revisions", ()))

"""What is too new on the wiki to be trusted, apart from the text of articles."""

from .client import ARTICLE, Wiki
from .pages import Page, text_of


def moved_since(wiki: Wiki, timestamp: int) -> set[int]:
    """The ids of the articles that were given another title since then."""
    span = {"leend": timestamp, "lelimit": "max"}
    log = wiki.items("logevents", letype="move", lenamespace=ARTICLE, leprop="ids", **span)
    return {event["logpage"] for event in log if event.get("logpage")}


def text_at(wiki: Wiki, page: Page, timestamp: int) -> str:
    """What the page said at that time; "" if it did not exist."""
    newest = {"rvstart": timestamp, "rvlimit": 1, "rvprop": "content", "rvslots": "main"}
    [info] = wiki.call("query", pageids=[page.id], prop="revisions", **newest)["query"]["pages"]
    return next(map(text_of, info.get("revisions", ())), "")

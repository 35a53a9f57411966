"""A wiki's full-text search, as a source of hit counts. It only reads, and needs no account."""

from collections.abc import Callable

from ..errors import FactwatchError
from .channel import ApiError
from .client import ARTICLE, visit
from .pages import text_of

MAX_RESULTS = 10  # pages for one query
MAX_QUERY = 300  # characters, CirrusSearch's limit


def searcher(
    api_url: str, contact: str, *, per_minute: int | None = None
) -> Callable[[str], list[tuple[str, str]]]:
    """A function from a query to the title and wikitext of the articles found.

    It asks for whole texts, since a snippet may cut the sentence that decides. It raises Busy if the
    search stays overloaded.
    """
    wiki = visit(api_url, contact, per_minute=per_minute)

    def search(query: str) -> list[tuple[str, str]]:
        if not query.strip() or len(query) > MAX_QUERY:
            return []
        found = {"gsrsearch": query, "gsrwhat": "text", "gsrnamespace": ARTICLE, "gsrlimit": MAX_RESULTS}
        texts = {"prop": "revisions", "rvprop": "content", "rvslots": "main"}
        try:
            reply = wiki.call("query", generator="search", **texts, **found)
        except ApiError as error:
            raise FactwatchError(f"{wiki.api_url} refused the search: {error}") from None
        pages = reply.get("query", {}).get("pages", ())
        return [(page["title"], text_of(newest)) for page in pages for newest in page.get("revisions", ())]

    return search

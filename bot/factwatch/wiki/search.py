"""A wiki's full-text search, as a source of hit counts. It only reads, and needs no account."""

import time
from collections.abc import Callable
from typing import Any

import requests

from .. import web
from ..errors import FactwatchError

MAX_RESULTS = 10  # pages for one query
MAX_QUERY = 300  # characters, CirrusSearch's limit
PAUSE = 0.4  # seconds between requests; Wikimedia allows an identified client 200 a minute
_TIMEOUT = 30


def searcher(api_url: str, contact: str) -> Callable[[str], list[tuple[str, str]]]:
    """A function from a query to the title and wikitext of the articles found.

    It asks for whole texts, since a snippet may cut the sentence that decides.
    """
    session = web.polite_session(contact)
    ready_at = 0.0

    def ask(parameters: dict[str, str]) -> Any:
        nonlocal ready_at
        time.sleep(max(0.0, ready_at - time.monotonic()))
        ready_at = time.monotonic() + PAUSE
        try:
            response = session.get(api_url, params=parameters, timeout=_TIMEOUT)
            response.raise_for_status()
            reply = response.json()
        except requests.JSONDecodeError:
            reply = None
        except requests.RequestException as error:
            raise FactwatchError(f"cannot search {api_url} ({web.cause(error)})") from error
        if not isinstance(reply, dict):
            raise FactwatchError(f"{api_url} is not a MediaWiki API; its address ends in api.php")
        if "error" in reply:
            raise FactwatchError(f"{api_url} refused the search: {reply['error'].get('info', '')}")
        return reply

    def search(query: str) -> list[tuple[str, str]]:
        if not query.strip() or len(query) > MAX_QUERY:
            return []
        found = {"generator": "search", "gsrsearch": query, "gsrwhat": "text", "gsrlimit": str(MAX_RESULTS)}
        texts = {"prop": "revisions", "rvprop": "content", "rvslots": "main"}
        reply = ask(
            {"action": "query", "format": "json", "formatversion": "2", "gsrnamespace": "0", **found, **texts}
        )
        return [
            (page["title"], revision["slots"]["main"].get("content", ""))
            for page in reply.get("query", {}).get("pages", ())
            for revision in page.get("revisions", ())
        ]

    return search

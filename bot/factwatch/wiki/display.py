"""Page views from the PageViewInfo extension, and fields' labels from TemplateData."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..batching import batches
from ..titles import is_title
from . import pages
from .client import TEMPLATE, Json, Wiki, seconds

VIEW_DAYS = 30
MAX_LABEL = 60  # characters; a longer one is a description
_VIEW_BATCH = 5  # Wikimedia's wikis look up no more in one request
_TEMPLATE_BATCH = 20  # one infobox's data can have 100 kB


class TemplatePage(NamedTuple):
    """The page that a template's name leads to."""

    title: str  # after redirects
    touched: int  # when it, or a page that it includes such as its documentation, last changed


def views(wiki: Wiki, page_ids: Iterable[int], max_requests: int) -> Iterator[dict[int, int]]:
    """The views of each page, one dict per request, until `max_requests`. Days not yet counted add 0."""
    for batch in islice(batches(page_ids, _VIEW_BATCH), max_requests):
        reply = wiki.call("query", pageids=batch, prop="pageviews", pvipdays=VIEW_DAYS)
        yield {
            page["pageid"]: sum(filter(None, page["pageviews"].values()))
            for page in reply.get("query", {}).get("pages", ())
            if page.get("pageviews")
        }


def template_pages(wiki: Wiki, names: Iterable[str]) -> dict[str, TemplatePage]:
    """The page of each of the templates that exists, by name."""
    by_title = {wiki.title(name, TEMPLATE): name for name in names if is_title(wiki.split(name)[1])}
    return {
        by_title[title]: TemplatePage(info["title"], seconds(info["touched"]))
        for title, info in pages.look_up(wiki, by_title)
    }


def _by_field(parameters: Json) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, data in parameters.items():
        if 0 < len(label := " ".join((data.get("label") or "").split())) <= MAX_LABEL:
            found |= dict.fromkeys([name, *map(str, data.get("aliases", ()))], label)
    return found


def labels(wiki: Wiki, titles: Iterable[str]) -> dict[str, dict[str, str]]:
    """For each template page with TemplateData, the label of each field and alias."""
    found: dict[str, dict[str, str]] = {}
    for batch in batches(sorted(set(titles)), _TEMPLATE_BATCH):
        described = wiki.call("templatedata", titles=batch, lang=wiki.language).get("pages") or {}
        found |= {page["title"]: _by_field(page.get("params") or {}) for page in described.values()}
    return found

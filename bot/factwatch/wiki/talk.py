"""Whether readers would see a new section on a talk page. Only the wiki's own parser can tell."""

import re
from html.parser import HTMLParser

from .client import TEMPLATE, Wiki
from .pages import Page

_PROBE = "factwatch-probe"
_SOFT_REDIRECT = re.compile(r"soft[ _-]?redirect|interwiki redirect", re.I)
_CONTAINERS = ("div", "table", "pre", "blockquote", "center", "dl", "ul", "ol", "s", "del")


class _Outline(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._depth = 0
        self.is_at_top = False  # the probe lies in nothing but the page itself
        self.is_soft_redirect = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = " ".join(value or "" for name, value in attrs if name in ("class", "id")).split()
        self.is_soft_redirect |= any(map(_SOFT_REDIRECT.fullmatch, names))
        if _PROBE in names:
            self.is_at_top = not self._depth
        self._depth += tag in _CONTAINERS

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag in _CONTAINERS


def obstacle(wiki: Wiki, page: Page, section: str) -> str:
    """Why this section would be lost at the end of the page; "" if it would not."""
    text = f'{page.text}\n\n<div class="{_PROBE}">.</div>\n{section}'
    options = {"prop": "text|templates", "wrapoutputclass": "", "disablelimitreport": True, "pst": True}
    parsed = wiki.call("parse", title=page.title, text=text, contentmodel="wikitext", **options)["parse"]
    outline = _Outline()
    outline.feed(parsed["text"])
    templates = (used["title"] for used in parsed["templates"] if used["ns"] == TEMPLATE)
    if outline.is_soft_redirect or any(map(_SOFT_REDIRECT.search, templates)):
        return "is a soft redirect"
    return "" if outline.is_at_top else "ends inside a comment, a tag or a table that is never closed"

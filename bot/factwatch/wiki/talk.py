"""Whether readers would see a new section on a talk page. Only the wiki's own parser can tell."""

import re
from html.parser import HTMLParser

from .client import TEMPLATE, Wiki

_SOFT_REDIRECT = re.compile(r"soft[ _-]?redirect|interwiki redirect", re.I)
_CONTAINERS = ("div", "table", "pre", "blockquote", "center", "dl", "ul", "ol", "s", "del")


class _Outline(HTMLParser):
    def __init__(self, wanted_class: str) -> None:
        super().__init__()
        self._wanted_class, self._depth = wanted_class, 0
        self.is_at_top = False  # the element of that class lies in nothing but the page itself
        self.is_soft_redirect = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = " ".join(value or "" for name, value in attrs if name in ("class", "id")).split()
        self.is_soft_redirect |= any(map(_SOFT_REDIRECT.fullmatch, names))
        if self._wanted_class in names:
            self.is_at_top = not self._depth
        self._depth += tag in _CONTAINERS

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag in _CONTAINERS


def obstacle(wiki: Wiki, title: str, text: str, html_class: str) -> str:
    """Why the element of this class would be lost on a page with this text; "" if it would not."""
    options = {"prop": "text|templates", "wrapoutputclass": "", "disablelimitreport": True, "pst": True}
    parsed = wiki.call("parse", title=title, text=text, contentmodel="wikitext", **options)["parse"]
    outline = _Outline(html_class)
    outline.feed(parsed["text"])
    templates = (one["title"] for one in parsed["templates"] if one["ns"] == TEMPLATE)
    if outline.is_soft_redirect or any(map(_SOFT_REDIRECT.search, templates)):
        return "is a soft redirect"
    return "" if outline.is_at_top else "ends inside a comment, a tag or a table that is never closed"

"""Addresses on the wiki. `base` is that of its main page."""

import re
from urllib.parse import quote

_ARTICLE_PATH = re.compile(r"https?://[^/\s]+(?:\S*?(?:[?&]title=|/wiki/|\.php/)|[^\s?#]*/)")


def article_path(base: str) -> str:
    """What comes before a title in the wiki's URLs; "" if that is unknown, or no web address."""
    match = _ARTICLE_PATH.match(base)
    return match[0] if match else ""


def page_url(base: str, title: str) -> str:
    """The URL of a page; "" if the wiki's address is unknown."""
    path = article_path(base)
    return path and path + quote(title.replace(" ", "_"), ":/(),")


def diff_url(base: str, revision: int) -> str:
    """The URL of a revision's diff; "" if the wiki's address is unknown."""
    return page_url(base, f"Special:Diff/{revision}")

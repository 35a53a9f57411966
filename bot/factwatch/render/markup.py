"""Text from the wiki, put into wikitext so that it stays text."""

import html
import re
import unicodedata
from urllib.parse import quote

MAX_QUOTE = 300  # characters of one value or fact

_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_HARMLESS = re.compile(r"(?!.*(?:__|ISBN|RFC|PMID))\w[\w ,.()%–“”’/;-]*")
_NOT_IN_TITLE = re.compile(r"[<>\[\]{}|#\n]|~~~|__")


def one_line(value: str, limit: int = MAX_QUOTE) -> str:
    """The text on one line and within the limit, as MediaWiki stores it: an unchanged page compares equal."""
    line = unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub(" ", value).split()))
    return line if len(line) <= limit else line[: limit - 1] + "…"


def text(value: str, limit: int = MAX_QUOTE) -> str:
    """Wikitext that shows the value literally, on one line."""
    line = one_line(value, limit)
    if not line or _HARMLESS.fullmatch(line):
        return line
    return f"<nowiki>{html.escape(line, quote=False)}</nowiki>"


def link(title: str, label: str = "") -> str:
    """A wikilink; `label` is wikitext. The colon keeps a title like "Category:X" from acting on the page."""
    if _NOT_IN_TITLE.search(title):
        return label or text(title)
    return f"[[:{title}|{label}]]" if label else f"[[:{title}]]"


def diff_link(revision: int, label: str) -> str:
    """A wikilink to a revision's diff; `label` is wikitext."""
    return f"[[Special:Diff/{revision}|{label}]]"


def outside_link(url: str, label: str) -> str:
    """An external link. Only for a wiki that the config names: a blacklisted URL fails the whole save."""
    return f"[{_inert(quote(url, safe=':/?&=%+#'))} {label}]"


def _inert(encoded: str) -> str:
    """Tildes would sign, and doubled underscores are magic words, even inside a URL."""
    return encoded.replace("~", "%7E").replace("__", "%5F%5F")


def query_link(title: str, query: dict[str, str], label: str) -> str:
    """A link to a page of this wiki, with a query string."""
    encoded = "&".join(f"{quote(key)}={quote(value, safe='')}" for key, value in query.items())
    return "[{{fullurl:" + f"{title}|{_inert(encoded)}" + "}} " + label + "]"

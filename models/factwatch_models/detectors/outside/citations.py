"""What an outside page cites, reduced to an address that is safe to link and a plain title."""

import re
from collections.abc import Container
from functools import cache, partial
from html import unescape
from urllib.parse import quote, urlsplit

from ...document import Article
from ...findings.outside_facts import Name, OutsideFacts, OutsideFigure, Standing, Term
from ...languages import on_every_wiki
from ...records import WITHHELD, Citation
from ...wikitext.plain import plain
from ...wikitext.references import references_in
from ...wikitext.templates import read_template

MAX_URL, MAX_TITLE = 500, 200  # characters

_HOST = re.compile(r"(?:[^\W_][\w-]*\.)+[^\W\d_][\w-]+")
# What Wikipedia does not accept as a source: itself and its sister projects.
_WIKIMEDIA = re.compile(r"(?:^|\.)wiki(?:pedia|data|media|voyage|books|news|quote|versity)\.org$")
_WIKI = re.compile("wiki(?:p[eé]d|data)", re.I)  # the same, as a cited work
_URL = re.compile(r"https?://[^\s<>\[\]{}|\"]+", re.I)
_LINK_LABEL = re.compile(r" ([^\]\n]+)\]")


def checked_url(url: str) -> str:
    """The address, with the markup of wikitext and HTML escaped; "" if it is no public web page."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname or "", parts.port
        escaped = quote(url, safe="%/:?#@!$&()*+,;=").replace("~~~", "%7E%7E%7E")
    except ValueError:
        return ""
    is_public = _HOST.fullmatch(host) and not _WIKIMEDIA.search(host) and "@" not in parts.netloc
    is_web = escaped.lower().startswith(("http://", "https://")) and url.isprintable()
    return escaped if is_web and is_public and len(escaped) <= MAX_URL else ""


def citation(url: str, title: str = "") -> Citation | None:
    """The citation with a safe address and a short title; None if the address is no public web page."""
    checked = checked_url(url)
    return Citation(url=checked, title=" ".join(title.split())[:MAX_TITLE]) if checked else None


def repeatable(cited: Citation | None, standing: Standing) -> Citation | None:
    """A citation is free text, so it is withheld until its fact has stood for long."""
    return cited and (cited if standing.lasting else WITHHELD)


def of_statement(fact: OutsideFigure | Term, facts: OutsideFacts) -> Citation | None:
    """A work that a statement is "stated in" has no address, only a name."""
    work = facts.names.get(fact.stated_in, Name())
    title = "" if _WIKI.search(f"{work.label} {work.title}") else work.label or work.title
    if fact.citation:
        return fact.citation._replace(title=fact.citation.title or (title if work.standing.lasting else ""))
    return repeatable(Citation(url="", title=title), work.standing) if title else None


def _cited(wikitext: str, titles: Container[str]) -> Citation | None:
    template = read_template(wikitext, start) if (start := wikitext.find("{{")) >= 0 else None
    parameters = template.named if template else {}
    if not (url := _URL.search(parameters.get("url") or wikitext)):
        return None
    if label := _LINK_LABEL.match(url.string, url.end()):
        title = label[1]
    else:
        title = next((value for name, value in parameters.items() if name.lower() in titles), "")
    return citation(unescape(url[0]) if "&amp;" in url[0] else url[0], plain(title))


class Citations:
    """What the fields of one article cite. A field often only names a reference that is written elsewhere."""

    def __init__(self, article: Article) -> None:
        self._named = {ref.name: ref.content for ref in article.references if ref.name and ref.content}
        titles = on_every_wiki("citation_titles", article.profile.language)
        self._cited = cache(partial(_cited, titles=titles))

    def only(self, wikitext: str) -> Citation | None:
        """What the wikitext cites, unless it cites several pages: then it is unknown which backs what."""
        distinct = {found.content or self._named.get(found.name, "") for found in references_in(wikitext)}
        return self._cited(distinct.pop()) if len(distinct) == 1 else None

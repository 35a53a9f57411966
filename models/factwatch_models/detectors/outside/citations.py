"""What an outside page cites, reduced to addresses that are safe to link and to plain text."""

import re
from collections.abc import Container, Mapping
from functools import cache, cached_property, partial
from html import unescape
from urllib.parse import quote, urlsplit

from ...document import Article
from ...findings.outside_facts import Name, OutsideFacts, OutsideFigure, Standing, Term
from ...languages import on_every_wiki
from ...records import WITHHELD, Citation
from ...wikitext.data import table
from ...wikitext.plain import UNKNOWN, read
from ...wikitext.references import footnotes_in, is_among
from ...wikitext.templates import read_template
from ...wikitext.values import Date, ValueReader

MAX_URL, MAX_TITLE = 500, 200  # characters

_HOST = re.compile(r"(?:[^\W_][\w-]*\.)+[^\W\d_][\w-]+")
# What Wikipedia does not accept as a source: itself and its sister projects.
_WIKIMEDIA = re.compile(r"(?:^|\.)wiki(?:pedia|data|media|voyage|books|news|quote|versity)\.org$")
_ARCHIVED = re.compile(r"/(\d{4})(\d\d)(\d\d)\d{6}\w*/")  # the time in an archive's address
_TEMPLATE = re.compile(r"\{\{([^{}|]+)")
_SPACING = re.compile(r"[\s_-]")
_WORDS = ("title", "site", "publisher", "author", "page", "language")
_TEXTS = (*_WORDS, "published", "accessed", "archived")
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


def _is_wiki(text: str) -> bool:
    return any(name in text.lower() for name in table("citations")["reading"]["wikis"])


def citation(url: str, parts: Mapping[str, str]) -> Citation | None:
    """The citation with safe addresses and short texts; None if it is of a wiki or of no public web page.

    `parts` are named like its fields. Their "status" is "dead" or "usurped" for a page that is gone,
    which only its archive can stand for.
    """
    texts = {name: " ".join(parts.get(name, "").split())[:MAX_TITLE] for name in _TEXTS}
    url, archive = checked_url(url), checked_url(parts.get("archive", ""))
    if not url or _is_wiki(" ".join([url, archive, *texts.values()])):
        return None
    if not texts["archived"] and (stamp := _ARCHIVED.search(archive)):
        texts["archived"] = "-".join(stamp.groups())
    found = Citation(url=url, archive=archive, is_usurped=parts.get("status") == "usurped", **texts)
    if parts.get("status"):
        return found._replace(url=archive, dead_url=url) if archive else None
    return found


def can_back(cited: Citation, as_of: Date) -> bool:
    """Not if it came out or was read before the figure's year: then an editor changed only the figure."""
    return max(cited.published, cited.accessed, cited.archived) >= str(as_of.year) or not (
        cited.published or cited.accessed
    )


def repeatable(cited: Citation | None, standing: Standing) -> Citation | None:
    """A citation is free text, so it is withheld until its fact has stood for long."""
    return cited and (cited if standing.lasting else WITHHELD)


def of_statement(fact: OutsideFigure | Term, facts: OutsideFacts) -> Citation | None:
    """A work that a statement is "stated in" has no address, only a name."""
    work = facts.names.get(fact.stated_in, Name())
    name = "" if _is_wiki(f"{work.label} {work.title}") else work.label or work.title
    if not (cited := fact.citation):
        return repeatable(Citation(url="", title=name), work.standing) if name else None
    name = name if work.standing.lasting else ""
    return cited._replace(site=name) if cited.title else cited._replace(title=name)


def _status(wikitext: str, given: str, has_archive: bool) -> str:
    """Citation templates take an archived page for dead unless they are told otherwise."""
    words, names = table("citations")["reading"], _TEMPLATE.findall(wikitext)
    for status in "usurped", "dead":
        if given in words[status] or any(is_among(name, words[f"{status}_tags"]) for name in names):
            return status
    return "dead" if (given or has_archive) and given not in words["alive"] else ""


def _cited(wikitext: str, titles: Container[str], reader: ValueReader) -> Citation | None:
    template = read_template(wikitext, start) if (start := wikitext.find("{{")) >= 0 else None
    given = {
        _SPACING.sub("", name.lower()): value for name, value in (template.named if template else {}).items()
    }
    aliases = table("citations")["reading"]["parameters"].items()
    parts = {part: next(filter(None, map(given.get, names)), "") for part, names in aliases}
    if not (url := _URL.search(parts["url"] or wikitext)):
        return None
    if label := _LINK_LABEL.match(url.string, url.end()):
        parts["title"] = label[1]
    else:
        parts["title"] = next((value for name, value in given.items() if name in titles), "")
    for name in _WORDS:
        parts[name] = "" if UNKNOWN in (text := read(parts[name], reader.formats).text) else text
    for name in "published", "accessed", "archived":
        parts[name] = date.iso if (date := reader.read(parts[name]).date) else ""
    if re.fullmatch(r"\d{14}", parts["wayback"]):
        parts["archive"] = f"https://web.archive.org/web/{parts['wayback']}/{url[0]}"
    parts["status"] = _status(wikitext, parts["status"].lower(), bool(parts["archive"]))
    return citation(unescape(url[0]) if "&amp;" in url[0] else url[0], parts)


class Citations:
    """What the fields of one article cite. A field often only names a reference that is written elsewhere."""

    def __init__(self, article: Article) -> None:
        self._article = article
        titles = on_every_wiki("citation_titles", article.profile.language)
        self._cited = cache(partial(_cited, titles=titles, reader=article.reader))

    @cached_property
    def _named(self) -> dict[tuple[str, str], str]:
        return {ref.key: ref.content for ref in self._article.references if ref.name and ref.content}

    def _contents(self, wikitext: str) -> list[str]:
        notes = (note for note in footnotes_in(wikitext) if not note.group)
        return list(dict.fromkeys(note.content or self._named.get(note.key, "") for note in notes))

    def first(self, wikitext: str) -> Citation | None:
        """The first web page that the wikitext cites."""
        return next(filter(None, map(self._cited, self._contents(wikitext))), None)

    def only(self, wikitext: str) -> Citation | None:
        """What the wikitext cites, unless it cites several pages: then it is unknown which backs what."""
        return self._cited(contents[0]) if len(contents := self._contents(wikitext)) == 1 else None

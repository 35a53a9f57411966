"""A citation, written as the article writes its own. data/citations.toml holds the styles."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from ..document import Article
from ..languages import ENGLISH, alternatives, cldr
from ..records import Citation
from ..wikitext.data import table
from ..wikitext.references import is_among, plain_name
from ..wikitext.values import Date
from .markup import as_text, as_url
from .new_date import written

_MAX_TEXT = 200  # characters of a title or a name
_TEMPLATE = re.compile(r"\{\{\s*([^{}|<]{1,40}?)\s*[|}]")
_ISO = re.compile(r"[12]\d{3}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?")


@lru_cache(maxsize=2)
def _style(article: Article) -> Mapping[str, Any] | None:
    """That of most of its references; None for plain links."""
    styles, votes = table("citations")["style"], Counter[int]()
    for content in (reference.content for reference in article.references):
        name = match[1] if (match := _TEMPLATE.match(content)) else ""
        if used := [index for index, style in enumerate(styles) if is_among(name, style["used_by"])]:
            votes[used[0]] += 1
        elif "//" in content:
            votes[-1] += 1
    if not votes:
        language = article.profile.language.base_code
        return next((style for style in styles if language in style.get("default_in", ())), None)
    best = max(votes, key=lambda index: (votes[index], index >= 0))
    return styles[best] if best >= 0 else None


@lru_cache(maxsize=2)
def date_format(article: Article, of_references: bool = True) -> str:
    """Either "dmy", "mdy" or "iso": as a template sets it, or else as most of its dates are written."""
    formats = table("citations")["date_formats"]
    names = map(plain_name, dict.fromkeys(_TEMPLATE.findall(article.wikitext)))
    if chosen := next((formats[name] for name in names if name in formats), ""):
        return str(chosen)
    month = alternatives(ENGLISH.listed("months"))
    patterns = {"dmy": rf"\d {month} \d{{4}}", "mdy": rf"{month} \d\d?, \d{{4}}"}
    cited = " ".join(reference.content for reference in article.references) if of_references else ""
    for text, more in (cited, {"iso": r"[= ]\d{4}-\d\d-\d\d"}), (article.wikitext, {}):
        counts = {name: len(re.findall(pattern, text)) for name, pattern in (patterns | more).items()}
        if any(counts.values()):
            return max(counts, key=counts.__getitem__)
    return "dmy"


def _date(iso: str, article: Article) -> str:
    if not _ISO.fullmatch(iso):
        return ""
    date, style = Date.from_iso(iso), _style(article)
    if style and style.get("iso_dates"):
        return iso
    how = date_format(article) if date.day and article.profile.language.is_english else ""
    if how == "mdy":
        return f"{cldr.month_name(date.month)} {date.day}, {date.year}"
    return iso if how == "iso" else written(date, article.reader)


def _parts(citation: Citation, article: Article) -> dict[str, str]:
    """Each part as wikitext that does nothing but show it."""
    words = "title", "site", "publisher", "author", "page", "language"
    parts = {name: as_text(getattr(citation, name)[:_MAX_TEXT]) for name in words}
    parts |= {name: _date(getattr(citation, name), article) for name in ("published", "accessed", "archived")}
    parts |= {"url": as_url(citation.dead_url or citation.url), "archive": as_url(citation.archive)}
    if parts["publisher"] == parts["site"]:
        parts["publisher"] = ""
    if parts["url"] and not (parts["site"] or parts["publisher"]):
        parts["site"] = as_text(urlsplit(parts["url"]).netloc.removeprefix("www."))
    if not parts["archive"]:
        return parts | {"archived": ""}
    return parts | {"status": "usurped" if citation.is_usurped else "dead" if citation.dead_url else ""}


def _as_link(parts: Mapping[str, str], address: str, language: str) -> str:
    words = table("citations")["plain"].get(language, {})
    title, site = (parts["title"], parts["site"]) if parts["title"] else (parts["site"], "")
    if parts["archive"] and not words:  # an archive is as good, and outlasts it
        address = parts["archive"]
    pieces = [f"[{address} {title or parts['publisher']}]" if address else title, site]
    pieces += parts["publisher"] if title else "", parts["published"]
    for name, phrase in words.items():
        pieces.append(phrase.replace(name.upper(), parts[name]) if parts[name] not in ("", address) else "")
    return ". ".join(piece.removesuffix(".") for piece in pieces if piece) + "."


def reference(citation: Citation, article: Article) -> str:
    """The <ref> tag for a citation; "" if it has neither an address nor a title."""
    parts, style = _parts(citation, article), _style(article)
    if not (parts["url"] or parts["title"]):
        return ""
    # The templates show an error without a title, and for an archive without its date.
    can_archive = not parts["archive"] or (style and parts["archived"] and "archive" in style["parameters"])
    if style and parts["url"] and parts["title"] and can_archive:
        given = (f" |{name}={parts[part]}" for part, name in style["parameters"].items() if parts.get(part))
        return f"<ref>{{{{{style['template']}{''.join(given)}}}}}</ref>"
    return f"<ref>{_as_link(parts, as_url(citation.url), article.profile.language.base_code)}</ref>"

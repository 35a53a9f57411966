"""What an outside page cites, reduced to an address that is safe to link and a plain title."""

import re
from html import unescape
from urllib.parse import quote, urlsplit

from ...records import Citation
from ...wikitext.plain import plain
from ...wikitext.templates import read_template

MAX_URL, MAX_TITLE = 500, 200  # characters

_HOST = re.compile(r"(?:[^\W_][\w-]*\.)+[^\W\d_][\w-]+")
# What Wikipedia does not accept as a source: itself and its sister projects.
_WIKIMEDIA = re.compile(r"(?:^|\.)wiki(?:pedia|data|media|voyage|books|news|quote|versity)\.org$")
_URL = re.compile(r"https?://[^\s<>\[\]{}|\"]+", re.I)
_LINK_LABEL = re.compile(r" ([^\]\n]+)\]")
_REFERENCE = re.compile(r"<ref\b([^<>]*?)(?:/>|>((?:[^<]|<(?!/?ref\b))*+)</ref\s*>)", re.I)
_NAME = re.compile(r"""\bname\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", re.I)
# "Title" in the citation templates of the largest wikis.
_TITLE_PARAMETER = re.compile(r"tit(?:le|el|re|olo|ulo)|títu?[ol]+|tytuł|заголовок|başlık|제목|عنوان", re.I)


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
    checked = checked_url(url)
    return Citation(url=checked, title=" ".join(title.split())[:MAX_TITLE]) if checked else None


def _cited(wikitext: str) -> Citation | None:
    template = read_template(wikitext, start) if (start := wikitext.find("{{")) >= 0 else None
    parameters = template.named if template else {}
    if not (url := _URL.search(parameters.get("url") or wikitext)):
        return None
    if label := _LINK_LABEL.match(url.string, url.end()):
        title = label[1]
    else:
        title = next((value for name, value in parameters.items() if _TITLE_PARAMETER.fullmatch(name)), "")
    return citation(unescape(url[0]) if "&amp;" in url[0] else url[0], plain(title))


def _name(attributes: str) -> str:
    found = _NAME.search(attributes)
    return "".join(found.groups("")).strip() if found else ""


class References:
    """The references of one page. A field often only names one that is written out elsewhere."""

    def __init__(self, text: str) -> None:
        self._named = {
            _name(attributes): body for attributes, body in _REFERENCE.findall(text) if body.strip()
        }

    def only(self, wikitext: str) -> Citation | None:
        """What the wikitext cites, unless it cites several pages: then it is unknown which backs what."""
        bodies = [
            body.strip() or (self._named.get(name, "") if (name := _name(attributes)) else "")
            for attributes, body in _REFERENCE.findall(wikitext)
        ]
        distinct = set(bodies or [wikitext])
        return _cited(distinct.pop()) if len(distinct) == 1 else None

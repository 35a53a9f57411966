"""Wikitext as a reader sees it."""

import html
import re
from typing import NamedTuple

from .scanner import MAX_DEPTH, without
from .templates import Template, read_template

# Stands for a template whose output we cannot know, such as one that asks Wikidata.
UNKNOWN = "\ufffc"

_NOT_TEXT = ("", "ref", "references", "gallery", "imagemap", "timeline", "mapframe", "maplink")
LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
_MEDIA = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gav]|webm|pdf|xcf)\s*$", re.I)
_EXTERNAL = re.compile(r"\[(?:https?:)?//[^\s\[\]]+ *([^\[\]]*)\]")
_BREAK = re.compile(r"</?(?:br|li|p|hr)\b[^<>]*>|(?:^|\n)[*#]+|\n", re.I)
_ENTITY = re.compile(r"&#?\w{1,31};")  # MediaWiki too needs the semicolon
_MARKS = re.compile(r"</?[a-zA-Z][^<>]*>|''+|[\u200b\u200e\u200f\ufeff]")

# Formatting templates that most wikis copy from the English one. They say how to read a value;
# nothing here decides which fields go stale.
_SILENT = re.compile(
    r"(?:sfn\w*|efn.*|refn?|r|rp|harv\w*|cit(?:e .*|ation.*)|cn|fact|flag ?icon.*|update.*|needs update"
    r"|(?:in|de)crease\w*|steady|gain|loss|profit|dead link|clarify|when|by whom|who|clear|-|sic|anchor)"
)
_WRAPPER = re.compile(r"nowrap|nobr|small|smaller|big|nobold|noitalic|center|abbr|tooltip|nts|url|val|ill")
_LAST = re.compile(r"lang(?:-.*)?|native name|transl.*|sort|colou?r|font|resize|longitem")
_LIST = re.compile(r".*list|ubl|ubil|unbulleted|marriage")
_FLAG = re.compile(r"flag(?:u|country)?")
_DATE = re.compile(r"(?:birth|death|start|end|film|release)[ -](?:date|year).*|bda|dda|dob|dts|date|as of")
_UNIT = re.compile(r"convert|cvt")
_SIGNS = {"ndash": "–", "snd": " – ", "mdash": "—", "nbsp": " ", "·": "\n", "•": "\n", "!": "|", "=": "="}


class Plain(NamedTuple):
    text: str  # list items are on their own lines
    links: tuple[tuple[str, str], ...]  # label and target


def _shown(template: Template) -> str:
    name, _, argument = template.name.partition(":")
    name = name.strip().lower().replace("_", " ")
    values = [value for value in template.positional if value] or [template.named.get("1", "")]
    if name == "formatnum":
        return argument
    if name in _SIGNS:
        return _SIGNS[name]
    if _SILENT.fullmatch(name):
        return ""
    if _DATE.fullmatch(name) and values[0]:
        parts = [part.zfill(2) for part in values[:3] if part.isdecimal() and int(part[:9])]
        date = "-".join(parts[: 1 if "year" in name else 3]) if len(values[0]) == 4 else values[0]
        return f"as of {date}" if name == "as of" else date
    if _WRAPPER.fullmatch(name) or _FLAG.fullmatch(name):
        return values[0]
    if _LAST.fullmatch(name):
        return values[-1]
    if _LIST.fullmatch(name):
        return "\n".join(values)
    if _UNIT.fullmatch(name):
        return " ".join(values[: 4 if len(values) > 3 and values[2][0].isdigit() else 2])
    return UNKNOWN


def _expand(text: str, depth: int = 0) -> str:
    parts: list[str] = []
    position = 0
    while (start := text.find("{{", position)) >= 0:
        template = read_template(text, start) if depth < MAX_DEPTH else None
        if template is None:
            return "".join(parts) + text[position:start] + UNKNOWN
        parts += text[position:start], _expand(_shown(template), depth + 1)
        position = template.end
    return "".join(parts) + text[position:]


def _unescape(text: str) -> str:
    """Entity by entity, since Python refuses to read a number of thousands of digits."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def link_target(raw: str) -> str:
    target = " ".join(raw.replace("_", " ").split()).lstrip(":")
    return target[:1].upper() + target[1:]


def read(wikitext: str) -> Plain:
    """The text without markup, references and pictures, and its links."""
    links = []

    def label(link: re.Match[str]) -> str:
        if ":" in link[1] and _MEDIA.search(link[1]):
            return ""
        shown = link[2] or link[1].lstrip(":")
        links.append((_MARKS.sub("", shown).strip(), link_target(link[1])))
        return shown

    # Each step is skipped where it cannot match: this runs on every reworded sentence of a dump.
    text = without(wikitext, *_NOT_TEXT)
    if "{{" in text:
        text = _expand(text)
    for _ in range(2):  # a picture's caption may hold links
        if "[[" in text:
            text = LINK.sub(label, text)
    if "//" in text:
        text = _EXTERNAL.sub(r"\1", text)
    if "<" in text or text.startswith(("*", "#")) or "\n" in text:
        text = _BREAK.sub("\n", text)
    if "<" in text or "''" in text or not text.isprintable():
        text = _MARKS.sub("", text)
    lines = (" ".join(line.split()) for line in _unescape(text).split("\n"))
    return Plain("\n".join(filter(None, lines)), tuple(links))


def plain(wikitext: str) -> str:
    """A value on one line, to show to people. What cannot be read stays as it was written."""
    text = read(wikitext).text
    if not text or UNKNOWN in text:
        return " ".join(without(wikitext, *_NOT_TEXT).split())
    return text.replace(",\n", "\n").replace("\n(", " (").replace("\n", ", ")

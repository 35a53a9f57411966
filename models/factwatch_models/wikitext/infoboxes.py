"""Which templates of a page are infoboxes, judged from that page alone.

A name such as "Infobox town" settles it. Under any other name, in any language, an infobox is a
block of named fields near the top of the page, or at the top of a section that goes on in prose.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..records import Infobox
from .scanner import opaque_spans
from .templates import Template, read_template, template_name

MAX_CANDIDATES = 1000  # templates looked at in one revision
MAX_EMBEDDING = 5

_BOX_WORD = r"(?:[Ii]nfo|INFO|[Tt]axobox|[Ss]peciesbox|[Ff]icha de|[Ии]нфо|[Кк]арточка)"
_BOX_NAME = re.compile(r"infobo|infoka|infotaula|taxobox|speciesbox|^ficha de|инфобокс|^карточка", re.I)
_OTHER_NAME = re.compile(
    r"^(?:#|cit(?:e|a|ar|at|ation|er)\b|literatur|ouvrage|internetquelle)|navbox|\bnav(?:ig|eg|bar|\b)"
    r"|sidebar|campaignbox|quote|issues$|persondata|personendaten|\bchart\b|location map|sister",
    re.I,
)
_CITATION_FIELDS = frozenset({"accessdate", "access-date", "archiveurl", "archive-url", "last1", "quote"})
_FIGURE_FIELDS = frozenset({"float", "align", "bars", "filename", "direction", "style", "lang1"})
_NAVBOX_FIELD = re.compile(r"(?:list[ae]?|liste|group|grupo|groupe|image|content)\d+", re.I)

# Below the lead, look only at what is named like an infobox or puts its fields on their own lines.
_NAME = r"(?=([^{}|<]{0,300}))"
_IN_LEAD = re.compile(rf"\{{\{{(?=[^{{}}|]{{1,300}}+\|){_NAME}")
_IN_BODY = re.compile(rf"\{{\{{(?=\s*+(?:\w++:)?{_BOX_WORD}|[^{{}}|\n]*+(?:\n|\|[ \t]*\n)){_NAME}")
_BLOCK_START = re.compile(r"(?:\n|\}\}|-->|\]\]|__|\ufeff)[ \t]*\Z")
_AFTER_HEADING = re.compile(r"==\s*(?:\{\{[^{}]*\}\}\s*)?\Z")
_BEFORE_PROSE = re.compile(r"\s*(?:''|\w|\[\[[^:\]]*\]\])")


class ParsedText(NamedTuple):
    boxes: tuple[Infobox, ...]
    body: str  # the text without them


class _Candidate(NamedTuple):
    source: str
    boxes: tuple[Infobox, ...]  # itself, then those embedded in it; none if it is no infobox
    named: bool


def _has_box_shape(template: Template, source: str) -> bool:
    names = template.named.keys()
    if len(names) < (2 if source.count("\n") >= len(names) else 4):
        return False
    if names & _CITATION_FIELDS or (names & _FIGURE_FIELDS and len(names) < 15) or {"url", "title"} <= names:
        return False
    listed = sum(1 for name in names if _NAVBOX_FIELD.fullmatch(name))
    numbered = sum(1 for name in names if name[-1].isdigit())
    return listed * 4 < len(names) and (numbered * 4 < len(names) * 3 or len(names) - numbered > 5)


@lru_cache(maxsize=4096)
def _verdict(name: str) -> bool | None:
    """True for an infobox's name, None for that of something else, False if the shape must tell."""
    if _BOX_NAME.search(name := template_name(name)):
        return True
    return None if _OTHER_NAME.search(name) else False


def _candidates(text: str, pattern: re.Pattern[str], start: int, end: int) -> Iterator[tuple[int, bool]]:
    """Offsets of templates that their name does not rule out, and whether it makes them infoboxes."""
    for match in pattern.finditer(text, start, end):
        if (named := _verdict(match[1])) is not None:
            yield match.start(), named


def _unpack(template: Template, depth: int = 0) -> list[Infobox]:
    """The template as an infobox, followed by the infoboxes that its values embed."""
    embedded: list[Infobox] = []
    fields = {}
    for name, value in [*template.named.items(), *(("", value) for value in template.positional)]:
        if "{{" in value and "=" in value and depth < MAX_EMBEDDING:
            value = _take_embedded(value, embedded, depth + 1)
        if name and value:
            fields[name] = value
    return [Infobox(template_name(template.name), fields), *embedded] if fields else embedded


def _take_embedded(value: str, embedded: list[Infobox], depth: int) -> str:
    kept, position = [], 0
    for start, named in islice(_candidates(value, _IN_LEAD, 0, len(value)), MAX_CANDIDATES):
        if start < position or not (named or "embed" in value or "child" in value):
            continue
        inner = read_template(value, start)
        is_box = inner and (named or inner.named.get("embed") or inner.named.get("child"))
        if inner and is_box and not any(a <= start < b for a, b, _ in opaque_spans(value)):
            embedded += _unpack(inner, depth)
            kept.append(value[position:start])
            position = inner.end
    return ("".join(kept) + value[position:]).strip()


class InfoboxReader:
    """Reads successive revisions of a page. A template that did not change is not parsed again."""

    def __init__(self) -> None:
        self._known: dict[str, _Candidate] = {}

    def _candidate(self, text: str, start: int, named: bool) -> _Candidate | None:
        known = self._known.get(text[start : start + 40])
        if known and text.startswith(known.source, start):
            return known
        template = read_template(text, start)
        if template is None:
            return None
        source = text[start : template.end]
        is_box = named or _has_box_shape(template, source)
        return _Candidate(source, tuple(_unpack(template)) if is_box else (), named)

    def read(self, text: str) -> ParsedText:
        lead_end = text.find("\n==") % (len(text) + 1)
        starts = [
            *islice(_candidates(text, _IN_LEAD, 0, lead_end), MAX_CANDIDATES),
            *islice(_candidates(text, _IN_BODY, lead_end, len(text)), MAX_CANDIDATES),
        ]
        boxes: list[Infobox] = []
        body: list[str] = []
        known = {}
        position = 0
        hidden, span = opaque_spans(text), (0, 0, "")
        for start, named in starts:
            if start < position or not (named or _starts_block(text, start)):
                continue
            candidate = self._candidate(text, start, named)
            if candidate is None:
                continue
            known[text[start : start + 40]] = candidate
            end = start + len(candidate.source)
            if not candidate.boxes:
                continue
            if not (named or start < lead_end or _belongs(candidate.boxes[0], boxes, text, start, end)):
                continue
            if start:
                while span[1] <= start:
                    span = next(hidden, (len(text), len(text), ""))
                if span[0] <= start:
                    continue
            boxes += candidate.boxes
            body.append(text[position:start])
            position = end
        self._known = known
        return ParsedText(tuple(boxes), "".join(body) + text[position:])


def _starts_block(text: str, start: int) -> bool:
    return start == 0 or bool(_BLOCK_START.search(text, max(0, start - 12), start))


def _belongs(box: Infobox, above: list[Infobox], text: str, start: int, end: int) -> bool:
    """Whether a block of fields below the lead is an infobox, and not a table or a navbox."""
    if any(other.template == box.template for other in above):
        return True
    in_prose = _BEFORE_PROSE.match(text, end)
    under_heading = _AFTER_HEADING.search(text, max(0, start - 200), start)
    return len(box.fields) >= 3 and bool((in_prose and under_heading) or not above)


def infoboxes(text: str) -> tuple[Infobox, ...]:
    """The infoboxes of one text, in its order."""
    return InfoboxReader().read(text).boxes

"""Which templates of a page are infoboxes, judged from that page alone.

A name such as "Infobox town" settles it. Under any other name, in any language, an infobox is a
block of named fields near the top of the page, or at the top of a section that goes on in prose.
"""

import re
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from ..languages import ENGLISH, Language, alternatives, on_every_wiki, phrase_pattern
from ..records import Infobox
from .scanner import blanked, opaque_spans
from .templates import Template, read_template, template_name

MAX_CANDIDATES = 1000  # templates looked at in one revision
MAX_EMBEDDING = 5

_NAME = r"(?=([^{}|<]{0,300}))"
_IN_LEAD = re.compile(rf"\{{\{{(?=[^{{}}|]{{1,300}}+\|){_NAME}")
_BLOCK_START = re.compile(r"(?:\n|\}\}|-->|\]\]|__|\ufeff)[ \t]*\Z")
_AFTER_HEADING = re.compile(r"==\s*(?:\{\{[^{}]*\}\}\s*)?\Z")
_BEFORE_PROSE = re.compile(r"\s*(?:''|\w|\[\[[^:\]]*\]\])")


class ParsedText(NamedTuple):
    """A revision's text, parted into its infoboxes and the rest."""

    boxes: tuple[Infobox, ...]
    body: str  # the text without them


class _Candidate(NamedTuple):
    source: str
    boxes: tuple[Infobox, ...]  # itself, then those embedded in it; none if it is no infobox


class _Names:
    """What the language files say of the names of templates and their parameters."""

    def __init__(self, language: Language) -> None:
        listed = partial(on_every_wiki, language=language)
        self._boxes = phrase_pattern(listed("infoboxes"))
        self._others = phrase_pattern(listed("not_infoboxes"))
        self._of_citations, self._of_pictures = set(listed("citation_fields")), set(listed("picture_fields"))
        self._of_navboxes = re.compile(alternatives(listed("navbox_fields")) + r"\d+", re.I)
        self._embedding = listed("embedding_fields")
        self._is_named = lru_cache(maxsize=4096)(self._judge_name)
        # Below the lead, look only at what is named like an infobox or puts its fields on their own lines.
        stems = (name.strip("*").replace("*", " ").partition(" ")[0] for name in listed("infoboxes"))
        named = rf"\s*+(?:\w++:)?(?i:{alternatives(stems)})"
        self.in_body = re.compile(rf"\{{\{{(?={named}|[^{{}}|\n]*+(?:\n|\|[ \t]*\n)){_NAME}")

    def _judge_name(self, name: str) -> bool | None:
        """True for an infobox's name, None for that of something else, False if the shape must tell."""
        if self._boxes.search(name := template_name(name)):
            return True
        return None if name.startswith("#") or self._others.search(name) else False

    def candidates(self, text: str, pattern: re.Pattern[str], start: int, end: int) -> list[tuple[int, bool]]:
        """Offsets of templates that their name does not rule out, and whether it makes them infoboxes."""
        named = ((match.start(), self._is_named(match[1])) for match in pattern.finditer(text, start, end))
        return list(islice(((at, is_box) for at, is_box in named if is_box is not None), MAX_CANDIDATES))

    def has_box_shape(self, template: Template, source: str) -> bool:
        """Whether its fields are those of an infobox, and not of a citation, a picture or a navbox."""
        names = template.named.keys()
        if len(names) < (2 if source.count("\n") >= len(names) else 4) or {"url", "title"} <= names:
            return False
        if names & self._of_citations or (names & self._of_pictures and len(names) < 15):
            return False
        listed = sum(1 for name in names if self._of_navboxes.fullmatch(name))
        numbered = sum(1 for name in names if name[-1].isdigit())
        return listed * 4 < len(names) and (numbered * 4 < len(names) * 3 or len(names) - numbered > 5)

    def unpack(self, template: Template, depth: int = 0) -> list[Infobox]:
        """The template as an infobox, followed by the infoboxes that its values embed."""
        embedded: list[Infobox] = []
        fields = {}
        for name, value in [*template.named.items(), *(("", value) for value in template.positional)]:
            if "{{" in value and "=" in value and depth < MAX_EMBEDDING:
                value = self._take_embedded(value, embedded, depth + 1)
            if name and value:
                fields[name] = value
        return [Infobox(template_name(template.name), fields), *embedded] if fields else embedded

    def _take_embedded(self, value: str, embedded: list[Infobox], depth: int) -> str:
        kept, position = [], 0
        visible, may_embed = blanked(value), any(name in value for name in self._embedding)
        for start, named in self.candidates(visible, _IN_LEAD, 0, len(value)):
            inner = read_template(value, start) if start >= position and (named or may_embed) else None
            if inner and (named or any(map(inner.named.get, self._embedding))):
                embedded += self.unpack(inner, depth)
                kept.append(value[position:start])
                position = inner.end
        return ("".join(kept) + value[position:]).strip()


_names = cache(_Names)


class InfoboxReader:
    """Reads successive revisions of a page. A template that did not change is not parsed again."""

    def __init__(self, language: Language = ENGLISH) -> None:
        self._names = _names(language)
        self._known: dict[str, _Candidate] = {}

    def _candidate(self, text: str, start: int, named: bool) -> _Candidate | None:
        known = self._known.get(text[start : start + 40])
        if known and text.startswith(known.source, start):
            return known
        template = read_template(text, start)
        if template is None:
            return None
        source = text[start : template.end]
        is_box = named or self._names.has_box_shape(template, source)
        return _Candidate(source, tuple(self._names.unpack(template)) if is_box else ())

    def read(self, text: str) -> ParsedText:
        """The text's infoboxes in its order, and the rest of it."""
        lead_end = text.find("\n==") % (len(text) + 1)
        starts = self._names.candidates(text, _IN_LEAD, 0, lead_end)
        starts += self._names.candidates(text, self._names.in_body, lead_end, len(text))
        boxes: list[Infobox] = []
        body: list[str] = []
        known, position = {}, 0
        hidden, span = opaque_spans(text), (0, 0, "")
        for start, named in starts:
            if start < position or not (named or _starts_block(text, start)):
                continue
            if (candidate := self._candidate(text, start, named)) is None:
                continue
            known[text[start : start + 40]] = candidate
            end = start + len(candidate.source)
            if not candidate.boxes:
                continue
            if not (named or start < lead_end or _belongs(candidate.boxes[0], boxes, text, start, end)):
                continue
            while start and span[1] <= start:
                span = next(hidden, (len(text), len(text), ""))
            if not start or start < span[0]:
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


def infoboxes(text: str, language: Language = ENGLISH) -> tuple[Infobox, ...]:
    """The infoboxes of one text, in its order."""
    return InfoboxReader(language).read(text).boxes

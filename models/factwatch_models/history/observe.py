"""The one pass over a page's texts, shared by dumps and the API.

What it keeps of a revision does not depend on the revisions further back. So parts of a history can
be observed apart, in any order, and `build` joins them.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from ..languages import Language
from ..records import Infobox, Revision, Swap
from ..wikitext.infoboxes import InfoboxReader, ParsedText
from .edits import changed_lines, rewordings
from .reverts import RADIUS
from .swaps import sentence_swaps

MAX_TEXT = 4 * 1024 * 1024  # characters, twice Wikipedia's limit; a longer text counts as unknown


class Observation(NamedTuple):
    """A revision's infoboxes, and what it changed in the prose."""

    id: int
    timestamp: int
    user: str
    comment: str
    hidden: bool
    checksum: int | None = None  # None where the text is unknown
    boxes: tuple[Infobox, ...] = ()
    base: int | None = None  # the checksum of the text that `prose` and `swaps` compare with
    prose: bool = False
    swaps: tuple[Swap, ...] = ()


class Observed(NamedTuple):
    """What was read from consecutive revisions of a page."""

    observations: list[Observation]
    text: str  # the last text that could be read
    checksum: int | None  # of that text


def checksum(text: str) -> int:
    """A hash of the text. Dumps and the API spell their SHA-1 differently, or leave it out."""
    return xxh3_64_intdigest(text.encode("utf-16-le")) >> 1  # nearly a copy, unlike UTF-8


def observe(revisions: Iterable[Revision], language: Language, base_text: str = "") -> Observed:
    """Observe consecutive revisions, oldest first. `base_text` is the text before the first."""
    reader = InfoboxReader(language)
    text = base_text
    base = checksum(text) if text else None
    before = reader.read(text) if text else ParsedText((), "")
    recent: deque[tuple[int | None, ParsedText]] = deque([(base, before)], maxlen=RADIUS + 1)
    observations = []
    for revision in revisions:
        facts = revision.id, revision.timestamp, revision.user, revision.comment, revision.hidden
        if revision.hidden or not 0 < len(revision.text) <= MAX_TEXT or revision.text.isspace():
            observations.append(Observation(*facts))
            continue
        text = revision.text
        digest = checksum(text)
        prose, swaps = False, list[Swap]()
        page = next((page for seen, page in recent if seen == digest), None)
        if page is None:
            page = reader.read(text)
            if base is not None:
                old_lines, new_lines = changed_lines(before.body, page.body)
                prose = bool(old_lines or new_lines)
                for rewording in rewordings(old_lines, new_lines, language):
                    swaps += sentence_swaps(rewording, revision, language)
        observations.append(Observation(*facts, digest, page.boxes, base, prose, tuple(swaps)))
        recent.append((digest, page))
        base, before = digest, page
    return Observed(observations, text, base)

"""What people write between the bot's markers. Their words are kept, and the bot's old words never are.

A quote that left the markers along with a remark would be out of reach when the wiki hides it.
"""

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from ..batching import groups
from .blocks import BrokenMarkers, Parts

MAX_LINES = 1000  # that people added or changed between the markers
_REMARK = "<!-- factwatch:remark --><br>"  # the rest of a row is people's
_TOKEN = re.compile(r"\w+|\S")
_LAYOUT = re.compile(r"</?(?:s|del|strike|span|br)\b[^>]*>|\|\|", re.I)
_ARTICLE = re.compile(r"\[\[:[^\[\]|]+\]\]")

RowName = Callable[[str], str]  # tells which row a line is, whatever it says; "" for any other line


class Version(NamedTuple):
    """The block in one revision of a page."""

    block: str
    by_bot: bool


def _lines(block: str) -> list[str]:
    return [own for line in block.split("\n") if (own := line.partition(_REMARK)[0].strip())]


def without_remarks(block: str) -> str:
    """The block without blank lines, and without the remarks that `merge` put at the ends of rows."""
    return "\n".join(_lines(block))


def _fingerprint(line: str) -> str:
    return xxh3_64_hexdigest(line.encode())[:12]


def fingerprints(block: str) -> set[str]:
    """What the ledger keeps of the bot's lines, so that it holds no quote."""
    return set(map(_fingerprint, _lines(block)))


def own_lines(block: str, known: Container[str], history: Callable[[], Iterable[Version]]) -> set[str]:
    """The bot's lines that `merge` needs. `history`, oldest first, is read only if a line is not `known`."""
    lines = _lines(block)
    own = {line for line in lines if _fingerprint(line) in known}
    if not own.issuperset(lines):
        before: set[str] = set()
        for version in history():
            now = set(_lines(version.block))
            own |= {line for line in now if _fingerprint(line) in known}
            own |= now - before if version.by_bot else set()
            before = now
    return own


def _alike(first: Iterable[str], second: Iterable[str]) -> int:
    """How many tokens both start with."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


def _added(original: str, line: str) -> str:
    """The words of a line that are not the original's."""
    found = list(_TOKEN.finditer(line))
    old, new = _TOKEN.findall(original), [token[0] for token in found]
    # Left alone, the matcher may take a word from the end of a remark for one of the bot's.
    head = _alike(old, new)
    tail = _alike(reversed(old[head:]), reversed(new[head:]))
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=False)
    pieces = (
        " ".join(_LAYOUT.sub(" ", line[found[head + start].start() : found[head + end - 1].end()]).split())
        for change, _, _, start, end in matcher.get_opcodes()
        if change in ("insert", "replace")
    )
    return " ".join(piece for piece in pieces if any(map(str.isalnum, piece)) or not piece.isascii())


def _original(line: str, candidates: Mapping[str, set[str]]) -> str:
    """Of the bot's lines, each given with its tokens, the one that `line` was made from; or ""."""
    tokens = set(_TOKEN.findall(line))
    return max(sorted(candidates), key=lambda own: (len(tokens & candidates[own]), -len(own)), default="")


class _Remark(NamedTuple):
    words: str
    row: str = ""  # the bot's line that it was written into, as the bot wrote it


def _remarks(block: str, own: Collection[str], row_name: RowName) -> Iterable[_Remark]:
    rows = groups(sorted(own), row_name)
    present = set(_lines(block))
    if len(present.difference(own)) > MAX_LINES:
        raise BrokenMarkers(f"over {MAX_LINES:,} lines between them are not the bot's; move those out")
    candidates = {
        line: set(_TOKEN.findall(line)) for line in own if line not in present or not row_name(line)
    }
    for whole in block.split("\n"):
        line, _, carried = (part.strip() for part in whole.partition(_REMARK))
        if line in own or not line:
            original, added = line, ""
        elif not (name := row_name(line)):
            added = _added(original := _original(line, candidates), line)
            if 2 * len(added) > len(line) and not line.startswith(("|", "{|", "!")):
                original, added = "", line  # it only shares a few words with the bot's
        elif name in rows:
            original = min(rows[name], key=lambda row: len(_added(row, line)))
            added = _added(original, line)
        else:  # only what follows the row's last link is surely not the bot's
            original, added = line, line.rpartition("]")[2].lstrip(") ")
        if words := f"{carried} {added}".strip():
            yield _Remark(words, original if row_name(original) else "")


def merge(live: Parts, block: str, own: Collection[str], row_name: RowName) -> Parts:
    """Put `block` on the page. A remark goes to the end of its row, or below the block if that has gone.

    Raises BrokenMarkers if people wrote more than MAX_LINES lines there.
    """
    lines = block.split("\n")
    places = {name: index for index, line in enumerate(lines) if (name := row_name(line))}
    below = []
    for words, row in _remarks(live.block, own, row_name):
        if (index := places.get(row_name(row))) is not None:
            lines[index] += (" " if _REMARK in lines[index] else _REMARK) + words
        else:
            below.append(f"\n* {article[0]}: {words}" if (article := _ARTICLE.search(row)) else f"\n{words}")
    return Parts(live.before, "\n".join(lines), "".join(below) + live.after)

"""The bot's part of a page lies between two markers. Everything else belongs to people."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

START = "<!-- factwatch:start (the bot rewrites this part; write above or below it) -->"
END = "<!-- factwatch:end -->"
NEWS = "<!-- factwatch:news -->"  # ends a line that is no reason for an edit

_START = re.compile(r"<!--\s*factwatch:start\b[^>]{0,300}-->", re.I)
_END = re.compile(r"<!--\s*factwatch:end\s*-->", re.I)
_TABLE_SYNTAX = re.compile(r"\s*(?:\{\||\|[-}+]|!)")


class BrokenMarkers(ValueError):
    pass


class Parts(NamedTuple):
    before: str
    block: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}{START}\n{self.block}\n{END}{self.after}"


def split(text: str) -> Parts | None:
    """None if the page has no markers at all."""
    starts, ends = list(_START.finditer(text)), list(_END.finditer(text))
    if not starts and not ends:
        return None
    if len(starts) != 1 or len(ends) != 1 or starts[0].end() > ends[0].start():
        raise BrokenMarkers(f"it needs one <!-- factwatch:start --> and then one {END}")
    [start], [end] = starts, ends
    return Parts(text[: start.start()], text[start.end() : end.start()].strip("\n"), text[end.end() :])


def without_block(text: str) -> str:
    try:
        parts = split(text)
    except BrokenMarkers:
        return text
    return f"{parts.before}\n{parts.after}" if parts else text


def substance(block: str) -> list[str]:
    """Equal for two blocks that differ only in their news or in the order of their rows."""
    return sorted(line for line in block.split("\n") if not line.endswith(NEWS))


def _fingerprint(line: str) -> str:
    return xxh3_64_hexdigest(line.strip().encode())[:12]


def fingerprints(block: str) -> set[str]:
    return set(map(_fingerprint, block.split("\n")))


def _only_adds_to(row: str, edited: str) -> bool:
    rest = iter(edited)
    return all(character in rest for character in row)


def merge(live: Parts, block: str, own: Collection[str], row_of: Callable[[str], str]) -> Parts:
    """Put `block` on the page, and keep what people wrote inside the old one.

    `own` are the fingerprints of all lines that the bot ever wrote there. A remark in a row stays for as
    long as the bot has nothing new to say in that row. People's other lines move below the block.
    """
    theirs = [
        line for line in live.block.split("\n") if own and line.strip() and _fingerprint(line) not in own
    ]
    remarked = {row_of(line): line for line in theirs if row_of(line)}
    lines = [
        edited if (edited := remarked.get(row_of(line))) and _only_adds_to(line, edited) else line
        for line in block.split("\n")
    ]
    moved = [
        line.lstrip("| ")
        for line in theirs
        if not (row_of(line) or _TABLE_SYNTAX.match(line) or NEWS in line or line in lines)
    ]
    return Parts(live.before, "\n".join(lines), "".join(f"\n{line}" for line in moved) + live.after)

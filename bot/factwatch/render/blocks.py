"""The bot's part of a page lies between two markers. Everything else belongs to people."""

import re
from contextlib import suppress
from typing import NamedTuple

START = "<!-- factwatch:start (the bot rewrites this part; write above or below it) -->"
END = "<!-- factwatch:end -->"
NEWS = "<!-- factwatch:news -->"  # ends a line that is no reason for an edit

_START = re.compile(r"<!--\s*factwatch:start\b[^>]{0,300}-->", re.I)
_END = re.compile(r"<!--\s*factwatch:end\s*-->", re.I)


class BrokenMarkers(ValueError):
    """The bot cannot tell its own part of the page. The message says what to mend."""


class Parts(NamedTuple):
    """A page's text, split at the markers. `str` joins it again."""

    before: str
    block: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}{START}\n{self.block}\n{END}{self.after}"


def split(text: str) -> Parts | None:
    """The page's parts; None if it has no markers. Raises BrokenMarkers if it has any but one pair."""
    starts, ends = list(_START.finditer(text)), list(_END.finditer(text))
    if not starts and not ends:
        return None
    if len(starts) != 1 or len(ends) != 1 or starts[0].end() > ends[0].start():
        raise BrokenMarkers(f"it needs one <!-- factwatch:start --> and then one {END}")
    [start], [end] = starts, ends
    return Parts(text[: start.start()], text[start.end() : end.start()].strip("\n"), text[end.end() :])


def parts_of(text: str) -> Parts:
    """Like `split`, but a text without sound markers is all `before`."""
    with suppress(BrokenMarkers):
        if parts := split(text):
            return parts
    return Parts(text, "", "")

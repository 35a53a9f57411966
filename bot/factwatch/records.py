"""Records that the store hands to `wiki` and `render`, which do not import it."""

from typing import NamedTuple


class Post(NamedTuple):
    """One edit of the bot's."""

    id: int
    place: str  # the title that the config gives the page, or `notice_place`
    title: str
    page_id: int  # 0 until a new page is known to exist
    base: int  # the revision that it changed; 0 for a new page
    timestamp: int


class Fate(NamedTuple):
    """What became of a finding that was fit to publish."""

    kind: str
    outcome: str  # open, fixed, withdrawn or dismissed
    start: int
    end: int | None

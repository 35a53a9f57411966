"""What `compare` keeps of official sources."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..wikitext.values import Date


class OfficialFigure(NamedTuple):
    """A result that a source has published."""

    amount: float
    end: Date  # of its period: a year, or the day on which accounts were closed
    about: Mapping[str, str] = {}  # what its citation needs beyond the record's, such as the filing


class Record(NamedTuple):
    """What one release of a source says of one subject."""

    key: str
    name: str
    # By measure, oldest first. A figure that was restated follows the one that it replaces.
    series: Mapping[str, Sequence[OfficialFigure]]
    about: Mapping[str, str]  # for its citation
    codes: tuple[str, ...]  # those under which it is found; none is another subject's in that release

"""The facts that `compare` keeps of a page's subject. All their text is untrusted."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...records import Citation, Infobox, Source
from ...wikitext.values import Date, Quantity


class Statement(NamedTuple):
    """A statement of Wikidata that is not deprecated. It gives either a figure or a holder."""

    property: str
    quantity: Quantity | None = None  # with the date that it holds for, if it has one
    holder: str = ""  # an item's id
    start: Date | None = None
    end: Date | None = None
    ended: bool = False  # true also where the end's date is unknown
    preferred: bool = False
    scope: tuple[str, ...] = ()  # qualifiers that narrow what it is about, such as a part or a criterion
    citation: Citation | None = None
    stated_in: str = ""  # the id of the work that it cites
    since: int = 0  # the earliest time at which it is known to have stood


class Name(NamedTuple):
    """What this wiki calls an item that a statement mentions."""

    title: str = ""  # of its article here
    label: str = ""
    died: Date | None = None
    since: int = 0  # as in `Statement`


class Item(NamedTuple):
    id: str
    source: Source
    statements: Sequence[Statement]
    names: Mapping[str, Name]  # by id


class SisterPage(NamedTuple):
    """The same article in another language. Its infoboxes keep only the fields with figures or dates."""

    wiki: str  # its database name, such as "dewiki"
    language: str
    source: Source
    infoboxes: Sequence[Infobox]
    since: Mapping[str, int]  # for each field, the earliest time at which its value is known to have stood


class OutsideFacts(NamedTuple):
    item: Item
    sisters: Sequence[SisterPage]
    read_at: int  # this may be long after the end of the wiki's own data

"""The facts that `compare` keeps of a page's subject. All their text is untrusted."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from ..records import LONG, Citation, Source
from ..wikitext.values import Date, Quantity, Span

NEVER = Date(-9999, 0, 0)  # sorts what has no date first


class Standing(NamedTuple):
    """How long a fact has stood where it was read."""

    since: int = 0  # it was there at this time, and may be older
    settled: bool = False  # it was seen again after editors had time to revert it
    lasting: bool = False  # it was seen again after `LONG`, so that its free text may be repeated


def lasts_at(standings: Iterable[Standing]) -> int:
    """When the next of these facts will have stood for long, if it is seen again; 0 if all have."""
    return min((standing.since + LONG for standing in standings if not standing.lasting), default=0)


class Mark(StrEnum):
    """What is said of how a figure was found, or of its period. Each is a list of words in a language."""

    CENSUS = "censuses"
    ESTIMATE = "estimates"
    FORECAST = "forecasts"
    PART_OF_YEAR = "parts_of_year"
    ONE_COUNTRY = "domestic"
    NARROWED = "narrowing"  # any other remark in its brackets, so no language need list them


class OutsideFigure(NamedTuple):
    """A figure that Wikidata or a sister gives."""

    quantity: Quantity  # with the date that it holds for, if it has one
    citation: Citation | None = None
    stated_in: str = ""  # the item of the work that it cites
    preferred: bool = False
    scope: tuple[str, ...] = ()  # qualifiers that narrow what it measures, such as a part or a criterion
    forecast: bool = False  # its qualifiers or its references say so
    standing: Standing = Standing()
    marks: tuple[Mark, ...] = ()
    period: Span | None = None  # that it covers, if both ends are given
    is_bare_dollar: bool = False  # it was read as US dollars, though its text does not say which

    def dated(self, as_of: Date | None, marks: tuple[Mark, ...]) -> "OutsideFigure":
        """The figure with the date that another field gives it, and with what that field says of it."""
        return self._replace(quantity=self.quantity._replace(as_of=as_of), marks=self.marks + marks)


class Term(NamedTuple):
    """The time for which someone or something held a place: a mayor, a club, a league."""

    holder: str  # an item; "" if the place is vacant or the holder unknown
    start: Date | None = None
    end: Date | None = None
    ended: bool = False  # true also where the date of the end is unknown
    preferred: bool = False
    citation: Citation | None = None
    stated_in: str = ""
    standing: Standing = Standing()
    is_acting: bool = False


class OutsideDate(NamedTuple):
    """The date of an event, such as a birth."""

    date: Date
    preferred: bool = False
    citation: Citation | None = None
    stated_in: str = ""
    standing: Standing = Standing()


class Name(NamedTuple):
    """What this wiki calls an item that a statement mentions."""

    title: str = ""  # of its article here
    label: str = ""
    died: Date | None = None
    standing: Standing = Standing()


class Statements(NamedTuple):
    """An item's latest statements that are not deprecated, by property."""

    figures: Mapping[str, Sequence[OutsideFigure]]
    terms: Mapping[str, Sequence[Term]]
    is_person: bool = False
    dates: Mapping[str, Sequence[OutsideDate]] = {}
    codes: Mapping[str, Sequence[str]] = {}  # what official sources call it

    @property
    def facts(self) -> list[OutsideFigure | Term | OutsideDate]:
        """All its figures, terms and dates."""
        groups = self.figures, self.terms, self.dates
        return [fact for group in groups for facts in group.values() for fact in facts]

    @property
    def mentions(self) -> set[str]:
        """The items whose names are needed."""
        holders = {term.holder for terms in self.terms.values() for term in terms}
        return (holders | {fact.stated_in for fact in self.facts}) - {""}


class BoxFigures(NamedTuple):
    """The figures and dates of an infobox, by field."""

    template: str
    figures: Mapping[str, Sequence[OutsideFigure]]  # several, where a value gives several years
    dates: Mapping[str, Date]  # of the fields that name one date and no other figure; a bare 1850 is in both
    marks: Mapping[str, tuple[Mark, ...]] = {}  # of those fields, for the figures that they date

    def dated(self, figure: OutsideFigure, dated_by: str) -> OutsideFigure:
        """One of its figures. If that has no date, it gets that of the field `dated_by`."""
        if figure.quantity.as_of:
            return figure
        return figure.dated(self.dates.get(dated_by), self.marks.get(dated_by, ()))


class SisterPage(NamedTuple):
    """The same article in another language."""

    wiki: str  # its database name, such as "dewiki"
    source: Source
    boxes: Sequence[BoxFigures]


class OutsideFacts(NamedTuple):
    """All that other wikis say of one article's subject."""

    source: Source  # the item's revision
    statements: Statements
    names: Mapping[str, Name]  # by item
    sisters: Sequence[SisterPage]

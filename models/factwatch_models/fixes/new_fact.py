"""What a part of an article should say, and why that cannot always be written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ..document import Category
from ..records import Citation, Replacement, Source
from ..wikitext.values import Date, Value


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """What a part of an article should say."""

    value: Value
    source: Source  # the revision or the publication that says so
    replaces: Value | None = None  # in a sentence, a category or a list of holders, the value that is wrong
    alike: Sequence[Category] = ()  # further categories that give it
    beside: Sequence[Replacement] = ()  # what else in the text must change with it
    into: str = ""  # another field of the infobox that takes the value; an absent one is modelled on the part
    others: Mapping[str, Value] = field(default_factory=dict)  # by field: its date, or further figures
    moves: Mapping[str, float] = field(default_factory=dict)  # by field: the exact change in the last year
    lines: Sequence[tuple[Value, float]] = ()  # to add below the old figure, each with its move
    following: Mapping[str, Value] = field(default_factory=dict)  # by field: a rank, a word for the change
    dated_as: str = ""  # the source's own words for the date, such as "Fall 2023"
    period_end: Date | None = None  # for a footnote that dates the figures more exactly than they do
    reference_field: str = ""  # the field that holds the value's references, if it has none of its own
    url: str = ""  # of the source, if that is not this wiki
    citation: Citation | None = None  # what the source cites; of an official one, itself
    moves_to: str = ""  # the field that takes the part's whole list, which leaves the part empty
    is_acting: bool = False  # the new holder only stands in
    is_census: bool = False
    is_estimate: bool = False
    is_slip: bool = False  # only the figure was miscopied, so its date and its source stay
    refusal: "Refusal | None" = None  # if its detector already knows why it cannot be written
    further: Sequence["Proposal"] = ()  # for other fields of the infobox, from other sources


class Refusal(StrEnum):
    """Why a proposal has no fix. Each names a message for editors."""

    MARKUP = "no_fix_markup"
    LEAD = "no_fix_lead"
    SHARED_DATE = "no_fix_shared_date"
    DEPENDENTS = "no_fix_dependents"
    SOURCE = "no_fix_source"


class NoFix(Exception):
    """The whole fact cannot be written for sure."""

    def __init__(self, why: Refusal = Refusal.MARKUP) -> None:
        self.why = why

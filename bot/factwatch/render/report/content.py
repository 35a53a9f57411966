"""What a report says, before it is laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from factwatch_models.corrections.insights import Insights
from factwatch_models.records import Correction, Finding, Rule
from factwatch_models.research.backtest.evaluation import Score

from ...records import Fate

Files = dict[str, bytes]  # by their paths in the report's folder
MAX_EVENTS = 8  # the newest of each lane


class Event(NamedTuple):
    """A change of a field, as a timeline shows it."""

    time: int
    revision: int
    text: str | None  # None if it may not be quoted; "" for a reference on its own


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The part of a report that quotes the wiki."""

    findings: Sequence[Finding]
    # By a finding's code: the events of its field, then those of the fields that it depends on.
    timelines: Mapping[str, Mapping[str, Sequence[Event]]]
    entries: Sequence[Correction]
    rules: Sequence[Rule]
    unchecked_findings: int = 0  # this and the next are left out for want of a recheck
    unchecked_entries: int = 0


@dataclass(frozen=True, kw_only=True)
class Content(Selection):
    """Whatever is in here gets written, so a public report's content holds nothing private."""

    host: str
    base: str  # the URL of the wiki's main page
    as_of: int  # the end of the data; 0 if there is none
    private: bool
    rechecked_at: int  # 0 if the wiki was not asked
    projects: Mapping[int, Sequence[str]]  # by page; empty if the database has no projects
    held_findings: int  # left out as too weak or too new
    withheld_entries: int  # left out whatever a recheck says
    foreign: str  # why names in prose are not mined, or ""
    unmined: bool
    insights: Insights
    fates: Sequence[Fate]
    called_wrong: Mapping[str, int]  # findings of each kind, by established editors
    backtest: Sequence[Score]
    quick_backtest: bool  # made for this report, without the learned predictor

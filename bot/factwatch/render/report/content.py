"""What a report says, before it is laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from factwatch_models.akb.insights import Insights
from factwatch_models.records import Correction, Finding, Rule
from factwatch_models.stale.backtest.evaluation import Score

Files = dict[str, bytes]  # by their paths in the report's folder

# What each kind of evidence means, for readers who meet its name for the first time.
KINDS = {
    "relation": "A figure no longer follows from the fields that it is worked out from.",
    "as-of": "A figure and its date or source have parted ways.",
    "co-change": "A field that usually changes with this one has changed.",
    "prose": "The article's text was updated, and the infobox was not.",
    "laggard": "Most articles with this infobox have moved on.",
    "overdue": "A date has passed, or regular updates have stopped.",
    "known-mistake": "Editors have corrected the same claim before.",
}


class Event(NamedTuple):
    time: int
    revision: int  # 0 if it is not known
    text: str


class Lane(NamedTuple):
    """One line of a timeline, oldest first."""

    name: str
    events: Sequence[Event]


class Outcome(NamedTuple):
    kind: str
    outcome: str
    start: int
    end: int | None


@dataclass(frozen=True)
class Content:
    """Whatever is in here gets written, so a public report's content holds nothing private."""

    host: str
    base: str  # the URL of the wiki's main page
    as_of: int  # the end of the data; 0 if there is none
    private: bool
    rechecked_at: int  # 0 if the wiki was not asked

    findings: Sequence[tuple[Finding, Sequence[Lane]]]  # the field's lane, then its triggers'
    projects: Mapping[int, Sequence[str]]  # by page; empty if the database has no projects
    held_findings: int  # left out as too weak, or dismissed
    unchecked_findings: int  # known mistakes, left out for want of a recheck

    entries: Sequence[Correction]
    unchecked_entries: int  # left out for want of a recheck
    withheld_entries: int  # left out whatever a recheck says
    foreign: str  # why the wiki is not mined, or ""
    unmined: bool
    insights: Insights

    outcomes: Sequence[Outcome]
    rules: Sequence[Rule]
    backtest: Sequence[Score]
    quick_backtest: bool  # made for this report, without the learned predictor

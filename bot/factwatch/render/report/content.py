"""What a report says, before it is laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from factwatch_models.corrections.insights import Insights
from factwatch_models.findings.evidence import Measured
from factwatch_models.records import Correction, Finding, Rule, Tier
from factwatch_models.research.backtest.evaluation import Score

Files = dict[str, bytes]  # by their paths in the report's folder
MAX_EVENTS = 8  # the newest of each lane


class Event(NamedTuple):
    time: int
    revision: int
    text: str | None  # None if it may not be quoted; "" for a reference on its own


class Lane(NamedTuple):
    """One line of a timeline, oldest first."""

    name: str
    events: Sequence[Event]


class Listed(NamedTuple):
    finding: Finding
    lanes: Sequence[Lane]  # its field's, then those of the fields that it depends on


class Fate(Protocol):
    """What became of a finding that was fit to publish."""

    @property
    def kind(self) -> str: ...
    @property
    def outcome(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int | None: ...


class TrackRecord(NamedTuple):
    """How often a kind of finding was right."""

    kind: str
    tier: Tier
    description: str
    measured: Measured
    unproven: str  # why it is not listed, or ""
    fixed: int  # on this wiki
    wrong: int  # as established editors called them


@dataclass(frozen=True, kw_only=True)
class Content:
    """Whatever is in here gets written, so a public report's content holds nothing private."""

    host: str
    base: str  # the URL of the wiki's main page
    as_of: int  # the end of the data; 0 if there is none
    private: bool
    rechecked_at: int  # 0 if the wiki was not asked

    findings: Sequence[Listed]
    projects: Mapping[int, Sequence[str]]  # by page; empty if the database has no projects
    held_findings: int  # left out as too weak or too new
    unchecked_findings: int  # left out for want of a recheck

    entries: Sequence[Correction]
    unchecked_entries: int  # left out for want of a recheck
    withheld_entries: int  # left out whatever a recheck says
    foreign: str  # why the wiki is not mined, or ""
    unmined: bool
    insights: Insights

    standings: Sequence[TrackRecord]
    fates: Sequence[Fate]
    rules: Sequence[Rule]
    backtest: Sequence[Score]
    quick_backtest: bool  # made for this report, without the learned predictor

    @property
    def descriptions(self) -> dict[str, str]:
        """What each kind of finding means."""
        return {record.kind: record.description for record in self.standings}

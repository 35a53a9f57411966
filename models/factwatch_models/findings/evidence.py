"""What a detector is, what it sees and what it gives.

Each module under `detectors` that has a `DETECTOR` is one kind of evidence. Nothing else needs to know of it.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..document import Article, Box, Field, Part
from ..fixes import Proposal
from ..records import DAY, Quote, Repeat, Rule, Source, Tier
from ..wikitext.values import Value
from .official_facts import Record
from .outside_facts import OutsideFacts

FOLLOW = 28 * DAY  # how long editors get to bring the rest of a page in line
LEAD = 7 * DAY  # a partner may also have changed this much earlier
LEAPT = "a figure that it rests on moved further than time explains, so that edit may be the wrong one"
MIN_PAGES = 3  # a habit of fewer pages is no rule
_PROBES = 60  # edited pages that are enough to tell whether a field varies


class Clock(NamedTuple):
    """The moment at which articles are judged."""

    now: int
    end: int  # of the data; silence after it is no evidence


class Library:
    """What a detector can look up besides the article at hand. This one has nothing."""

    def article(self, title: str) -> Article | None:
        """Another article of this wiki, if it was read."""
        return None

    def holder(self, title: str) -> Article | None:
        """The article of a holder whom Wikidata names. If it was not read, `compare` will read it."""
        return self.article(title)

    def outside(self, page_id: int) -> OutsideFacts | None:
        """What Wikidata and other languages say of a page's subject."""
        return None

    @property
    def official_sources(self) -> Collection[str]:
        """The names of the official sources that were read."""
        return ()

    def official(self, source: str, codes: Collection[str]) -> Sequence[Record]:
        """An official source's records that have one of these codes, the newest release first."""
        return ()

    def repeats(self, page_id: int) -> Sequence[Repeat]:
        """The known mistakes that a page states."""
        return ()


class Rulebook:
    """Rules, by kind, template and field."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._rules: dict[tuple[str, str, str | None], list[Rule]] = defaultdict(list)
        self.add(rules)

    def add(self, rules: Iterable[Rule]) -> None:
        """Take in more rules."""
        for rule in rules:
            self._rules[rule.kind, rule.template, None].append(rule)
            self._rules[rule.kind, rule.template, rule.field].append(rule)

    def of(self, kind: str, template: str, field: str | None = None) -> Sequence[Rule]:
        """A template's rules, or those of one of its fields. The template "" has those that hold for all."""
        return self._rules.get((kind, template, field), ())


@dataclass(frozen=True, eq=False, kw_only=True)
class Context:
    """What a detector has besides the article, which brings its own profile."""

    clock: Clock
    rules: Rulebook = dataclasses.field(default_factory=Rulebook)
    library: Library = dataclasses.field(default_factory=Library)

    def fields_with_rules(self, boxes: Iterable[Box], kind: str) -> Iterator[tuple[Field, Rule]]:
        """Each filled field of the infoboxes that a rule of this kind is about, with that rule."""
        for box in boxes:
            for rule in self.rules.of(kind, box.family):
                if field := box.filled.get(rule.field):
                    yield field, rule


def _changed_late(field: Field) -> bool:
    """Early changes mostly mend a value that was copied from another page."""
    start = field.changes[0].timestamp + FOLLOW
    return any(step.time > start and (step.is_update or not step.value.text) for step in field.steps)


@dataclass(eq=False, kw_only=True)
class Sample:
    """The infoboxes of one template, to learn from: all, or a fair sample. It may be a single one.

    `context.rules` has what the detectors that learn first have found for this template.
    """

    template: str
    boxes: Sequence[Box]
    context: Context
    min_changes: int = 1  # updates that a page's field needs, to teach which others follow it

    @property
    def end(self) -> int:
        """The end of the data."""
        return self.context.clock.end

    @cached_property
    def fields(self) -> dict[str, list[Field]]:
        """Each field that any of the infoboxes ever had, by its name."""
        fields = defaultdict(list)
        for box in self.boxes:
            for name, field in box.fields.items():
                fields[name].append(field)
        return dict(fields)

    @cached_property
    def live(self) -> set[str]:
        """The fields that vary: on several pages they changed long after they were written."""
        live = set()
        for name, found in self.fields.items() if any(box.was_edited for box in self.boxes) else ():
            edited = [field for field in found if field.was_edited]
            if len(edited) >= (needed := max(MIN_PAGES, len(found) / 100)):
                probed = edited[:: max(1, min(len(edited) // _PROBES, int(needed // MIN_PAGES)))]
                changed = sum(any(step.news for step in field.steps) for field in probed)
                if sum(map(_changed_late, probed)) >= max(needed * len(probed) / len(edited), changed / 3):
                    live.add(name)
        return live

    def rule(
        self, kind: str, field: str, hits: int, trials: int, trigger: str = "", form: str = "", **terms: Any
    ) -> Rule:
        """A rule of this template, with the support that its counts prove."""
        named = Rule(kind=kind, template=self.template, field=field, trigger=trigger, form=form, terms=terms)
        return named.proven_by(hits, trials)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """A detector's case against a part of an article, before it is weighed.

    Besides `facts` and `quotes`, its message can use {field}, {value}, {date} (of `since`), {hits},
    {trials} and {expected}.
    """

    part: Part
    message: str
    since: int  # when the value went stale, as far as is known
    rule: Rule | None = None  # that was learned, or that a profile gives
    case: str = ""  # without a rule: which of the kind's patterns this is. Votes count for each apart
    confidence: float | None = None  # by default the rule's support, or else the kind's confidence
    facts: Mapping[str, str | int] = dataclasses.field(default_factory=dict)  # never a wiki's free text
    quotes: Mapping[str, Quote] = dataclasses.field(default_factory=dict)
    sources: Sequence[Source] = ()  # the edits or pages that the message tells of, and no others
    premises: Sequence[Part] = ()  # the other parts of the article that it depends on
    proposal: Proposal | None = None
    remarks: Sequence[str] = ()  # further messages, which have no placeholders
    shows: Value | None = None  # what the row shows of a sentence or a category, in place of all of it
    overdue: float = 0.0  # as in `Reason`
    doubt: str = ""  # a reason to hold it back, whatever the rule's support; in the bot's own words
    asks_for_date: bool = False  # as in `Reason`
    ready_at: int = 0  # until then it is too new to trust, even if the edits that it rests on have settled


class Measured(NamedTuple):
    """How many of a kind's rows were true on real data. benchmarks/README.md has the methods."""

    true: int
    judged: int
    by_replay: bool = False  # of real edits, and not by an audit of listed rows

    @property
    def share(self) -> float:
        """The true rows' share; 0 if none was judged."""
        return self.true / self.judged if self.judged else 0.0


_UNMEASURED = Measured(true=0, judged=0)


@dataclass(frozen=True, kw_only=True)
class Detector:
    """One kind of evidence."""

    kind: str
    description: str  # for readers who meet its name for the first time
    tier: Tier
    order: int  # of several reasons against a place, the lowest comes first: it is the quickest to check
    messages: Mapping[str, str]  # each sentence in English, by the name under which operators translate it
    check: Callable[[Article, Context], Iterable[Evidence]]  # called for every article, with or without rules
    measured: Measured = _UNMEASURED  # a kind is held back until this vouches for it
    confidence: float = 0.9  # of evidence that has no rule
    threshold: float = 0.0  # the confidence that it takes to be published
    group: str = ""  # kinds that look at the same thing share this name, and do not add up
    reads_text: bool = False  # so an edit of the text can be the fix of a field
    learn: Callable[[Sample], Iterable[Rule]] | None = None
    learns_first: bool = False  # because others learn from its rules
    # Given its rules of all templates, gives those to keep: it may add up what small templates showed.
    pool: Callable[[Sequence[Rule]], Iterable[Rule]] = list
    # For `explain`: why it has nothing against a field, as a sentence for editors, or "".
    why_not_listed: Callable[[Box, str, Context], str] | None = None

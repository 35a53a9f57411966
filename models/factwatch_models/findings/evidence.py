"""What a detector is, what it sees and what it gives.

Each module of this package that has a `DETECTOR` is one kind of evidence. Nothing else needs to know of it.
"""

import dataclasses
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from ..detectors.outside.facts import OutsideFacts
from ..document.document import Box, PageFacts
from ..history.timeline import Field
from ..records import DAY, Citation, Quote, Repeat, Rule, Source, Tier
from ..wikitext.values import Value
from .support import support

FOLLOW = 28 * DAY  # how long editors get to bring the rest of a page in line
LEAD = 7 * DAY  # a partner may also have changed this much earlier
MIN_PAGES = 3  # a habit of fewer pages is no rule
_PROBES = 60  # edited pages that are enough to tell whether a field varies


class Clock(NamedTuple):
    now: int
    end: int  # of the data; silence after it is no evidence


class Library(Protocol):
    """What a detector can look up besides the page at hand."""

    def page(self, title: str) -> PageFacts | None:
        """Another article of this wiki, if it was read."""

    def outside(self, page_id: int) -> OutsideFacts | None:
        """What Wikidata and other languages say of a page's subject."""

    def repeats(self, page_id: int) -> Sequence[Repeat]:
        """The known mistakes that a page states."""


class Rulebook:
    """Rules, by kind and template."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._rules: dict[tuple[str, str], list[Rule]] = defaultdict(list)
        self.add(rules)

    def add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            self._rules[rule.kind, rule.template].append(rule)

    def of(self, kind: str, template: str) -> Sequence[Rule]:
        """The template "" has the rules that hold for all."""
        return self._rules.get((kind, template), ())


@dataclass(frozen=True, kw_only=True)
class Context:
    """The profile and the reader of values come with each page."""

    clock: Clock
    rules: Rulebook
    library: Library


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
        return self.context.clock.end

    @cached_property
    def fields(self) -> dict[str, list[tuple[Box, Field]]]:
        fields = defaultdict(list)
        for box in self.boxes:
            for name, field in box.fields.items():
                fields[name].append((box, field))
        return dict(fields)

    @cached_property
    def live(self) -> set[str]:
        """The fields that vary: on several pages they changed long after they were written."""
        live = set()
        for name, found in self.fields.items() if any(box.was_edited for box in self.boxes) else ():
            edited = [field for _, field in found if field.was_edited]
            if len(edited) >= (needed := max(MIN_PAGES, len(found) / 100)):
                probed = edited[:: max(1, min(len(edited) // _PROBES, int(needed // MIN_PAGES)))]
                changed = sum(any(step.news for step in field.steps) for field in probed)
                if sum(map(_changed_late, probed)) >= max(needed * len(probed) / len(edited), changed / 3):
                    live.add(name)
        return live

    def rule(
        self,
        kind: str,
        field: str,
        *,
        hits: int,
        trials: int,
        trigger: str = "",
        form: str = "",
        **terms: Any,
    ) -> Rule:
        """A rule of this template, with the support that its counts prove."""
        return Rule(
            kind=kind,
            template=self.template,
            field=field,
            trigger=trigger,
            form=form,
            hits=hits,
            trials=trials,
            support=support(hits, trials),
            terms=terms,
        )


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """What a field should say. The patch is made from it."""

    value: Value
    source: Source  # the revision that says so
    others: Mapping[str, Value] = dataclasses.field(default_factory=dict)  # such as the field that dates it
    reference_field: str = ""  # the field that holds the value's references, if it has none of its own
    url: str = ""  # of the source, if that is on another wiki
    citation: Citation | None = None  # what the source cites


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """A detector's case against a field, before it is weighed.

    Besides `facts` and `quotes`, its message can use {field}, {value}, {date} (of `since`), {hits},
    {trials} and {expected}.
    """

    box: Box | None  # None in prose
    field: str = ""
    sentence: str = ""  # in prose, what is wrong
    rule: Rule  # its support is the confidence; a detector that learns nothing makes its own
    message: str
    facts: Mapping[str, str | int] = dataclasses.field(default_factory=dict)  # never a wiki's free text
    quotes: Mapping[str, Quote] = dataclasses.field(default_factory=dict)
    since: int  # when the value went stale, as far as is known
    sources: Sequence[Source] = ()  # the edits or pages that the message tells of, and no others
    premises: Iterable[str] = ()  # the box's other fields that it depends on
    proposal: Proposal | None = None
    overdue: float = 0.0  # as in `Reason`
    doubt: str = ""  # a reason to hold it back, whatever the rule's support; in the bot's own words
    ready_at: int = 0  # until then, a source on another wiki is too new to trust


@dataclass(frozen=True, kw_only=True)
class Detector:
    kind: str
    tier: Tier
    order: int  # of several reasons against a field, the lowest comes first: it is the quickest to check
    messages: Mapping[str, str]  # each sentence in English, by the name under which operators translate it
    check: Callable[[PageFacts, Context], Iterable[Evidence]]  # called for every page, with or without rules
    threshold: float = 0.0  # the support that it takes to be published
    audited: float | None = None  # the share of true rows in its audit on real data, if it had one
    witness: str = ""  # kinds that look at the same thing share this name, and do not add up
    reads_text: bool = False  # so an edit of the text can be the fix
    learn: Callable[[Sample], Iterable[Rule]] | None = None
    learns_first: bool = False  # because others learn from its rules
    # Given its rules of all templates, gives those to keep: it may add up what small templates showed.
    pool: Callable[[Sequence[Rule]], Iterable[Rule]] | None = None
    # For `explain`: why it has nothing against a field, as a sentence for editors, or "".
    clears: Callable[[Box, str, Context], str] | None = None


def year_of(timestamp: int) -> int:
    return time.gmtime(timestamp).tm_year


def edited_boxes(page: PageFacts, kind: str, context: Context) -> Iterator[tuple[Box, Sequence[Rule]]]:
    """The page's infoboxes that have a history and rules of a kind, with those rules."""
    for box in page.boxes:
        if box.was_edited and (rules := context.rules.of(kind, box.family)):
            yield box, rules

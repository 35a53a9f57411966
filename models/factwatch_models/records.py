"""The values that pass between the layers. Times are seconds since 1970, in UTC."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

DAY = 86_400
YEAR = 365 * DAY


class Revision(NamedTuple):
    """One revision, from a dump or the API. Hidden or blank text is "", and means unknown."""

    id: int
    timestamp: int
    user: str
    comment: str
    text: str
    hidden: bool = False


class Infobox(NamedTuple):
    """An infobox's non-empty fields, as trimmed wikitext without comments."""

    template: str
    fields: Mapping[str, str]


class FieldChange(NamedTuple):
    """A field that a revision added (`old` is ""), removed (`new` is "") or updated.

    `box` numbers the page's infoboxes, and follows one through moves and renames. The field ""
    records a new template name.
    """

    revision: int
    timestamp: int
    box: int
    template: str
    field: str
    old: str
    new: str


class Swap(NamedTuple):
    """A name or number that a revision replaced in a sentence. All but `sources` is plain text."""

    revision: int
    timestamp: int
    kind: str  # "entity" or "number"; a date is a number
    old: str
    new: str
    old_sentence: str
    new_sentence: str
    start: int  # of `old` in `old_sentence`
    old_link: str  # where the words linked to, or ""
    new_link: str
    others: int  # further swaps in the same sentence
    sources: str  # the references that the revision added to the sentence


class Rule(NamedTuple):
    """A pattern learned from the wiki's history. It held in `hits` of `trials` cases."""

    kind: str
    template: str
    field: str  # the field that the rule may call stale
    trigger: str  # the field or fields that it looks at
    form: str  # which of its kind's patterns this is
    hits: int
    trials: int
    support: float  # a lower confidence bound on hits / trials

    @property
    def name(self) -> str:
        return "|".join(self[:5])


@dataclass(frozen=True, slots=True)
class Reason:
    """One piece of evidence against a field."""

    kind: str
    rule: str  # stable across trainings, so that outcomes can count against it
    wording: str  # the sentence in English, with {placeholders}
    message: str  # names the wording, for translations
    facts: Mapping[str, str]  # plain text from the wiki, for the placeholders
    confidence: float
    since: int
    revisions: tuple[int, ...]
    expected: str = ""
    # Other fields of the infobox, with the values that the reason depends on.
    premises: Mapping[str, str] = field(default_factory=dict)
    held: str = ""  # why it is not fit to publish; "" if it is

    @property
    def sentence(self) -> str:
        return self.wording.format_map(self.facts)

    def rank(self) -> tuple[bool, float]:
        """Sorts the best reason first."""
        return bool(self.held), -self.confidence


@dataclass(frozen=True, slots=True)
class Finding:
    """A field that looks out of date, with its reasons, best first.

    A finding about prose has `box` -1, no template or field, and the sentence as its value.
    """

    page_id: int
    page: str
    box: int
    template: str
    field: str
    value: str  # wikitext, as in `Infobox.fields`
    reasons: tuple[Reason, ...]

    @property
    def best(self) -> Reason:
        return self.reasons[0]

    @property
    def shown(self) -> tuple[Reason, ...]:
        """The reasons that editors see: never a held one beside one that is fit to publish."""
        return tuple(reason for reason in self.reasons if not reason.held) or self.reasons[:1]

    @property
    def revisions(self) -> tuple[int, ...]:
        return tuple(sorted({revision for reason in self.shown for revision in reason.revisions}))


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str


@dataclass(frozen=True, slots=True)
class Correction:
    """An entry of the anti-knowledge base: a mistake, and the edit that corrected it. All is plain text.

    Nothing public may show one that is not `publishable`, or whose `revisions` were not just seen
    to be visible.
    """

    page_id: int
    page: str
    revision: int
    parent: int  # the revision before, which holds the mistake
    timestamp: int
    kind: str  # "entity", "number" or "infobox"
    old: str
    new: str
    old_sentence: str  # of an infobox value, "field: value"
    new_sentence: str
    mistake: Triple
    correction: Triple
    old_hits: int = 0
    new_hits: int = 0
    score: float = 0.0
    confidence: float = 0.0
    living: bool = True  # about a living person, or possibly so
    settled: bool = False  # whether editors have had time to revert it
    evidence: tuple[str, ...] = ()  # what raised or lowered the confidence

    @property
    def revisions(self) -> tuple[int, int]:
        return self.parent, self.revision

    @property
    def publishable(self) -> bool:
        return self.settled and not self.living

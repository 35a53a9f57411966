"""The values that pass between the layers. Times are seconds since 1970, in UTC."""

import dataclasses
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from .support import support

DAY = 86_400
YEAR = 365 * DAY
LONG = 30 * DAY  # what has stood this long is not passing vandalism
EMPTIED = "–"  # the value that a reason proposes for a field that is to be empty


def day(timestamp: int) -> str:
    """The date in UTC, such as "2021-03-01"."""
    return time.strftime("%Y-%m-%d", time.gmtime(timestamp))


def year_of(timestamp: int) -> int:
    """The year in UTC."""
    return time.gmtime(timestamp).tm_year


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


class PageHistory(NamedTuple):
    """What stood of a page's history at some moment, oldest first."""

    id: int
    title: str
    changes: Sequence[FieldChange]
    swaps: Sequence[Swap] = ()
    prose_edits: Sequence[int] = ()  # their times


class PlaceKind(StrEnum):
    """What in an article a finding is about."""

    FIELD = "field"
    SENTENCE = "sentence"
    CATEGORY = "category"
    ARGUMENT = "argument"  # of a template inside a field


class Place(NamedTuple):
    """Where something stands in an article. A sentence or a category is told from others by its words."""

    kind: PlaceKind
    box: int = 0  # this and the next are those of a field, or of the field that holds an argument
    field: str = ""
    argument: str = ""  # the numbers of the template's parameters, such as "4-6"

    @property
    def name(self) -> str:
        """What a finding's code calls it. It stays when an infobox moves."""
        other = {PlaceKind.CATEGORY: "|category", PlaceKind.ARGUMENT: f"|{self.argument}"}
        return self.field + other.get(self.kind, "")


class Excerpt(NamedTuple):
    """What stands at a place: wikitext without comments, a category's name, or a sentence's plain text."""

    place: Place
    text: str


class Replacement(NamedTuple):
    """One part of a fix: the wikitext at a place, and what is to stand there."""

    place: Place
    old: str
    new: str


class Tier(StrEnum):
    """How much is known against a value."""

    STALE = "stale"  # something shows that the value is wrong or superseded
    DUE = "due"  # the value is old and its subject goes on, so a newer one probably exists


class Hold(StrEnum):
    """Why a reason is not fit to publish."""

    UNSETTLED = "unsettled"  # an edit that it rests on may yet be reverted
    LAPSING = "lapsing"  # an edit that may yet be reverted took its evidence away
    WEAK = "weak"  # its rule is not proven
    DOUBTED = "doubted"  # its detector sees another explanation
    MUTED = "muted"
    DISMISSED = "dismissed"


class Outcome(StrEnum):
    """What became of a finding."""

    OPEN = "open"
    FIXED = "fixed"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """A pattern that was learned from the wiki, or that a profile gives. It held in `hits` of `trials` cases.

    `trigger` and `form` only name and describe it. What its detector reads back is in `terms`, as JSON.
    """

    kind: str
    template: str  # "" for a rule of all templates
    field: str  # the field that the rule may call stale
    trigger: str = ""  # what else it looks at
    form: str = ""  # which of its kind's patterns this is
    hits: int = 0
    trials: int = 0
    support: float = 0.0  # a lower confidence bound on hits / trials
    terms: Mapping[str, Any] = dataclasses.field(default_factory=dict, hash=False)

    def proven_by(self, hits: int, trials: int) -> "Rule":
        """The same rule with these counts, and the support that they prove."""
        return dataclasses.replace(self, hits=hits, trials=trials, support=support(hits, trials))

    @property
    def name(self) -> str:
        """Stable across trainings, so that editors' verdicts can count against it."""
        return "|".join((self.kind, self.template, self.field, self.trigger, self.form))


class Source(NamedTuple):
    """A revision that evidence rests on, or an official publication."""

    page_id: int  # 0 on another wiki
    title: str
    revision: int  # 0 if it is not known
    timestamp: int
    wiki: str = ""  # "" for this wiki; else the URL of the other's index.php, or of the publication
    is_official: bool = False  # so not anyone can write it, and nothing in it is ever hidden


class Quote(NamedTuple):
    """Words from a wiki. Anyone may have written them, so only `findings.quoting` lets them out in public."""

    text: str  # plain
    own_words: str  # the figures and dates in it, as the bot spells them; "" if it has none
    source: Source  # the revision that wrote these words; if that is unknown, the first known to hold them
    until: int | None = None  # when an edit replaced them; None while they stand


class Citation(NamedTuple):
    """What another page cites for a value. Untrusted, like all outside text."""

    url: str  # the address to link: the archive's, if the page is gone
    title: str = ""
    site: str = ""
    publisher: str = ""
    published: str = ""  # this and the other dates are ISO 8601
    accessed: str = ""  # when someone really looked at it
    archive: str = ""
    archived: str = ""
    dead_url: str = ""  # where it was, if it is gone
    is_usurped: bool = False  # another site has taken that address
    author: str = ""
    page: str = ""
    language: str = ""


CITED = "cited"  # among a reason's quotes, the address that the old value cites
WITHHELD = Citation(url="")  # something is cited, but its address and title may not be repeated


@dataclass(frozen=True, slots=True, kw_only=True)
class Reason:
    """One piece of evidence against a place, weighed."""

    kind: str
    tier: Tier
    rule: str  # its name
    message: str  # names the wording, for translations
    wording: str  # the sentence in English, with {placeholders}
    facts: Mapping[str, str]  # for placeholders: counts, dates and fields' names, in the bot's own words
    quotes: Mapping[str, Quote]  # for placeholders: a wiki's words; "expected" is the proposed value
    confidence: float
    since: int
    sources: tuple[Source, ...]  # the edits or pages that the sentence tells of, oldest first
    premises: tuple[Excerpt, ...] = ()  # what else in the article the reason depends on
    fix: tuple[Replacement, ...] = ()
    no_fix: str = ""  # names the message that says why a proposed value has no fix
    url: str = ""  # where the proposed value comes from, if that is not this wiki
    citation: Citation | None = None  # what is cited there
    remarks: Mapping[str, str] = dataclasses.field(default_factory=dict)  # further sentences, by their names
    overdue: float = 0.0  # in the `due` tier: the value's age, divided by how long such values keep
    asks_for_date: bool = False  # so a new date alone is its fix, though the figure stays
    ready_at: int = 0  # when all that it rests on will have settled; 0 if it has
    hold: Hold | None = None
    held: str = ""  # the hold, in words
    # What `findings.evidence.Detector` says of its kind:
    order: int = 0
    group: str = ""
    reads_text: bool = False
    audited: float = 0.0  # the share of true rows in its audit; 0 if it had none

    @property
    def patch(self) -> dict[str, str]:
        """The part of the fix that is in fields: each one's new wikitext."""
        return {part.place.field: part.new for part in self.fix if part.place.kind is PlaceKind.FIELD}

    @property
    def expected(self) -> str:
        """The proposed value as plain text; "" if there is none."""
        return self.quotes["expected"].text if "expected" in self.quotes else ""

    @property
    def cited_page(self) -> str:
        """The address that the old value cites, where there is no new one to propose; or ""."""
        return self.quotes[CITED].text if CITED in self.quotes else ""

    @property
    def sentence(self) -> str:
        """The wording with its placeholders filled in. Its quotes are not yet fit to publish."""
        quoted = {name: quote.text for name, quote in self.quotes.items()}
        return " ".join([self.wording.format_map({**self.facts, **quoted}), *self.remarks.values()])

    @property
    def rests_on(self) -> set[Source]:
        """Every revision that it tells of or quotes."""
        return {*self.sources, *(quote.source for quote in self.quotes.values())}

    @property
    def is_outside(self) -> bool:
        """Whether it rests on another wiki."""
        return any(source.wiki and not source.is_official for source in self.sources)

    @property
    def is_official(self) -> bool:
        """Whether it rests on an official publication."""
        return any(source.is_official for source in self.sources)


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """A place whose value looks wrong or out of date, with its reasons, best first."""

    code: str  # names it on the ignore page and in the ledger, for as long as the value means the same
    page_id: int
    page: str
    place: Place
    template: str  # of its infobox, if it is in one
    value: str  # as in `Excerpt`
    quote: Quote  # the value as readers see it
    reasons: tuple[Reason, ...]

    @property
    def field(self) -> str:
        """The field that it is in; "" for a sentence or a category."""
        return self.place.field

    @property
    def excerpt(self) -> Excerpt:
        """Its place, and what stands there."""
        return Excerpt(self.place, self.value)

    def fields_beside(self, reason: Reason) -> dict[str, str]:
        """The other fields of its own infobox that a reason depends on, with their wikitext."""
        own = PlaceKind.FIELD, self.place.box
        return {place.field: text for place, text in reason.premises if self.field and place[:2] == own}

    @property
    def best(self) -> Reason:
        """The strongest reason. Raises IndexError if the finding has none."""
        return self.reasons[0]

    @property
    def tier(self) -> Tier:
        """The tier of its best reason."""
        return self.best.tier

    @property
    def shown(self) -> tuple[Reason, ...]:
        """The reasons that editors see: the best two, but never a held one beside one that is not.

        That a value is due adds nothing to a proposal of the newer one, nor to another such reason.
        """
        best, *others = self.reasons
        if best.tier is Tier.DUE or best.expected:
            others = [reason for reason in others if reason.tier is not Tier.DUE]
        return (best, *(reason for reason in others if not reason.hold))[:2]

    @property
    def proposing(self) -> Reason | None:
        """The shown reason whose value and patch are offered, if there is one."""
        return next((reason for reason in self.shown if reason.expected), None)

    @property
    def proposed(self) -> str:
        """The offered value as plain text; "" if there is none, or if the field is to be emptied."""
        value = self.proposing.expected if self.proposing else ""
        return "" if value == EMPTIED else value

    @property
    def sources(self) -> tuple[Source, ...]:
        """What the shown reasons tell of, oldest first."""
        told = {source for reason in self.shown for source in reason.sources}
        return tuple(sorted(told, key=lambda source: (source.timestamp, source)))

    @property
    def revisions(self) -> tuple[int, ...]:
        """The ids of its sources on this wiki."""
        return tuple(source.revision for source in self.sources if not source.wiki)


class Case(NamedTuple):
    """A finding and what became of it. One that is closed, or quoted something hidden, has no reasons."""

    finding: Finding
    outcome: Outcome = Outcome.OPEN
    lapsed_at: int | None = None  # when an edit took its evidence away, while that edit is unsettled
    review_at: int | None = None  # when time alone will change it
    seen_in: int | None = None  # the page's revision in which it was last found
    id: int | None = None  # in the database


class Repeat(NamedTuple):
    """A place where an article states a mistake that the anti-knowledge base knows."""

    template: str  # this and `field` are "" in prose
    field: str
    text: str  # the field's wikitext, or the sentence
    correction: "Correction"


class Triple(NamedTuple):
    """A statement, such as ("Paris", "is the capital of", "France")."""

    subject: str
    predicate: str
    object: str


class Brief(NamedTuple):
    """A correction in the bot's own words alone."""

    fact: str  # what was corrected, such as "release" or "length"
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Correction:
    """An entry of the anti-knowledge base: a mistake, and the edit that corrected it. All is plain text.

    Anything public shows only its `public_form`, and only if its `revisions` were just seen to be visible.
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
    living: bool = True  # possibly about a living person, or else unfit to quote
    settled: bool = False  # whether editors have had time to revert it
    evidence: tuple[str, ...] = ()  # what raised or lowered the confidence
    brief: Brief | None = None  # if it can be told without its sentence, and that can harm nobody

    @property
    def revisions(self) -> tuple[int, int]:
        """The ids of the revision with the mistake and of the one that corrected it."""
        return self.parent, self.revision

    @property
    def publishable(self) -> bool:
        """Whether it has a `public_form`."""
        return self.settled and (not self.living or self.brief is not None)

    @property
    def public_form(self) -> "Correction | None":
        """All of it if it is surely about no living person; else its brief, without any words of the wiki."""
        if not self.publishable:
            return None
        if not (self.living and self.brief):
            return self
        nothing = Triple("", "", "")
        bare = replace(self, old_sentence="", new_sentence="", mistake=nothing, correction=nothing)
        return replace(bare, old=self.brief.old, new=self.brief.new)

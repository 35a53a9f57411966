"""The rows that the API returns and the command line prints. Times are ISO 8601, in UTC."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeRow:
    """An edit of a field that was not reverted. The values are wikitext."""

    page: str
    template: str
    field: str
    old: str
    new: str
    revision: int
    timestamp: str
    box: int
    news: str | None  # rose, fell, later, earlier, grew or replaced; None if there is none, or no telling


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleRow:
    """A pattern that held in `hits` of `trials` cases."""

    kind: str
    template: str
    field: str
    trigger: str
    form: str
    hits: int
    trials: int
    support: float
    muted: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoreRow:
    """How a predictor did in windows of one size."""

    predictor: str
    window_days: int
    precision: float | None  # None without predictions
    recall: float
    predictions: int
    true_positives: int
    changes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class FindingRow:
    """A place that looks wrong or out of date. It quotes the wiki unchecked: do not publish it."""

    page: str
    template: str
    field: str  # "" for a sentence or a category
    value: str  # as readers see it
    kind: str
    confidence: float
    since: str
    reason: str
    revisions: tuple[int, ...]
    held: str  # why it is not listed; "" if it is
    expected: str
    rule: str
    kinds: tuple[str, ...]
    other_reasons: tuple[str, ...]
    wikitext: str
    tier: str  # stale or due
    source: str  # the URL of what the proposed value, or else the reason, rests on
    citation: str  # the URL that is cited there; of a due row, the one that the old value cites
    patch: dict[str, str]  # the part of the fix that is in fields: each one's new wikitext
    place: str  # field, sentence, category or argument
    diff: str  # the fix, as a unified diff of the article; "" if there is none
    no_fix: str  # why a proposed value has none: markup, lead, shared_date, dependents or source


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldRow:
    """How a field was read, and why it is or is not listed."""

    page: str
    template: str
    field: str
    value: str  # as readers see it
    amount: int | float | None
    unit: str | None
    as_of: str | None  # the date that the value holds for, or is
    verdict: str  # stale, due, held, fine, static or unread
    reason: str
    expected: str
    type: str  # quantity, date, span, entity, list, text or unread
    patch: dict[str, str]
    diff: str  # the wikitext that the fix replaces, and the new
    place: str  # field, sentence, category or argument


@dataclass(frozen=True, slots=True, kw_only=True)
class StatusRow:
    """A line of `status`, or a total of `mine`."""

    item: str
    value: str | int

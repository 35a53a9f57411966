"""Learns every kind's rules for a template, and applies them to a page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from ..records import Finding, Reason, Rule
from ..wikitext.news import news
from ..wikitext.old_values import is_tagged, read_value
from ..wikitext.plain import UNKNOWN
from .detectors import as_of, co_change, laggard, overdue, prose, relation
from .detectors.base import UNSETTLED, Clock, Kind, Sample, page_form, weigh
from .timeline import Box, Field, PageHistory, boxes

# Of several reasons against a field, the one that is quickest to check comes first.
KINDS: tuple[Kind, ...] = (relation, as_of, co_change, prose, laggard, overdue)

# By template, kind and the page that a rule is confined to, or "".
Rulebook = Mapping[tuple[str, str, str], Sequence[Rule]]


def learn(sample: Sample) -> Iterator[Rule]:
    for kind in KINDS:
        yield from kind.learn(sample)


def rulebook(rules: Iterable[Rule]) -> Rulebook:
    book = defaultdict(list)
    for rule in rules:
        if rule.kind in co_change.PAGE_RULES:
            book[rule.template, co_change.NAME, rule.form].append(rule)
        else:
            book[rule.template, rule.kind, ""].append(rule)
    return dict(book)


def _is_reportable(field: Field) -> bool:
    """Not if a template fills it, it is a picture or an address, or an editor has already tagged it."""
    value = field.value
    source_only = not value.text and bool(value.sources)
    return (value.readable or source_only) and UNKNOWN not in value.text and not is_tagged(field.raw)


def _reasons(box: Box, rules: Rulebook, clock: Clock) -> dict[str, list[Reason]]:
    reasons = defaultdict(list)
    right = relation.confirmed(box, rules.get((box.family, relation.NAME, ""), ()), clock)
    for kind in KINDS:
        scopes = "", page_form(box.page.id)
        if own := [rule for scope in scopes for rule in rules.get((box.family, kind.NAME, scope), ())]:
            for evidence in kind.check(box, own, clock):
                name = evidence.rule.field
                # A result that agrees with its inputs is not stale, and they are the better triggers.
                derived = kind in (as_of, co_change) and right & {name, evidence.rule.trigger}
                if _is_reportable(box.fields[name]) and not derived:
                    reasons[name].append(weigh(evidence, box, kind, clock))
    return reasons


def is_fixed(finding: Finding, page: PageHistory) -> bool:
    """Whether an editor has since changed what the field, or one that the finding rests on, says."""
    box = next((box for box in boxes(page) if box.key == finding.box), None)
    if box is None or not box.filled():
        return False
    stood = {finding.field: finding.value, **finding.best.premises}
    return any(
        not field.raw or news(read_value(raw), field.value) or (not field.value.text and field.raw != raw)
        for name, raw in stood.items()
        if (field := box.fields.get(name))
    )


def _best_of_each_kind(reasons: list[Reason]) -> tuple[Reason, ...]:
    def weight(reason: Reason) -> tuple[bool, bool]:
        return reason.held not in ("", UNSETTLED), bool(reason.held)

    kinds = groupby(reasons, lambda reason: reason.kind)
    return tuple(
        sorted((min(group, key=lambda one: (weight(one), -one.confidence)) for _, group in kinds), key=weight)
    )


def find(page: PageHistory, rules: Rulebook, clock: Clock) -> Iterator[Finding]:
    """One finding for each field with evidence against it, also if that is too weak to publish."""
    for box in boxes(page):
        for name, reasons in _reasons(box, rules, clock).items():
            where = page.id, page.title, box.key, box.template, name
            yield Finding(*where, box.fields[name].raw, _best_of_each_kind(reasons))

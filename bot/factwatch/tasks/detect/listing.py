"""Findings and rules as rows."""

from factwatch_models.records import Finding

from ...errors import FactwatchError
from ...render.cells import iso
from ...render.urls import diff_url, page_url
from ...rows import FindingRow, RuleRow
from ...store import meta
from ...store.database import Database
from ...store.findings import findings, rules
from .state import trained_as_of


def _source_url(finding: Finding, base: str) -> str:
    reason = finding.proposing or finding.best
    if reason.url:
        return reason.url
    if finding.proposing:
        return diff_url(base, reason.quotes["expected"].source.revision)
    if finding.revisions:
        return diff_url(base, finding.revisions[-1])
    return page_url(base, f"Special:PermanentLink/{finding.quote.source.revision}")


def finding_rows(db: Database, found: list[Finding]) -> list[FindingRow]:
    base = meta.get(db, "base")
    return [
        FindingRow(
            page=finding.page,
            template=finding.template,
            field=finding.field,
            value=finding.quote.text if finding.field else finding.value,
            kind=finding.best.kind,
            confidence=finding.best.confidence,
            since=iso(finding.best.since),
            reason=finding.best.sentence,
            revisions=finding.revisions,
            held=finding.best.held,
            expected=offer.expected,
            rule=finding.best.rule,
            kinds=tuple(one.kind for one in finding.reasons if not one.hold) or (finding.best.kind,),
            other_reasons=tuple(one.sentence for one in finding.reasons[1:] if not one.hold),
            wikitext=finding.value,
            tier=finding.tier.value,
            source=_source_url(finding, base),
            citation=offer.citation.url if offer.citation else "",
            patch=dict(offer.patch),
        )
        for finding in found
        for offer in [finding.proposing or finding.best]
    ]


def rule_rows(db: Database) -> list[RuleRow]:
    """Best supported first. Raises FactwatchError if nothing is learned yet."""
    if trained_as_of(db) is None:
        raise FactwatchError("nothing is learned yet; run `factwatch train`")
    muted = findings.muted_rules(db)
    return [
        RuleRow(
            kind=rule.kind,
            template=rule.template,
            field=rule.field,
            trigger=rule.trigger,
            form=rule.form,
            hits=rule.hits,
            trials=rule.trials,
            support=rule.support,
            muted=rule.name in muted,
        )
        for rule in sorted(rules.all_rules(db), key=lambda rule: -rule.support)
    ]

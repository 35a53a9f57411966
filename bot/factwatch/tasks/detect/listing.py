"""Findings and rules as rows."""

from collections.abc import Mapping, Sequence

from factwatch_models.records import Finding
from factwatch_models.wikitext.plain import UNKNOWN

from ... import faults
from ...render.cells import iso
from ...render.urls import diff_url, edit_url, page_url, place_url
from ...rows import FindingRow, RuleRow
from ...store import meta
from ...store.database import Database
from ...store.findings import findings, rules


def _source_url(finding: Finding, base: str) -> str:
    reason = finding.proposing or finding.best
    if reason.url:
        return reason.url
    if finding.proposing:
        return diff_url(base, reason.quotes["expected"].source.revision)
    if finding.revisions:
        return diff_url(base, finding.revisions[-1])
    return page_url(base, f"Special:PermanentLink/{finding.quote.source.revision}")


def _fixes(db: Database, found: Sequence[Finding]) -> dict[str, tuple[Mapping[str, str], str]]:
    """The patch and the diff of each finding that has a fix, by its code."""
    if not (fixable := [finding for finding in found if finding.proposing and finding.proposing.fix]):
        return {}
    from .fixing import diff_of, edit_of  # some lists have no fix, and need not load these
    from .library import StoredLibrary

    library, fixes = StoredLibrary(db, meta.end_of_data(db)), {}
    for finding in fixable:
        with faults.of_page(finding.page):
            if (article := library.article(finding.page)) and (edit := edit_of(article, [finding])).made:
                fixes[finding.code] = edit.patch, diff_of(article, edit.text)
    return fixes


def finding_rows(db: Database, found: list[Finding]) -> list[FindingRow]:
    """The findings as `stale` lists them."""
    base, fixes = meta.get(db, "base"), _fixes(db, found)
    return [
        FindingRow(
            page=finding.page,
            template=finding.template,
            field=finding.field,
            value=finding.quote.text if finding.field else finding.value.replace(UNKNOWN, "…"),
            kind=finding.best.kind,
            confidence=finding.best.confidence,
            since=iso(finding.best.since),
            reason=finding.best.sentence,
            revisions=finding.revisions,
            held=finding.best.held,
            expected=finding.proposed,
            rule=finding.best.rule,
            kinds=tuple(fit.kind for fit in finding.reasons if not fit.hold) or (finding.best.kind,),
            other_reasons=tuple(other.sentence for other in finding.reasons[1:] if not other.hold),
            wikitext=finding.value,
            tier=finding.tier.value,
            source=_source_url(finding, base),
            citation=offer.citation.url if offer.citation else offer.cited_page,
            patch=dict(patch),
            place=finding.place.kind.value,
            diff=diff,
            no_fix=offer.no_fix.removeprefix("no_fix_"),
            url=place_url(base, finding),
            edit_url=edit_url(base, finding),
        )
        for finding in found
        for offer in [finding.proposing or finding.best]
        for patch, diff in [fixes.get(finding.code, (offer.patch, ""))]
    ]


def rule_rows(db: Database) -> list[RuleRow]:
    """The stored rules, best supported first."""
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

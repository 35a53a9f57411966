"""Findings and rules as rows."""

from collections.abc import Sequence
from difflib import unified_diff

from factwatch_models.records import Finding

from ... import faults
from ...render.cells import iso
from ...render.urls import diff_url, page_url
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


def _diffs(db: Database, found: Sequence[Finding]) -> dict[str, str]:
    """The fix of each finding that has one, by its code."""
    fixes = [
        (finding, finding.proposing.fix) for finding in found if finding.proposing and finding.proposing.fix
    ]
    if not fixes:
        return {}
    from factwatch_models.fixes import edited  # most lists have no fix, and need not load this

    from .library import StoredLibrary

    library, diffs = StoredLibrary(db, meta.end_of_data(db)), {}
    for finding, fix in fixes:
        with faults.of_page(finding.page):
            if (article := library.article(finding.page)) and (edit := edited(article, [fix])).made:
                sides = article.wikitext.split("\n"), edit.text.split("\n")
                lines = unified_diff(*sides, finding.page, finding.page, n=1, lineterm="")
                diffs[finding.code] = "".join(f"{line}\n" for line in lines)
    return diffs


def finding_rows(db: Database, found: list[Finding]) -> list[FindingRow]:
    """The findings as `stale` lists them."""
    base, diffs = meta.get(db, "base"), _diffs(db, found)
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
            kinds=tuple(fit.kind for fit in finding.reasons if not fit.hold) or (finding.best.kind,),
            other_reasons=tuple(other.sentence for other in finding.reasons[1:] if not other.hold),
            wikitext=finding.value,
            tier=finding.tier.value,
            source=_source_url(finding, base),
            citation=offer.citation.url if offer.citation else "",
            patch=offer.patch,
            place=finding.place.kind.value,
            diff=diffs.get(finding.code, ""),
        )
        for finding in found
        for offer in [finding.proposing or finding.best]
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

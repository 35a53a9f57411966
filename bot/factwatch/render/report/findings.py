"""The page of findings, and its CSV file."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from factwatch_models.findings.quoting import GAP
from factwatch_models.records import DAY, Finding, Tier

from .. import evidence
from ..cells import iso
from ..urls import article_path
from ..wording import Wording
from . import data
from .content import MAX_EVENTS, Content, Files, Listed

OUTSIDE = "Outside the projects"
_DETAILS_PER_FILE = 500
_CSV_KEYS = (
    *("project", "page", "template", "field", "value", "expected", "kind", "reason", "confidence"),
    *("since", "revisions", "held", "url", "tier", "source"),
)


def _groups(finding: Finding, content: Content) -> Sequence[str]:
    if content.projects:
        return content.projects.get(finding.page_id, [OUTSIDE])
    return [finding.template or Wording().field(finding).capitalize()]


def _facts(finding: Finding, say: Wording) -> dict[str, Any]:
    """What the page and the CSV file say alike."""
    best, proposing = finding.best, finding.proposing
    return {
        "page": finding.page,
        "value": finding.quote.text,
        "expected": proposing.expected if proposing else "",
        "source": proposing.url if proposing else "",
        "tier": finding.tier.value,
        "kind": best.kind,
        "reason": say.reason(best),
        "confidence": round(best.confidence, 4),
        "held": best.held,
    }


def _details(listed: Listed, say: Wording) -> dict[str, Any]:
    """What only an opened row needs."""
    finding = listed.finding
    return {
        "events": [
            [{"revision": one.revision, "text": one.text} for one in lane.events] for lane in listed.lanes
        ],
        "reasons": [say.reason(reason) for reason in finding.shown[1:]],
        "advice": evidence.advice(finding, say),
        "links": [link._asdict() for link in evidence.links(finding, say)],
        "template": finding.template,
    }


def page(content: Content, files: Files) -> dict[str, Any]:
    say, path = Wording(), article_path(content.base)
    found = [listed.finding for listed in content.findings]
    sizes = Counter(name for finding in found for name in _groups(finding, content))
    sizes.update({name: 0 for names in content.projects.values() for name in names})
    groups = sorted(sizes, key=lambda name: (name == OUTSIDE, -sizes[name], name))
    numbers = {name: number for number, name in enumerate(groups)}
    rows, table = [], []
    for finding, lanes in content.findings:
        facts, own = _facts(finding, say), _groups(finding, content)
        row = {
            "code": finding.code,
            "groups": [numbers[name] for name in own],
            "field": finding.field or say.field(finding).capitalize(),
            "since": finding.best.since // DAY,
            "lanes": [
                {"name": lane.name, "days": [one.time // DAY for one in lane.events]} for lane in lanes
            ],
        }
        line = {
            "project": "; ".join(own),
            "template": finding.template,
            "field": finding.field,
            "since": iso(finding.best.since),
            "revisions": finding.revisions,
            "url": path and path + quote(finding.page.replace(" ", "_"), safe=""),
        }
        rows.append(facts | row)
        table.append(facts | line)
    files["findings.csv"] = data.csv_file(_CSV_KEYS, table)
    parts = []
    for start in range(0, len(rows), _DETAILS_PER_FILE):
        details = {
            one.finding.code: _details(one, say)
            for one in content.findings[start : start + _DETAILS_PER_FILE]
        }
        parts.append(data.add_script(files, "timelines", "details", details))
    tiers = Counter(finding.tier for finding in found)
    return {
        "scripts": data.add_rows(files, "findings", rows),
        "settings": {
            "total": len(rows),
            "groups": groups,
            "details": parts,
            "detailsPerFile": _DETAILS_PER_FILE,
            "maxEvents": MAX_EVENTS,
            "today": content.as_of // DAY,
            "gap": GAP,
        },
        "groups": [(name, sizes[name]) for name in groups],
        "tiers": {tier.value: tiers[tier] for tier in Tier},
        "kinds": Counter(finding.best.kind for finding in found).most_common(),
        "proposed": sum(bool(finding.proposing) for finding in found),
        "held": sum(bool(finding.best.hold) for finding in found),
        "articles": len({finding.page_id for finding in found}),
    }

"""The page of findings, and its CSV file."""

from collections import Counter
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from factwatch_models.findings.quoting import GAP
from factwatch_models.records import DAY, Finding, Tier

from ...batching import batches
from ...faults import isolated
from .. import evidence
from ..cells import iso
from ..urls import edit_url, fragment_of, place_url, section_of
from ..wording import Wording
from . import data
from .content import MAX_EVENTS, Content, Files

_OUTSIDE = "Outside the projects"
_DETAILS_PER_FILE = 500
_CSV_KEYS = (
    *("project", "page", "template", "field", "value", "expected", "kind", "reason", "confidence"),
    *("since", "revisions", "held", "url", "tier", "source"),
)
_CSV_CELLS = itemgetter(*_CSV_KEYS)


class _Rendered(NamedTuple):
    """All are held until no page can fail any more, so each is in its smallest form."""

    row: dict[str, Any]  # of the page
    line: tuple[Any, ...]  # of the CSV file
    details: str  # which only an opened row needs: a member of a JSON object, under the finding's code


def _render(finding: Finding, content: Content, say: Wording, spellings: Mapping[str, str]) -> _Rendered:
    best, proposing, lanes = finding.best, finding.proposing, content.timelines.get(finding.code, {})
    field = finding.field or say.field(finding).capitalize()
    infobox = spellings.get(finding.template.lower()) or say.field(finding).capitalize()
    groups = content.projects.get(finding.page_id, [_OUTSIDE]) if content.projects else [infobox]
    both = {
        "page": finding.page,
        "value": finding.quote.text,
        "expected": finding.proposed,
        "source": proposing.url if proposing else "",
        "tier": finding.tier.value,
        "kind": best.kind,
        "reason": say.reason(best),
        "confidence": round(best.confidence, 4),
        "held": best.held,
    }
    row = {"code": finding.code, "groups": groups, "field": field, "since": best.since // DAY}
    row["fragment"] = fragment_of(finding)
    row["lanes"] = [{"name": name, "days": [event.time // DAY for event in lanes[name]]} for name in lanes]
    line = {
        "project": "; ".join(groups),
        "template": finding.template,
        "field": finding.field,
        "since": iso(best.since),
        "revisions": finding.revisions,
        "url": place_url(content.base, finding),
    }
    details = {
        "events": [[{"revision": id_, "text": text} for _, id_, text in lane] for lane in lanes.values()],
        "reasons": [say.reason(reason) for reason in finding.shown[1:]],
        "advice": evidence.advice(finding, say),
        "links": [link._asdict() for link in evidence.links(finding, say)],
        "template": finding.template,
        "edit": edit_url(content.base, finding) if section_of(finding) else "",
    }
    member = data.as_json({finding.code: details})[1:-1]
    return _Rendered(row=both | row, line=_CSV_CELLS(both | line), details=member)


def page(content: Content, files: Files) -> dict[str, Any]:
    """The variables of the page's template. Its rows, their details and its CSV file are added to `files`."""
    say = Wording()
    uses = Counter(finding.template for finding in content.findings)
    spellings = {template.lower(): template for template, _ in reversed(uses.most_common())}  # the commonest
    shown = isolated(lambda finding: _render(finding, content, say, spellings), content.findings)
    found, rows = [finding for finding, _ in shown], [rendered.row for _, rendered in shown]
    sizes = Counter(name for row in rows for name in row["groups"])
    sizes.update({name: 0 for names in content.projects.values() for name in names})
    groups = sorted(sizes, key=lambda name: (name == _OUTSIDE, -sizes[name], name))
    numbers = {name: number for number, name in enumerate(groups)}
    for row in rows:
        row["groups"] = [numbers[name] for name in row["groups"]]
    files["findings.csv"] = data.csv_file(_CSV_KEYS, (rendered.line for _, rendered in shown))
    details = batches((rendered.details for _, rendered in shown), _DETAILS_PER_FILE)
    parts = [data.add_script(files, "timelines", "details", "{" + ",".join(batch) + "}") for batch in details]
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

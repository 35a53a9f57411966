"""The page of findings, and its CSV file."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from factwatch_models.records import DAY, Finding

from .. import lists
from ..cells import iso
from ..markup import one_line
from ..wording import Wording
from . import data
from .content import Content, Files, Lane
from .timelines import MAX_EVENTS

OUTSIDE = "Outside the projects"
NO_TEMPLATE = "Article text"
_DETAILS_PER_FILE = 500
_CSV_KEYS = (
    *("project", "page", "template", "field", "value", "expected", "kind", "reason", "confidence"),
    *("since", "revisions", "held", "url"),
)


def _groups(finding: Finding, content: Content) -> Sequence[str]:
    if content.projects:
        return content.projects.get(finding.page_id, [OUTSIDE])
    return [finding.template or NO_TEMPLATE]


def _details(finding: Finding, lanes: Sequence[Lane], say: Wording) -> list[Any]:
    """What only an opened row needs. findings.js reads this, and the rows, by position."""
    return [
        [[(event.revision, event.text) for event in lane.events] for lane in lanes],
        [say.reason(reason) for reason in finding.shown[1:]],
        lists.diffs(finding),
        finding.template,
    ]


def page(content: Content, files: Files) -> dict[str, Any]:
    say, path = Wording(), data.article_path(content.base)
    sizes = Counter(name for finding, _ in content.findings for name in _groups(finding, content))
    sizes.update({name: 0 for names in content.projects.values() for name in names})
    groups = sorted(sizes, key=lambda name: (name == OUTSIDE, -sizes[name], name))
    numbers = {name: number for number, name in enumerate(groups)}
    rows, details, table = [], [], []
    for finding, lanes in content.findings:
        best, own = finding.best, _groups(finding, content)
        value, expected, why = lists.value(finding), lists.expected(finding), say.reason(best)
        rows.append(
            [
                *([numbers[name] for name in own], finding.page, lanes[0].name, one_line(value)),
                *(
                    one_line(expected),
                    best.kind,
                    why,
                    round(best.confidence, 3),
                    best.since // DAY,
                    best.held,
                ),
                [[lane.name, *(event.time // DAY for event in lane.events)] for lane in lanes],
            ]
        )
        details.append(_details(finding, lanes, say))
        table.append(
            [
                *("; ".join(own), finding.page, finding.template, finding.field, value, expected, best.kind),
                *(why, round(best.confidence, 4), iso(best.since), finding.revisions, best.held),
                path and path + quote(finding.page.replace(" ", "_"), safe=""),
            ]
        )
    files["findings.csv"] = data.csv_file(_CSV_KEYS, table)
    parts = [
        data.add_script(files, "timelines", "details", [start, details[start : start + _DETAILS_PER_FILE]])
        for start in range(0, len(details), _DETAILS_PER_FILE)
    ]
    return {
        "scripts": data.add_rows(files, "findings", rows),
        "settings": {
            "total": len(rows),
            "groups": groups,
            "details": parts,
            "detailsPerFile": _DETAILS_PER_FILE,
            "maxEvents": MAX_EVENTS,
            "today": content.as_of // DAY,
        },
        "groups": [(name, sizes[name]) for name in groups],
        "kinds": Counter(finding.best.kind for finding, _ in content.findings).most_common(),
        "held": sum(bool(finding.best.held) for finding, _ in content.findings),
        "articles": len({finding.page_id for finding, _ in content.findings}),
    }

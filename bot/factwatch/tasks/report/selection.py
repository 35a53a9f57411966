"""Which findings and entries a report may show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from factwatch_models.records import Correction, Finding
from factwatch_models.stale.facts import PageHistory

from ...render import akb_log
from ...render.lists import most_useful
from ...render.report.content import Lane
from ...render.report.timelines import WITHHELD, timelines
from ...store import meta
from ...store.corrections import akb
from ...store.database import Database
from ...store.facts import members
from ...store.findings.findings import open_findings
from ...store.history.timelines import histories

if TYPE_CHECKING:
    from ..publish.desk import Desk

KNOWN_MISTAKE = "known-mistake"
Listed = tuple[Finding, Sequence[Lane]]


@dataclass(frozen=True)
class Selection:
    findings: list[Listed]
    entries: list[Correction]
    unchecked_findings: int = 0  # that a recheck might let through
    unchecked_entries: int = 0


def _with_timelines(db: Database, findings: Sequence[Finding], unshown: Iterable[Correction]) -> list[Listed]:
    """A field's earlier value may be the mistake of an entry that is not shown. Then it is not quoted."""
    by_page, mistakes, end = defaultdict(list), defaultdict(list), meta.end_of_data(db)
    for finding in findings:
        by_page[finding.page_id].append(finding)
    for entry in unshown:
        mistakes[entry.page_id].append(entry)
    lanes = {}
    for page_id, own in by_page.items():
        page = next(histories(db, [page_id], end), PageHistory(page_id, "", ()))
        lanes[page_id] = iter(list(timelines(own, page, mistakes.get(page_id, ()))))
    return [(finding, next(lanes[finding.page_id])) for finding in findings]


def _ranked(db: Database, findings: Sequence[Finding]) -> list[Finding]:
    """In the order of the lists on the wiki, and those that are held back last."""
    return sorted(most_useful(findings, members.importance(db)), key=lambda one: bool(one.best.held))


def _publishable(db: Database, entries: Sequence[Correction], *, living: bool = False) -> list[Correction]:
    """As the on-wiki log chooses. A database of dumps alone watches nothing, and knows of every revert."""
    fit, watched = set(akb_log.shown(entries, living=living, limit=len(entries))), members.importance(db)
    return [entry for entry in entries if entry in fit and (entry.page_id in watched or not watched)]


def _without_known_mistakes(findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        if reasons := tuple(reason for reason in finding.shown if reason.kind != KNOWN_MISTAKE):
            yield replace(finding, reasons=reasons)


def everything(db: Database) -> Selection:
    findings = _ranked(db, open_findings(db, held_too=True))
    return Selection(_with_timelines(db, findings, ()), akb.entries(db, doubtful_too=True))


def offline(db: Database) -> Selection:
    """Nothing that quotes a correction, since the wiki may have hidden its revisions by now."""
    found = open_findings(db)
    findings = list(_without_known_mistakes(found))
    listed = _with_timelines(db, _ranked(db, findings), akb.entries(db, doubtful_too=True))
    return Selection(listed, [], len(found) - len(findings), len(_publishable(db, akb.entries(db))))


def rechecked(desk: "Desk") -> Selection:
    """What the bot could post at this moment."""
    db, recheck = desk.db, desk.recheck
    known = set(akb.entries(db, doubtful_too=True))  # first, since the recheck deletes what is hidden
    entries = _publishable(db, akb.entries(db), living=desk.config.akb.living_people)
    hidden = recheck.hidden(id_ for entry in entries for id_ in entry.revisions)
    entries = [entry for entry in entries if hidden.isdisjoint(entry.revisions)]
    findings = recheck.confirmed(_ranked(db, list(filter(desk.is_settled, open_findings(db)))))
    listed = _with_timelines(db, findings, known - set(entries))
    lanes = (lane for _, lanes in listed for lane in lanes)
    hidden = recheck.hidden({event.revision for lane in lanes for event in lane.events} - {0})

    def visible(lane: Lane) -> Lane:
        events = (one._replace(text=WITHHELD) if one.revision in hidden else one for one in lane.events)
        return Lane(lane.name, list(events))

    return Selection([(finding, list(map(visible, lanes))) for finding, lanes in listed], entries)

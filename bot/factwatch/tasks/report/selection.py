"""Which findings, timelines and corrections a report shows. `quoting` decides what is public."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from factwatch_models.records import Correction, Finding, Quote
from factwatch_models.stale import policy, quoting

from ...render.report.content import Event, Lane, Listed
from ...store import meta
from ...store.corrections import akb
from ...store.database import Database
from ...store.facts import display, members
from ...store.findings.findings import open_findings
from ..detect import settings
from ..detect.library import StoredLibrary
from .timelines import Change, timeline

if TYPE_CHECKING:
    from ..session import Session

Timelines = dict[str, dict[str, list[Change]]]  # by the finding's code, then by field


@dataclass(frozen=True, kw_only=True)
class Selection:
    findings: list[Listed]
    entries: list[Correction]
    unchecked_findings: int = 0  # that a recheck might let through
    unchecked_entries: int = 0


def _ranked(db: Database, *, held_too: bool = False) -> list[Finding]:
    return policy.in_order(open_findings(db, held_too=held_too), members.importance(db), display.views(db))


def _timelines(db: Database, findings: Sequence[Finding], until: int, withheld: Collection[int]) -> Timelines:
    library, by_page = StoredLibrary(db, meta.end_of_data(db)), defaultdict(list)
    for finding in findings:
        by_page[finding.page_id].append(finding)
    return {
        finding.code: timeline(finding, page, until, withheld)
        for page in filter(None, map(library.take, by_page))
        for finding in by_page[page.id]
    }


def _listed(findings: Sequence[Finding], timelines: Timelines, words: Callable[[Quote], str]) -> list[Listed]:
    def event(change: Change) -> Event:
        quote = change.quote
        text = quote and quote.text and (words(quote) or None)
        return Event(time=change.time, revision=change.revision, text=text)

    def lanes(finding: Finding) -> list[Lane]:
        return [Lane(name, list(map(event, own))) for name, own in timelines.get(finding.code, {}).items()]

    return [Listed(finding, lanes(finding)) for finding in findings]


def _watched(db: Database) -> list[Correction]:
    """Elsewhere a revert would go unseen. A database of dumps alone watches nothing, and saw them all."""
    watched = members.importance(db)
    return [entry for entry in akb.entries(db) if entry.page_id in watched or not watched]


def _corrected(db: Database) -> set[int]:
    return {entry.revision for entry in akb.entries(db, doubtful_too=True)}


def everything(db: Database) -> Selection:
    findings = _ranked(db, held_too=True)
    timelines = _timelines(db, findings, meta.end_of_data(db), withheld=())
    return Selection(
        findings=_listed(findings, timelines, lambda quote: quote.text),
        entries=akb.entries(db, doubtful_too=True),
    )


def offline(db: Database) -> Selection:
    """What is safe whatever the wiki has hidden or deleted since it was read."""
    found = _ranked(db)
    findings = [public for one in found if (public := quoting.public(one, None))]
    settled_before = meta.end_of_data(db) - settings.settle_seconds(db)
    timelines = _timelines(db, findings, settled_before, _corrected(db))
    return Selection(
        findings=_listed(findings, timelines, partial(quoting.words, rechecked=None)),
        entries=[],
        unchecked_findings=len(found) - len(findings),
        unchecked_entries=sum(entry.publishable for entry in _watched(db)),
    )


def rechecked(session: "Session") -> Selection:
    """What the bot could post at this moment."""
    from ..publish.recheck import Recheck  # which loads pywikibot

    db, recheck = session.db, Recheck(session)
    corrected = _corrected(db)  # first, since the recheck deletes what is hidden
    entries, findings = recheck.corrections(_watched(db)), recheck.findings(_ranked(db))
    withheld = corrected - {entry.revision for entry in entries}
    timelines = _timelines(db, findings, recheck.settled_before, withheld)
    changes = (change for lanes in timelines.values() for lane in lanes.values() for change in lane)
    revisions = {change.quote.source.revision for change in changes if change.quote}
    answer = recheck.ask({finding.page_id for finding in findings}, revisions)
    return Selection(
        findings=_listed(findings, timelines, partial(quoting.words, rechecked=answer)), entries=entries
    )

"""Which findings, timelines and corrections a report shows. `quoting` decides what is public."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from factwatch_models.findings import policy, quoting
from factwatch_models.findings.evidence import MIN_PAGES
from factwatch_models.profile import key
from factwatch_models.records import Correction, Finding, Quote, Rule

from ...render.report.content import Event, Lane, Listed
from ...store import meta, report
from ...store.corrections import akb
from ...store.database import Database
from ...store.facts import display, members
from ...store.findings.findings import open_findings
from ...store.findings.rules import all_rules
from ..detect import settings
from ..detect.library import StoredLibrary
from .timelines import Turn, timeline

if TYPE_CHECKING:
    from ..session import Session

Timelines = dict[str, dict[str, list[Turn]]]  # by the finding's code, then by field


@dataclass(frozen=True, kw_only=True)
class Selection:
    findings: list[Listed]
    entries: list[Correction]
    rules: list[Rule]
    unchecked_findings: int = 0  # that a recheck might let through
    unchecked_entries: int = 0


def _ranked(db: Database, *, held_too: bool = False) -> list[Finding]:
    return policy.in_order(open_findings(db, held_too=held_too), members.importance(db), display.views(db))


def _timelines(db: Database, findings: Sequence[Finding], until: int, withheld: Collection[int]) -> Timelines:
    library, by_page = StoredLibrary(db, meta.end_of_data(db)), defaultdict(list)
    for finding in findings:
        by_page[finding.page_id].append(finding)
    timelines: Timelines = {}
    for page_id, own in by_page.items():
        with library.faults_of(page_id):
            if article := library.take(page_id):
                timelines |= {finding.code: timeline(finding, article, until, withheld) for finding in own}
    return timelines


def _listed(findings: Sequence[Finding], timelines: Timelines, words: Callable[[Quote], str]) -> list[Listed]:
    def event(change: Turn) -> Event:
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


def _without_rare_templates(db: Database, findings: Sequence[Finding]) -> tuple[list[Finding], list[Rule]]:
    """Anyone can call a template by any name. One is vouched for by the profile, or by several articles."""
    library = StoredLibrary(db, meta.end_of_data(db))
    profile, sizes = library.profile(), library.template_sizes()

    def named(template: str) -> str:
        family = profile.family(template)
        is_known = key(family) in profile.data.get("templates", ()) or len(sizes.get(family, ())) >= MIN_PAGES
        return template if is_known or not template else quoting.GAP

    return (
        [replace(one, template=named(one.template)) for one in findings],
        [replace(one, template=named(one.template)) for one in all_rules(db)],
    )


def everything(db: Database) -> Selection:
    findings = _ranked(db, held_too=True)
    timelines = _timelines(db, findings, meta.end_of_data(db), withheld=())
    return Selection(
        findings=_listed(findings, timelines, lambda quote: quote.text),
        entries=akb.entries(db, doubtful_too=True),
        rules=all_rules(db),
    )


def offline(db: Database) -> Selection:
    """What is safe whatever the wiki has hidden or deleted since it was read."""
    found, settled_before = _ranked(db), meta.end_of_data(db) - settings.settle_seconds(db)
    moved = report.moved_after(db, settled_before)  # a new title may be vandalism too
    public = (quoting.public(one, None) for one in found if one.page_id not in moved)
    findings, rules = _without_rare_templates(db, list(filter(None, public)))
    timelines = _timelines(db, findings, settled_before, _corrected(db))
    return Selection(
        findings=_listed(findings, timelines, partial(quoting.words, rechecked=None)),
        entries=[],
        rules=rules,
        unchecked_findings=len(found) - len(findings),
        unchecked_entries=sum(entry.publishable for entry in _watched(db)),
    )


def rechecked(session: "Session") -> Selection:
    """What the bot could post at this moment."""
    from ..publish.recheck import Recheck  # which loads pywikibot

    db, recheck = session.db, Recheck(session)
    corrected = _corrected(db)  # first, since the recheck deletes what is hidden
    entries = recheck.corrections(_watched(db))
    findings, rules = _without_rare_templates(db, recheck.findings(_ranked(db)))
    withheld = corrected - {entry.revision for entry in entries}
    timelines = _timelines(db, findings, recheck.settled_before, withheld)
    changes = (change for lanes in timelines.values() for lane in lanes.values() for change in lane)
    revisions = {change.quote.source.revision for change in changes if change.quote}
    answer = recheck.ask({finding.page_id for finding in findings}, revisions)
    return Selection(
        findings=_listed(findings, timelines, partial(quoting.words, rechecked=answer)),
        entries=entries,
        rules=rules,
    )

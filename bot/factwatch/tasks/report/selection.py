"""Which findings, timelines and corrections a report shows. `quoting` decides what is public."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from factwatch_models.document import Article, Box
from factwatch_models.findings import policy, quoting
from factwatch_models.findings.evidence import MIN_PAGES
from factwatch_models.profile import key
from factwatch_models.records import Correction, Finding, Quote, Rule

from ...batching import groups
from ...faults import isolated
from ...render.report.content import MAX_EVENTS, Event, Selection
from ...store import report
from ...store.corrections import akb
from ...store.database import Database
from ...store.facts import display, members, outside
from ...store.findings.findings import open_findings
from ...store.findings.rules import all_rules
from ..detect import settings
from ..detect.library import StoredLibrary

if TYPE_CHECKING:
    from ..session import Session

_MAX_PREMISES = 3


class _Change(NamedTuple):
    time: int
    revision: int
    quote: Quote | None  # None for a value that is withheld


_Timeline = dict[str, list[_Change]]  # by field
_Timelines = dict[str, _Timeline]  # by the finding's code
_Withheld = Container[int] | None  # the edits whose replaced values may not be shown; None for all


def _changes(box: Box, name: str, until: int, withheld: _Withheld) -> Iterator[_Change]:
    steps, article = box.fields[name].steps[-MAX_EVENTS:], box.article
    for step, following in zip_longest(steps, steps[1:]):
        if step.time <= until:
            replacing = [edit.revision for edit in article.edits(following)] if following else []
            is_withheld = any(withheld is None or revision in withheld for revision in replacing)
            yield _Change(step.time, step.revision, quote=None if is_withheld else article.quote(step.new))


def timeline(finding: Finding, page: Article, until: int, withheld: _Withheld) -> _Timeline:
    """The last changes of a finding's fields."""
    if not (box := page.box(finding.place.box)):
        return {}
    beside = (name for reason in finding.shown for name in finding.fields_beside(reason))
    names = [name for name in dict.fromkeys([finding.field, *beside]) if name in box.fields]
    return {name: list(_changes(box, name, until, withheld)) for name in names[: 1 + _MAX_PREMISES]}


def _timelines(library: StoredLibrary, found: list[Finding], until: int, withheld: _Withheld) -> _Timelines:
    timelines: _Timelines = {}
    for page_id, own in groups(found, lambda finding: finding.page_id).items():
        with library.faults_of(page_id):
            if article := library.take(page_id):
                timelines |= {finding.code: timeline(finding, article, until, withheld) for finding in own}
    return timelines


def _worded(
    findings: Sequence[Finding], timelines: _Timelines, words: Callable[[Quote], str]
) -> dict[str, dict[str, list[Event]]]:
    def event(change: _Change) -> Event:
        quote = change.quote
        return Event(change.time, change.revision, text=quote and quote.text and (words(quote) or None))

    def lanes(finding: Finding) -> dict[str, list[Event]]:
        return {name: list(map(event, own)) for name, own in timelines.get(finding.code, {}).items()}

    return {finding.code: worded for finding, worded in isolated(lanes, findings)}


def _ranked(db: Database, *, held_too: bool = False) -> list[Finding]:
    return policy.in_order(open_findings(db, held_too=held_too), members.importance(db), display.views(db))


def _watched(db: Database) -> list[Correction]:
    """Elsewhere a revert would go unseen. A database of dumps alone watches nothing, and saw them all."""
    watched = members.importance(db)
    return [entry for entry in akb.entries(db) if entry.page_id in watched or not watched]


def _without_rare_templates(library: StoredLibrary, found: list[Finding]) -> tuple[list[Finding], list[Rule]]:
    """Anyone can call a template by any name. One is vouched for by the profile, or by several articles."""
    profile, sizes = library.profile(), library.template_sizes()

    def named(template: str) -> str:
        family = profile.family(template)
        is_known = key(family) in profile.data.get("templates", ()) or len(sizes.get(family, ())) >= MIN_PAGES
        return template if is_known or not template else quoting.GAP

    rules = [replace(rule, template=named(rule.template)) for rule in all_rules(library.db)]
    return [replace(finding, template=named(finding.template)) for finding in found], rules


def everything(library: StoredLibrary) -> Selection:
    """All that the database holds, for a private report."""
    db, findings = library.db, _ranked(library.db, held_too=True)
    timelines = _timelines(library, findings, library.as_of, withheld=set())
    worded = _worded(findings, timelines, lambda quote: quote.text)
    entries = akb.entries(db, doubtful_too=True)
    return Selection(findings=findings, timelines=worded, entries=entries, rules=all_rules(db))


def offline(library: StoredLibrary) -> Selection:
    """What is safe whatever the wiki has hidden or deleted since it was read."""
    db = library.db
    found, settled_before = _ranked(db), library.as_of - settings.settle_seconds(db)
    moved = report.moved_after(db, settled_before)  # a new title may be vandalism too
    seen = outside.without_unseen(db, found, since=library.as_of - quoting.UNSEEN)
    checked = isolated(
        lambda row: row.page_id not in moved and quoting.public(quoting.without_past(row), None), seen
    )
    findings, rules = _without_rare_templates(library, [shown for _, shown in checked if shown])
    timelines = _timelines(library, findings, settled_before, withheld=None)
    return Selection(
        findings=findings,
        timelines=_worded(findings, timelines, partial(quoting.words, rechecked=None)),
        entries=[],
        rules=rules,
        unchecked_findings=len(checked) - len(findings),
        unchecked_entries=sum(entry.publishable for entry in _watched(db)),
    )


def rechecked(library: StoredLibrary, session: "Session") -> Selection:
    """What the bot could post at this moment."""
    from ..publish.recheck import Recheck  # which loads pywikibot

    db, recheck = session.db, Recheck(session)
    # First, since the recheck deletes what is hidden.
    corrected = {entry.revision for entry in akb.entries(db, doubtful_too=True)}
    entries = recheck.corrections(_watched(db))
    findings, rules = _without_rare_templates(library, recheck.findings(_ranked(db)))
    withheld = corrected - {entry.revision for entry in entries if entry.old_sentence}
    timelines = _timelines(library, findings, recheck.settled_before, withheld)
    changes = (change for lanes in timelines.values() for lane in lanes.values() for change in lane)
    revisions = {change.quote.source.revision for change in changes if change.quote}
    answer = recheck.ask({finding.page_id for finding in findings}, revisions)
    worded = _worded(findings, timelines, partial(quoting.words, rechecked=answer))
    return Selection(findings=findings, timelines=worded, entries=entries, rules=rules)

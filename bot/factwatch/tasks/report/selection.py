"""Which findings, timelines and corrections a report shows. `quoting` decides what is public."""

from collections.abc import Callable, Container, Iterable, Iterator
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
from ...faults import isolated, of_page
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
_Withheld = Container[int] | None  # the edits whose replaced values may not be shown; None for all


class _Timelines(NamedTuple):
    page: str
    by_code: dict[str, _Timeline]  # of its findings


def _changes(box: Box, name: str, until: int, withheld: _Withheld) -> Iterator[_Change]:
    steps, article = box.fields[name].steps[-MAX_EVENTS:], box.article
    for step, following in zip_longest(steps, steps[1:]):
        if (new := step.new).time <= until:
            is_withheld = following and (
                withheld is None or any(edit.revision in withheld for edit in article.edits(following))
            )
            yield _Change(new.time, new.revision, None if is_withheld else article.quote(new))


def timeline(finding: Finding, page: Article, until: int, withheld: _Withheld) -> _Timeline:
    """The last changes of a finding's fields."""
    if not (box := page.box(finding.place.box)):
        return {}
    beside = (name for reason in finding.shown for name in finding.fields_beside(reason))
    names = [name for name in dict.fromkeys([finding.field, *beside]) if name in box.fields]
    return {name: list(_changes(box, name, until, withheld)) for name in names[: 1 + _MAX_PREMISES]}


def _timelines(
    library: StoredLibrary, found: list[Finding], until: int, withheld: _Withheld
) -> Iterator[_Timelines]:
    for page_id, own in groups(found, lambda finding: finding.page_id).items():
        with library.faults_of(page_id):
            if article := library.take(page_id):
                by_code = {finding.code: timeline(finding, article, until, withheld) for finding in own}
                yield _Timelines(article.title, by_code)


def _worded(pages: Iterable[_Timelines], words: Callable[[Quote], str]) -> dict[str, dict[str, list[Event]]]:
    def events(changes: list[_Change]) -> list[Event]:
        return [
            Event(time, revision, quote and quote.text and (words(quote) or None))
            for time, revision, quote in changes
        ]

    worded: dict[str, dict[str, list[Event]]] = {}
    for title, by_code in pages:
        with of_page(title):
            worded |= {code: {name: events(own[name]) for name in own} for code, own in by_code.items()}
    return worded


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
    rare = {template for template in {finding.template for finding in found} if named(template) != template}
    return [replace(row, template=quoting.GAP) if row.template in rare else row for row in found], rules


def everything(library: StoredLibrary) -> Selection:
    """All that the database holds, for a private report."""
    db, findings = library.db, _ranked(library.db, held_too=True)
    timelines = _timelines(library, findings, library.as_of, withheld=set())
    worded = _worded(timelines, lambda quote: quote.text)
    entries = akb.entries(db, doubtful_too=True)
    return Selection(findings=findings, timelines=worded, entries=entries, rules=all_rules(db))


def _safe_unchecked(library: StoredLibrary, settled_before: int) -> tuple[list[Finding], int]:
    """The public forms of the findings, and how many more would need a recheck."""
    db = library.db
    moved = report.moved_after(db, settled_before)  # a new title may be vandalism too
    seen = outside.without_unseen(db, _ranked(db), since=library.as_of - quoting.UNSEEN)
    checked = isolated(
        lambda row: row.page_id not in moved and quoting.public(quoting.without_past(row), None), seen
    )
    safe = [shown for _, shown in checked if shown]
    return safe, len(checked) - len(safe)


def offline(library: StoredLibrary) -> Selection:
    """What is safe whatever the wiki has hidden or deleted since it was read."""
    db = library.db
    settled_before = library.as_of - settings.settle_seconds(db)
    safe, unchecked = _safe_unchecked(library, settled_before)
    findings, rules = _without_rare_templates(library, safe)
    timelines = _timelines(library, findings, settled_before, withheld=None)
    return Selection(
        findings=findings,
        timelines=_worded(timelines, partial(quoting.words, rechecked=None)),
        entries=[],
        rules=rules,
        unchecked_findings=unchecked,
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
    timelines = list(_timelines(library, findings, recheck.settled_before, withheld))
    lanes = (lane for page in timelines for own in page.by_code.values() for lane in own.values())
    revisions = {change.quote.source.revision for lane in lanes for change in lane if change.quote}
    answer = recheck.ask({finding.page_id for finding in findings}, revisions)
    worded = _worded(timelines, partial(quoting.words, rechecked=answer))
    return Selection(findings=findings, timelines=worded, entries=entries, rules=rules)

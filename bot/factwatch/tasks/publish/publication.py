"""Publishes the open findings on the wiki: lists, older notices, marks, the log, and last new notices."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from factwatch_models.findings import policy
from factwatch_models.findings.entries import fair_share
from factwatch_models.records import Finding

from ...config import Project
from ...errors import FactwatchError
from ...options import NO_PROJECTS
from ...render import ignore
from ...store.facts import display, members
from ...store.findings import findings as stored
from ...wiki import scopes
from ...wiki.editor import CapReached, Refused, Stop
from ...wiki.pages import Page
from ..compare.live import recheck_cited
from ..detect import detect, settings
from ..detect.filters import Filters, matcher
from ..session import Session
from ..sync import display as display_sync
from ..sync import scope
from . import corrections_log, dismissals, dry_run, former_lists, lists, marks, notices, takedown
from .lists import Listing
from .publisher import Publisher

log = logging.getLogger(__name__)

FEW = 20  # with fewer findings than this to publish, more history is worth its price


def _ranked(publisher: Publisher, found: Sequence[Finding], importance: Mapping[int, str]) -> list[Finding]:
    own = (finding for finding in found if finding.page_id in importance)
    return policy.in_order(own, importance, display.views(publisher.db))


def _listing(publisher: Publisher, project: Project, findings: Sequence[Finding]) -> Listing:
    """A project that cannot be listed today goes by the articles that it had, so that its list stays true."""
    importance, limit = members.importance(publisher.db, project.scope), publisher.config.max_rows
    if not importance:
        listed = publisher.ledger.listed(publisher.places.lists[project])
        importance = dict.fromkeys(map(ignore.page_of, listed), "")
    findings = list(filter(matcher(publisher.db, Filters(kinds=project.kinds)), findings))
    if project.banner and (own := fair_share(_ranked(publisher, findings, importance), limit)):
        page_ids = {finding.page: finding.page_id for finding in own}
        importance |= scopes.banner_importance(publisher.wiki, project.banner, page_ids)
    rows = _ranked(publisher, findings, importance)
    return Listing(
        project=project, importance=importance, findings=fair_share(rows, limit), left_out=len(rows[limit:])
    )


def _choose(publisher: Publisher, findings: Sequence[Finding]) -> tuple[list[Listing], list[Finding]]:
    """Each project's rows, and the findings to mark: all rechecked in one go, and public."""
    db, config = publisher.db, publisher.config
    page_ids, templates = [row.page_id for row in findings], [row.template for row in findings]
    display_sync.refresh(publisher.session, page_ids, templates)
    publisher.say = publisher.say.labelled(display.labels(db))
    listings = [_listing(publisher, project, findings) for project in config.projects]
    listings = [listing for listing in listings if listing.importance]
    chosen = [finding for listing in listings for finding in listing.findings]
    for other in marks.other_scopes(publisher) if config.marks else ():
        chosen += fair_share(_ranked(publisher, findings, members.importance(db, other)), config.max_rows)
    shown = {finding.code: finding for finding in publisher.recheck.findings(policy.in_order(chosen))}
    for listing in listings:
        listing.findings = [shown[finding.code] for finding in listing.findings if finding.code in shown]
    return listings, list(shown.values())


def _keep_ignore_page(publisher: Publisher, page: Page, block: str, again: bool) -> None:
    place = publisher.places.ignore
    page = publisher.locate(place) if again else page
    publisher.keep(place, page, block, publisher.say("summary_ignore"), still_true=lambda: True)


def _post_notices(publisher: Publisher, listing: Listing, done: set[int], again: bool) -> None:
    if not publisher.config.approval:
        raise Refused("talk_notices needs an `approval` in the config")
    publisher.editor.check_approval()
    notices.post(publisher, listing.findings, publisher.places.lists[listing.project], done)


def _save(publisher: Publisher, listings: Sequence[Listing], marked: Sequence[Finding]) -> None:
    places, former = publisher.places, former_lists.find(publisher)

    def last_saved(listing: Listing) -> int:
        return post.id if (post := publisher.ledger.last(places.lists[listing.project])) else 0

    for listing in sorted(listings, key=last_saved):  # so that the cap on edits starves no project
        publisher.attempt(partial(lists.update, publisher, listing, former))
    for title in former.orphans():
        publisher.attempt(partial(lists.close, publisher, former, title))
    notices.tend(publisher)
    marks.update(publisher, marked)
    if places.log:
        publisher.attempt(partial(corrections_log.update, publisher))
    done: set[int] = set()
    for listing in listings:
        if listing.project.talk_notices:
            publisher.attempt(partial(_post_notices, publisher, listing, done))


def _update(publisher: Publisher, show: Callable[[str], None] | None) -> None:
    session, db = publisher.session, publisher.db
    if not publisher.places.is_made_up(publisher.places.shutoff):
        publisher.editor.check_shutoff()
    marks.note_projects(publisher)
    ignore_page = publisher.locate(publisher.places.ignore)
    publisher.ignore_page = ignore_page.title
    answers = dismissals.read(publisher, ignore_page)
    watched = members.importance(db)
    found = [row for row in stored.open_findings(db, held_too=bool(show)) if row.page_id in watched]
    listings, shown = _choose(publisher, [finding for finding in found if not finding.best.hold])
    if show:
        for listing in listings:
            show(dry_run.table(listing.project.label, listing.findings, publisher.say))
    try:
        if shown or publisher.ledger.last(publisher.places.ignore):
            block = ignore.block(answers, publisher.say)
            publisher.attempt(partial(_keep_ignore_page, publisher, ignore_page, block))
        _save(publisher, listings, shown)
    except CapReached as reached:
        log.warning("%s", reached)
    finally:
        verb = "Edits" if publisher.writes else "Edits that --write would make"
        session.done(f"Findings: {len(shown):,}. {verb}: {publisher.editor.edits:,}.")
    if show:
        show(dry_run.held_back(found, publisher.say))
        if len(shown) < FEW:
            show(dry_run.advice(db, session.config.depth))


def require_projects(session: Session, *, writes: bool) -> None:
    """Raises FactwatchError if there are none, after taking down what earlier runs must not leave up."""
    if not session.config.projects:
        if writes:
            takedown.sweep(Publisher(session, None))
        raise FactwatchError(NO_PROJECTS)


def publish(session: Session, show: Callable[[str], None] | None, *, diff: bool = False) -> None:
    """Bring the bot's pages and notices in line with the findings. If it may not edit, the run fails.

    With `show` it is a dry run, which is given what to print: with `diff`, also the wikitext of new pages.
    """
    require_projects(session, writes=not show)
    publisher = Publisher(session, (lambda edit: show(dry_run.edit(edit, diff=diff))) if show else None)
    scope.ensure(session)
    settings.adopt(session.db, session.config)
    recheck_cited(session)
    detect.refresh(session.db)
    try:
        _update(publisher, show)
    except Stop as stop:
        session.problem(str(stop))
    takedown.sweep(publisher)

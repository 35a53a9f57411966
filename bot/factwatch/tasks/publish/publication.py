"""Publishes the open findings on the wiki: lists first, then marks, the log and new notices."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from factwatch_models.records import Finding
from factwatch_models.wikitext.infoboxes import ParsedText
from factwatch_models.wikitext.plain import plain

from ...config import Project
from ...render import ignore
from ...render.lists import most_useful
from ...render.marks import CheckedRevision
from ...store.facts import members
from ...store.findings import findings as stored
from ...wiki import scopes
from ...wiki.editor import CapReached
from ...wiki.pages import Page
from ..detect import detect, settings
from ..session import Session
from ..sync import scope
from . import corrections_log, dismissals, held_back, lists, marks, notices
from .desk import Desk

log = logging.getLogger(__name__)


class _Publication:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.projects = (
            desk,
            [one for one in desk.config.projects if one not in desk.session.unresolved],
        )
        self.articles: dict[int, CheckedRevision] = {}
        self.importance = {project: members.importance(desk.db, project.scope) for project in self.projects}
        self.rows: dict[Project, list[Finding]] = {}
        self.more: dict[Project, int] = {}
        self.confirmed: list[Finding] = []

    def _note(self, page: Page, parsed: ParsedText) -> None:
        if self.desk.config.marks:
            values = Counter(plain(value) for box in parsed.boxes for value in box.fields.values())
            self.articles[page.id] = CheckedRevision(
                page.revision, frozenset(one for one in values if values[one] > 1)
            )

    def choose(self, findings: Sequence[Finding]) -> None:
        """Rank each project's findings, and recheck all that will be shown in one go."""
        desk, limit = self.desk, self.desk.config.max_rows
        for project, importance in self.importance.items():
            own = [finding for finding in findings if finding.page_id in importance]
            if project.banner and own:
                titles = {finding.page: finding.page_id for finding in own}
                importance |= scopes.banner_importance(desk.wiki, project.banner, titles)
            ranked = most_useful(own, importance)
            self.rows[project], self.more[project] = ranked[:limit], len(ranked[limit:])
        chosen = {ignore.code(finding): finding for rows in self.rows.values() for finding in rows}
        self.confirmed = desk.recheck.confirmed(most_useful(chosen.values(), {}), self._note)
        live = {ignore.code(finding): finding for finding in self.confirmed}
        for project, rows in self.rows.items():
            self.rows[project] = [live[code] for code in map(ignore.code, rows) if code in live]

    def _ignore_page(self, page: Page, again: bool) -> None:
        desk, place = self.desk, self.desk.places.ignore
        page = desk.locate(place) if again else page
        desk.keep(place, page, ignore.header(desk.say), desk.say("summary_ignore"))

    def _list(self, project: Project, again: bool) -> None:
        if again:
            self.rows[project] = self.desk.recheck.confirmed(self.rows[project])
        lists.update(self.desk, project, self.rows[project], self.importance[project], self.more[project])

    def save(self, ignore_page: Page) -> None:
        desk = self.desk
        if self.confirmed:
            desk.attempt(partial(self._ignore_page, ignore_page))
        # The longest unsaved first, so that the cap on edits starves no project.
        for project in sorted(
            self.projects, key=lambda one: desk.ledger.last(desk.places.lists[one]) or (0, 0)
        ):
            desk.attempt(partial(self._list, project))
        notices.close(desk)
        if not desk.session.unresolved:
            marks.update(desk, self.confirmed, self.articles)
        if desk.places.log:
            desk.attempt(partial(corrections_log.update, desk))
        done: set[int] = set()
        for project in self.projects:
            if project.talk_notices and desk.config.approval:
                notices.post(desk, self.rows[project], desk.places.lists[project], done)
            elif project.talk_notices:
                desk.session.problem("talk_notices needs an `approval` in the config")


def publish(session: Session, show: Callable[[str], None] | None) -> None:
    """With `show` it is a dry run, which prints what it would do."""
    db, desk = session.db, Desk(session, show)
    if unknown := [one for one in session.config.projects if not members.importance(db, one.scope)]:
        scope.refresh(session, [one for one in unknown if one not in session.unresolved])
    desk.editor.check_shutoff()
    settings.adopt(db, session.config)
    detect.refresh(db)
    ignore_page = desk.locate(desk.places.ignore)
    desk.ignore_page = ignore_page.title
    dismissals.read(desk, ignore_page)
    publication = _Publication(desk)
    publication.choose(list(filter(desk.is_settled, stored.open_findings(db))))
    try:
        publication.save(ignore_page)
    except CapReached as reached:
        log.warning("%s", reached)
    finally:
        verb = "Edits" if desk.writes else "Edits that --write would make"
        session.done(f"Findings: {len(publication.confirmed):,}. {verb}: {desk.editor.edits:,}.")
    if show:
        show(held_back.explain(desk, len(publication.confirmed)))

"""Finds the articles of each project."""

from collections.abc import Iterable

from factwatch_models.records import DAY

from ...config import Config, Project
from ...store.facts import members
from ...store.facts.members import Member
from ...store.history import syncing
from ...wiki import pages, scopes
from ...wiki.client import connect
from ...wiki.pages import Page
from ...wiki.scopes import KeepNew
from ..session import Session

KEEP_DAYS = 30  # for the members of a project that no config names any more


def refresh(
    session: Session, projects: Iterable[Project], keep_new: KeepNew | None = None
) -> dict[int, Page]:
    """Store the projects' members. Returns the pages that the listings described on the way.

    A project that cannot be listed keeps its members, joins `session.unresolved`, and stops no other.
    """
    db, wiki = session.db, session.wiki
    described: dict[int, Page] = {}
    stored = scopes.Stored(
        listed_as=members.listed_as(db),
        has_title=lambda title: bool(syncing.id_of(db, title)),
        count=lambda page_ids: len(syncing.cursors(db, page_ids)),
        keep_new=keep_new,
    )
    for project in projects:
        try:
            scope = scopes.resolve(wiki, project, stored)
        except scopes.BadScope as error:
            session.problem(str(error))
            session.unresolved.add(project)
            continue
        found = (Member(id_, grade, scope.listed_as.get(id_, "")) for id_, grade in scope.importance.items())
        members.replace(db, project.scope, found, definition=project.definition, now=wiki.now)
        described |= scope.pages
    configured = (project.scope for project in session.config.projects)
    members.expire(db, wiki.now - KEEP_DAYS * DAY, keep=configured)
    return described


def ensure(session: Session) -> None:
    """List the projects that were never listed, or whose name another config has used since."""
    stored = members.definitions(session.db)
    projects = (project for project in session.config.projects if project not in session.unresolved)
    outdated = [project for project in projects if stored.get(project.scope) not in (project.definition, "")]
    refresh(session, outdated)


def titles(config: Config) -> list[str]:
    """The sorted titles of all projects' articles. Raises BadScope if a project cannot be listed."""
    with connect(config) as wiki:
        found: set[str] = set()
        for project in config.projects:
            scope = scopes.resolve(wiki, project, scopes.Stored())
            others = pages.by_id(wiki, scope.importance.keys() - scope.pages.keys())
            found.update(page.title for page in (*scope.pages.values(), *others) if page.is_article)
    return sorted(found)

"""Finds the articles of each project."""

from collections.abc import Iterable

from ...config import Config, Project
from ...errors import FactwatchError
from ...store.facts import members
from ...wiki import pages, scopes
from ...wiki.client import connect
from ...wiki.pages import Page
from ..session import Session


def refresh(session: Session, projects: Iterable[Project]) -> dict[int, Page]:
    """Store the projects' members. Returns the pages that the listings described on the way."""
    db, failures = session.db, []
    described: dict[int, Page] = {}
    known = members.listed_as(db)
    for project in projects:
        try:
            scope = scopes.resolve(session.wiki, project, known)
        except scopes.BadScope as error:  # its members stay, and its list is left as it is
            failures.append(str(error))
            session.unresolved.add(project)
            continue
        rows = ((id_, grade, scope.listed_as.get(id_, "")) for id_, grade in scope.importance.items())
        members.replace(db, project.scope, rows)
        described |= scope.pages
    for failure in failures:
        session.problem(failure)
    if len(failures) == len(session.config.projects):
        raise FactwatchError(failures[-1])
    return described


def titles(config: Config) -> list[str]:
    with connect(config) as wiki:
        found: set[str] = set()
        for project in config.projects:
            scope = scopes.resolve(wiki, project, {})
            others = pages.by_id(wiki, scope.importance.keys() - scope.pages.keys())
            found.update(page.title for page in (*scope.pages.values(), *others) if page.is_article)
    return sorted(found)

"""The articles of a project. Where a listing can tell each page's newest revision too, it does."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import mwparserfromhell

from ..batching import batches
from ..config import Project
from ..errors import FactwatchError
from ..titles import read_titles, typed_title
from . import articles, pages
from .channel import ApiError
from .client import ARTICLE, CATEGORY, TALK, TEMPLATE, TEXT_BATCH, BadTitle, Json, Wiki
from .pages import Page

log = logging.getLogger(__name__)

MAX_PAGES = 250_000
MAX_CATEGORIES = 1000
_NAMED = 5

KeepNew = Callable[[Iterable[articles.CurrentArticle]], None]  # takes texts that came with a listing


class BadScope(FactwatchError):
    """A project's articles cannot be listed."""


@dataclass(frozen=True)
class Stored:
    """What the database already has, so that a listing can save requests."""

    listed_as: Mapping[str, int] = field(default_factory=dict)  # the page that each title led to last time
    has_title: Callable[[str], bool] = lambda title: True
    count: Callable[[Collection[int]], int] = len
    keep_new: KeepNew | None = None


@dataclass
class Scope:
    """The articles of a project, by page id."""

    importance: dict[int, str] = field(default_factory=dict)  # of every member
    pages: dict[int, Page] = field(default_factory=dict)  # those that the listing described
    listed_as: dict[int, str] = field(default_factory=dict)

    def add(self, page_id: int, importance: str = "") -> None:
        """Add an article. Raises BadScope if there are too many."""
        self.importance[page_id] = importance
        if len(self.importance) > MAX_PAGES:
            raise BadScope(f"it has over {MAX_PAGES:,} articles; split it into smaller projects")

    def add_json(self, info: Json) -> None:
        """Add a page from the API's JSON if it is an article, or its article if it is a talk page."""
        if info.get("ns") == TALK and info.get("subjectid"):
            self.add(info["subjectid"])
        elif "lastrevid" in info and (page := pages.page_of(info)).is_article:
            self.add(page.id)
            self.pages[page.id] = page


def _generate(wiki: Wiki, generator: str, **parameters: Any) -> Iterator[Json]:
    return wiki.pages(generator=generator, prop="info", inprop="subjectid", **parameters)


def _wikiproject(wiki: Wiki, typed: str, stored: Stored, scope: Scope) -> None:
    name = wiki.split(typed)[1].removeprefix("WikiProject ")
    answered = False
    for part in wiki.query(list="projectpages", wppprojects=[name], wppassessments=1, wpplimit="max"):
        answered |= "projects" in part
        for members in (part.get("projects") or {}).values():
            for member in members:
                assessment = member.get("assessment", {})
                if member["ns"] == ARTICLE and assessment.get("class") != "Redirect":
                    grade = assessment.get("importance", "")
                    scope.add(member["pageid"], "" if grade in ("Unknown", "NA") else grade)
    if not answered:
        raise BadScope("this wiki has no PageAssessments extension; name the project's banner or category")
    if stored.count(scope.importance) > wiki.batch:
        # As a generator it describes ten times as many pages a request as asking by id, which remains.
        with suppress(ApiError):
            found = pages.described(_generate(wiki, "projectpages", gwppprojects=[name], gwpplimit="max"))
            scope.pages = {page.id: page for page in found if page.id in scope.importance}


def _category(wiki: Wiki, project: Project, scope: Scope) -> None:
    level = [wiki.title(project.category, CATEGORY)]
    seen = set(level)
    for remaining in range(project.subcategories, -1, -1):
        namespaces, below = [ARTICLE, TALK, *([CATEGORY] if remaining else [])], []
        for category in level:
            members = {"gcmtitle": category, "gcmnamespace": namespaces, "gcmlimit": "max"}
            for info in _generate(wiki, "categorymembers", **members):
                scope.add_json(info)
                if info["ns"] == CATEGORY and info["title"] not in seen:
                    seen.add(info["title"])
                    below.append(info["title"])
            if len(seen) > MAX_CATEGORIES:
                raise BadScope(f"it has over {MAX_CATEGORIES:,} subcategories; lower `subcategories`")
        level = below


def template_names(wiki: Wiki, *typed: str) -> list[str]:
    """The templates that the names lead to, then all their redirects."""
    titles = [wiki.title(name, TEMPLATE) for name in typed]
    found = list(wiki.pages(titles=titles, redirects=1, prop="redirects", rdlimit="max"))
    aliases = [alias["title"] for page in found for alias in page.get("redirects", ())]
    return list(dict.fromkeys([*(page["title"] for page in found), *titles, *aliases]))


def _look_up(wiki: Wiki, titles: list[str], stored: Stored) -> Iterator[tuple[str, Json]]:
    """A title that is new to the database is looked up together with its text."""
    new = [title for title in titles if title not in stored.listed_as and not stored.has_title(title)]
    if not stored.keep_new or len(new) <= TEXT_BATCH:
        yield from pages.look_up(wiki, titles)
        return
    for batch in batches(new, TEXT_BATCH):
        found = list(pages.look_up(wiki, batch, articles.WITH_TEXT))
        stored.keep_new(articles.from_json(info for _, info in found))
        yield from ((title, info | {"revisions": None}) for title, info in found)
    yield from pages.look_up(wiki, sorted(set(titles).difference(new)))


def _titles(wiki: Wiki, titles: list[str], stored: Stored, scope: Scope) -> None:
    answered = set()
    for title, info in _look_up(wiki, titles, stored):
        scope.add_json(info)
        scope.listed_as[info.get("subjectid") or info["pageid"]] = title
        answered.add(title)
    for title in titles:
        former = stored.listed_as.get(title)
        if former and title not in answered and former not in scope.importance:
            scope.add(former)  # moved without a redirect?
            scope.listed_as[former] = title
            answered.add(title)
    if missing := [title for title in titles if title not in answered]:
        names = "; ".join(missing[:_NAMED]) + ("; ..." if missing[_NAMED:] else "")
        log.warning("Titles that the wiki does not have (letter case counts): %s", names)


def _typed(project: Project) -> Iterable[str]:
    try:
        return read_titles(project.titles_file) if project.titles_file else map(typed_title, project.titles)
    except OSError as error:
        raise BadScope(error.strerror) from None
    except FactwatchError as error:
        raise BadScope(str(error).removeprefix(f"{project.titles_file} ")) from None


def _fill(wiki: Wiki, project: Project, stored: Stored, scope: Scope) -> None:
    if project.wikiproject:
        _wikiproject(wiki, project.wikiproject, stored, scope)
    elif project.category:
        _category(wiki, project, scope)
    elif project.banner or project.infobox:
        title = template_names(wiki, project.banner or project.infobox)[0]
        namespace = TALK if project.banner else ARTICLE
        for info in _generate(wiki, "embeddedin", geititle=title, geinamespace=namespace, geilimit="max"):
            scope.add_json(info)
    else:
        _titles(wiki, list(dict.fromkeys(map(wiki.title_rule().spell, _typed(project)))), stored, scope)
    if not scope.importance:
        hint = ", or set `subcategories`" if project.category and not project.subcategories else ""
        raise BadScope(f"it has no articles; check its spelling and letter case{hint}")


def resolve(wiki: Wiki, project: Project, stored: Stored) -> Scope:
    """The project's articles. Raises BadScope if they cannot be listed, or there are none."""
    scope = Scope()
    try:
        _fill(wiki, project, stored, scope)
    except (BadScope, BadTitle, ApiError) as error:
        named = project.label if project.titles else getattr(project, project.kind)
        raise BadScope(f"{project.kind} {named}: {error}") from None
    return scope


def banner_importance(wiki: Wiki, banner: str, titles: Mapping[str, int]) -> dict[int, str]:
    """The importance that a WikiProject's banner gives each article, by page id."""
    names, grades = {wiki.split(title) for title in template_names(wiki, banner)}, {}
    for talk in pages.with_text(wiki, "titles", (f"Talk:{title}" for title in titles)):
        for template in mwparserfromhell.parse(talk.text.partition("\n==")[0]).ifilter_templates():
            if wiki.split(template.name.strip_code(), TEMPLATE) in names:
                for key in ("priority", "importance"):
                    if template.has(key, ignore_empty=True):
                        grade = template.get(key).value.strip_code().strip().capitalize()
                        grades[titles.get(talk.title.partition(":")[2], 0)] = grade
    return grades

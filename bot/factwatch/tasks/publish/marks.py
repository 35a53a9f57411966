"""Keeps the JSON pages that the user script reads. An article's page id picks its JSON page."""

import json
import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from factwatch_models.records import DAY, Finding

from ... import faults
from ...config import MAX_MARK_PAGES
from ...render import marks
from ...wiki import pages
from ...wiki.client import USER
from ...wiki.editor import Refused
from ...wiki.pages import Page
from .publisher import Publisher

log = logging.getLogger(__name__)

KEEP_DAYS = 30  # for the marks of a project that no config names any more


def other_scopes(publisher: Publisher) -> list[str]:
    """The scopes of other configs' projects on this database that use the same marks."""
    places = publisher.places
    scopes = publisher.ledger.marked_projects(places.marks, since=publisher.wiki.now - KEEP_DAYS * DAY)
    return [scope for place, scope in sorted(scopes.items()) if place not in places.lists.values()]


def note_projects(publisher: Publisher) -> None:
    """Record this config's projects, for the `other_scopes` of other configs."""
    if publisher.writes:
        scopes = {place: project.scope for project, place in publisher.places.lists.items()}
        marks_page = publisher.places.marks if publisher.config.marks else ""
        publisher.ledger.note_projects(scopes, marks_page, publisher.wiki.now)


def _content(page: Page) -> Any:
    with suppress(ValueError):
        return json.loads(page.text or "{}")
    return None


def _update(publisher: Publisher, page: Page, findings: Sequence[Finding], again: bool) -> None:
    place, recheck = publisher.wiki.title(page.title), publisher.recheck
    if again:
        page, findings = pages.read(publisher.wiki, page.title), recheck.again(findings)
    articles = recheck.checked_revisions({finding.page_id for finding in findings})
    findings = [finding for finding in findings if finding.page_id in articles]
    rests_on = {finding.code: recheck.rests_on(finding) for finding in findings}
    content, shown = marks.data(findings, articles, rests_on, publisher.ignore_page, publisher.say)
    sound = {finding.code for finding in findings if finding.page not in faults.recorded()}
    if left_out := len(sound.difference(finding.code for finding in shown)):
        log.warning("%s has no room for %d findings; raise `mark_pages`", page.title, left_out)
    if content != _content(page):
        if not page.id and publisher.ledger.last(place):
            raise Refused(f"{page.title} was deleted or moved; create it again, or set `marks: false`")
        if page.model != "json":
            raise Refused(f"{page.title} is not a JSON page")
        publisher.editor.save(publisher.edit(place, page, marks.dumps(content), "summary_marks", shown))
    publisher.grounds.record(place, publisher.grounds.of(shown))


def rows(page: Page) -> dict[str, str]:
    """The marks on a JSON page by their codes, each with its links as wikitext."""
    with suppress(AttributeError, LookupError, TypeError):  # people can write any JSON there
        found = (mark for article in _content(page)["pages"].values() for mark in article["marks"])
        return {mark["code"]: "".join(f"[{link['url']}]" for link in mark.get("links", ())) for mark in found}
    return {}


def remove(publisher: Publisher, place: str, page: Page, codes: Collection[str]) -> None:
    """Save a JSON page without these marks. An article's fix goes with any mark that it mends."""
    content = _content(page)
    for article in content["pages"].values():
        article["marks"] = [mark for mark in article["marks"] if mark["code"] not in codes]
        if any(code in codes for code in article.get("fix", {}).get("codes", ())):
            del article["fix"]
    edit = publisher.edit(place, page, marks.dumps(content), "summary_taken_down", shown=[])
    publisher.editor.save(replace(edit, takes_down=True))


def update(publisher: Publisher, findings: Sequence[Finding]) -> None:
    """Save the JSON pages. Those that no config uses any more are emptied, so that no mark is left."""
    wiki, places = publisher.wiki, publisher.places
    used = publisher.config.mark_pages if publisher.config.marks else 0
    if not used and other_scopes(publisher):
        return
    every = enumerate(marks.title(places.marks, number) for number in range(MAX_MARK_PAGES))
    titles = {title: number for number, title in every if number < used or publisher.ledger.last(title)}
    real = (title for title in titles if not places.is_made_up(title))
    live = {wiki.split(page.title): page for page in pages.with_text(wiki, "titles", real)}
    for title, number in titles.items():
        own = [finding for finding in findings if used and finding.page_id % used == number]
        page = live.get(wiki.split(title), Page(title, USER, model="json"))
        publisher.attempt(partial(_update, publisher, page, own))

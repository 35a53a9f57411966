"""Keeps the JSON pages that the user script reads. An article's page id picks its JSON page."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from factwatch_models.records import DAY, Finding, PlaceKind

from ...config import MAX_MARK_PAGES
from ...render import marks
from ...store.ledger import marked
from ...wiki import pages
from ...wiki.client import USER
from ...wiki.editor import Edit, Refused
from ...wiki.pages import Page
from .publisher import Publisher

log = logging.getLogger(__name__)

KEEP_DAYS = 30  # for the marks of a project that no config names any more


def other_scopes(publisher: Publisher) -> list[str]:
    """Those of other configs on this database that use the same marks."""
    places = publisher.places
    scopes = marked.scopes(publisher.db, places.marks, since=publisher.wiki.now - KEEP_DAYS * DAY)
    return [scope for place, scope in sorted(scopes.items()) if place not in places.lists.values()]


def note_projects(publisher: Publisher) -> None:
    if publisher.writes:
        scopes = {place: project.scope for project, place in publisher.places.lists.items()}
        marked.note(
            publisher.db, publisher.places.marks if publisher.config.marks else "", scopes, publisher.wiki.now
        )


def _update(publisher: Publisher, page: Page, findings: Sequence[Finding], again: bool) -> None:
    place, recheck, say = publisher.wiki.title(page.title), publisher.recheck, publisher.say
    if again:
        page, findings = pages.read(publisher.wiki, page.title), recheck.again(findings)
    articles = {page_id: recheck.checked_revision(page_id) for page_id in {one.page_id for one in findings}}
    content, shown = marks.data(findings, articles, publisher.ignore_page, say)
    if left_out := len(findings) - len(shown):
        log.warning("%s has no room for %d findings; raise `mark_pages`", page.title, left_out)
    with suppress(ValueError):
        if content == json.loads(page.text or "{}"):
            return
    if not page.id and publisher.ledger.last(place):
        raise Refused(f"{page.title} was deleted or moved; create it again, or set `marks: false`")
    if page.model != "json":
        raise Refused(f"{page.title} is not a JSON page")
    still_true = partial(recheck.still_true, shown)
    publisher.editor.save(
        Edit(
            place=place,
            page=page,
            text=marks.dumps(content),
            summary=say("summary_marks"),
            still_true=still_true,
        )
    )


def update(publisher: Publisher, findings: Sequence[Finding]) -> None:
    """Pages that no config uses any more are emptied, so that no mark outlives its finding."""
    wiki, places = publisher.wiki, publisher.places
    used = publisher.config.mark_pages if publisher.config.marks else 0
    if not used and other_scopes(publisher):
        return
    titles = {marks.title(places.marks, number): number for number in range(MAX_MARK_PAGES)}
    titles = {
        title: number for title, number in titles.items() if number < used or publisher.ledger.last(title)
    }
    real = (title for title in titles if not places.is_made_up(title))
    live = {wiki.split(page.title): page for page in pages.with_text(wiki, "titles", real)}
    for title, number in titles.items():
        own = [
            one
            for one in findings
            if used and one.place.kind is PlaceKind.FIELD and one.page_id % used == number
        ]
        page = live.get(wiki.split(title), Page(title, USER, model="json"))
        publisher.attempt(partial(_update, publisher, page, own))

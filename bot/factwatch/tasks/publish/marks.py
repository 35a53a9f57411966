"""Keeps the JSON pages that the user script reads. An article's page id picks its JSON page."""

import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from factwatch_models.records import Finding

from ...config import MAX_MARK_PAGES
from ...render import marks
from ...wiki import pages
from ...wiki.client import USER
from ...wiki.editor import Edit, Refused
from ...wiki.pages import Page
from .desk import Desk

log = logging.getLogger(__name__)


def _update(
    desk: Desk,
    page: Page,
    findings: Sequence[Finding],
    articles: Mapping[int, marks.CheckedRevision],
    again: bool,
) -> None:
    place = desk.wiki.title(page.title)
    if again:
        page, findings = pages.read(desk.wiki, page.title), desk.recheck.confirmed(findings)
    content, shown = marks.data(findings, articles, desk.ignore_page, desk.say)
    if left_out := len(findings) - len(shown):
        log.warning("%s has no room for %d findings; raise `mark_pages`", page.title, left_out)
    with suppress(ValueError):
        if content == json.loads(page.text or "{}"):
            return
    if not page.id and desk.ledger.last(place):
        raise Refused(f"{page.title} was deleted or moved; create it again, or set `marks: false`")
    if page.model != "json":
        raise Refused(f"{page.title} is not a JSON page")
    desk.editor.save(Edit(place, page, marks.dumps(content), desk.say("summary_marks"), shown))


def update(desk: Desk, findings: Sequence[Finding], articles: Mapping[int, marks.CheckedRevision]) -> None:
    """Pages that the config no longer uses are emptied, so that no mark outlives its finding."""
    used = desk.config.mark_pages if desk.config.marks else 0
    titles = {marks.title(desk.places.marks, number): number for number in range(MAX_MARK_PAGES)}
    titles = {title: number for title, number in titles.items() if number < used or desk.ledger.last(title)}
    live = {desk.wiki.split(page.title): page for page in pages.with_text(desk.wiki, "titles", titles)}
    for title, number in titles.items():
        own = [one for one in findings if used and one.field and one.page_id % used == number]
        page = live.get(desk.wiki.split(title), Page(title, USER, model="json"))
        desk.attempt(partial(_update, desk, page, own, articles))

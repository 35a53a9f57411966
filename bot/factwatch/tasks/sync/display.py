"""Reads page views and labels for the findings that will be shown."""

import logging
from collections.abc import Iterable

from factwatch_models.records import DAY

from ...store.facts import display as stored
from ...wiki import display
from ...wiki.channel import ApiError, Busy
from ..session import Session

log = logging.getLogger(__name__)

VIEWS_KEEP_DAYS = 90
VIEW_REQUESTS, FIRST_VIEW_REQUESTS = 50, 10
MAX_TEMPLATES = 100


def _views(session: Session, page_ids: Iterable[int]) -> None:
    db, wiki = session.db, session.wiki
    fresh = stored.viewed_since(db, wiki.now - VIEWS_KEEP_DAYS * DAY)
    wanted = (page_id for page_id in dict.fromkeys(page_ids) if page_id not in fresh)
    for counts in display.views(wiki, wanted, FIRST_VIEW_REQUESTS if session.is_first else VIEW_REQUESTS):
        stored.put_views(db, counts, wiki.now)


def _labels(session: Session, templates: Iterable[str]) -> None:
    """Anyone can edit a template's documentation, so a change must settle like any other."""
    db, wiki, known = session.db, session.wiki, stored.label_times(session.db)
    settled = wiki.now - session.config.settle_seconds
    names = list(dict.fromkeys(filter(None, templates)))[:MAX_TEMPLATES]
    changed = {
        name: page
        for name, page in display.template_pages(wiki, names).items()
        if page.touched != known.get(name) and page.touched <= settled
    }
    found = display.labels(wiki, (page.title for page in changed.values()))
    with db.atomic():
        for name, page in changed.items():
            stored.put_labels(db, name, page.touched, found.get(page.title, {}))


def refresh(session: Session, page_ids: Iterable[int], templates: Iterable[str]) -> None:
    """Store labels and views for the first of the pages and templates. A refusal only gives a warning."""
    try:
        if session.wiki.has_extension("TemplateData"):
            _labels(session, templates)
        if session.wiki.has_extension("PageViewInfo"):
            _views(session, page_ids)
    except (ApiError, Busy) as error:
        log.warning("Going on without new labels or page views: %s", error)

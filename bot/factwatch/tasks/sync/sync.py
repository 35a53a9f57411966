"""Brings the projects' articles up to date: current texts first, then older history within a budget.

It compares each page's newest revision with the stored one. Unlike recent changes, that leaves no
gap however long the bot was off.
"""

import logging
from collections.abc import Collection
from itertools import chain

from ...store import meta
from ...store.facts import members
from ...store.history import syncing
from ...wiki import articles, pages
from ...wiki.client import TEXT_BATCH
from ..session import Session
from . import rewrites, scope
from .fetching import Fetcher

log = logging.getLogger(__name__)


def _members(session: Session) -> set[int]:
    """Of this config's projects. Those of another config are left to its own runs."""
    return {id_ for one in session.config.projects for id_ in members.importance(session.db, one.scope)}


def _read_new(session: Session, fetcher: Fetcher, page_ids: Collection[int]) -> None:
    chosen = sorted(page_ids)[: session.config.max_new_pages]
    if len(chosen) > TEXT_BATCH:
        log.info("Reading %s articles, %d to a request.", f"{len(chosen):,}", TEXT_BATCH)
    if left := len(page_ids) - len(chosen):
        log.info("Leaving %s new articles to later runs, as max_new_pages asks.", f"{left:,}")
    fetcher.keep_new(articles.by_id(session.wiki, chosen))


def _read_history(session: Session, fetcher: Fetcher, page_ids: Collection[int]) -> None:
    cursors = (one for one in syncing.cursors(session.db, page_ids).values() if one.has_history)
    lacking = [one.page_id for one in cursors if one.depth is not None and one.depth < session.config.depth]
    left = len(lacking) if session.is_first else fetcher.backfill(syncing.most_promising(session.db, lacking))
    if left:
        log.info("The history of %s articles follows on later runs.", f"{left:,}")


def sync(session: Session) -> None:
    db, wiki, fetcher = session.db, session.wiki, Fetcher(session)
    # Before anything is read, since what comes from the wiki now needs no check.
    rewrites.read_logs(session)
    rewrites.check_in_turn(session)

    former = _members(session)
    may_keep = session.config.max_new_pages is None
    described = scope.refresh(session, session.config.projects, fetcher.keep_new if may_keep else None)
    current = _members(session)
    # A page that is deleted or redirected drops out of its category, so former members get a last look.
    # A new member needs none, since its text comes with its facts.
    stored = syncing.cursors(db, current | former)
    looked_at = {id_ for id_, one in stored.items() if id_ in current or not one.gone}
    if wiki.batch > TEXT_BATCH:  # a member that was left unread is probably a redirect
        looked_at |= current & former
    others = pages.by_id(wiki, sorted(looked_at - described.keys()))
    live = rewrites.note_places(session, looked_at, chain(described.values(), others))

    cursors = {id_: one for id_, one in syncing.cursors(db, current).items() if one.has_history}
    _read_new(session, fetcher, current - cursors.keys() - (looked_at - live.keys()))
    session.is_first = fetcher.new_articles > TEXT_BATCH
    fetcher.catch_up({id_: one for id_, one in cursors.items() if one.revision != live[id_].revision})
    _read_history(session, fetcher, current)

    meta.put(db, "synced_at", wiki.now)
    session.is_synced = True
    count = sum(not one.gone for one in syncing.cursors(db, current).values())
    session.done(f"Articles: {count:,}. New revisions: {fetcher.new_revisions:,}.")

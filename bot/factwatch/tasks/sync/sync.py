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
    projects = session.config.projects
    return {id_ for project in projects for id_ in members.importance(session.db, project.scope)}


def _read_new(session: Session, fetcher: Fetcher, page_ids: Collection[int]) -> None:
    chosen = sorted(page_ids)[: session.config.max_new_pages]
    if len(chosen) > TEXT_BATCH:
        log.info("Reading %s articles, %d to a request.", f"{len(chosen):,}", TEXT_BATCH)
    if left := len(page_ids) - len(chosen):
        log.info("Leaving %s new articles to later runs, as max_new_pages asks.", f"{left:,}")
    fetcher.keep_new(articles.by_id(session.wiki, chosen))


def _read_history(session: Session, fetcher: Fetcher, page_ids: Collection[int]) -> None:
    cursors = syncing.cursors(session.db, page_ids).values()
    depths = {cursor.page_id: cursor.depth for cursor in cursors if cursor.has_history}
    lacking = [id_ for id_, depth in depths.items() if depth is not None and depth < session.config.depth]
    left = len(lacking) if session.is_first else fetcher.backfill(syncing.most_promising(session.db, lacking))
    if left:
        log.info("The history of %s articles follows on later runs.", f"{left:,}")


def sync(session: Session) -> None:
    """List the projects' articles, and store what is new, moved, deleted or hidden on the wiki."""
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
    looked_at = {id_ for id_, cursor in stored.items() if id_ in current or not cursor.gone}
    if wiki.batch > TEXT_BATCH:  # a member that was left unread is probably a redirect
        looked_at |= current & former
    others = pages.by_id(wiki, sorted(looked_at - described.keys()))
    live = rewrites.record_moves(session, looked_at, chain(described.values(), others))

    cursors = {id_: cursor for id_, cursor in syncing.cursors(db, current).items() if cursor.has_history}
    _read_new(session, fetcher, current - cursors.keys() - (looked_at - live.keys()))
    session.is_first = fetcher.new_articles > TEXT_BATCH
    edited = {id_: cursor for id_, cursor in cursors.items() if cursor.revision != live[id_].revision}
    fetcher.catch_up(edited)
    _read_history(session, fetcher, current)

    meta.put(db, "synced_at", wiki.now)
    session.is_synced = True
    count = sum(not cursor.gone for cursor in syncing.cursors(db, current).values())
    session.done(f"Articles: {count:,}. New revisions: {fetcher.new_revisions:,}.")

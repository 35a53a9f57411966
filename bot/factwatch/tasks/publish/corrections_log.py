"""Keeps the on-wiki log of corrections, if the config names a page for it."""

from factwatch_models.records import DAY, YEAR, Correction

from ...render import akb_log
from ...store.corrections import akb
from ...store.facts import members
from .desk import Desk

_SPARE = 2 * akb_log.MAX_ROWS  # some may turn out to be hidden


def _newest(desk: Desk) -> list[Correction]:
    """Of watched articles only: on the others, a revert would go unseen."""
    watched, living = members.importance(desk.db), desk.config.akb.living_people
    for since in (desk.wiki.now - 30 * DAY, desk.wiki.now - YEAR, 0):
        found = (
            one for one in akb.entries(desk.db, publishable=not living, since=since) if one.page_id in watched
        )
        if len(newest := akb_log.shown(found, living=living, limit=_SPARE)) == _SPARE:
            break
    return newest


def update(desk: Desk, again: bool) -> None:
    place, living, newest = desk.places.log, desk.config.akb.living_people, _newest(desk)
    hidden = desk.recheck.hidden(id_ for entry in newest for id_ in entry.revisions)
    shown = akb_log.shown((entry for entry in newest if hidden.isdisjoint(entry.revisions)), living=living)
    quoted = {id_ for entry in shown for id_ in entry.revisions}
    block = akb_log.render(shown, living=living)
    desk.keep(place, desk.locate(place), block, desk.say("summary_log"), revisions=quoted)

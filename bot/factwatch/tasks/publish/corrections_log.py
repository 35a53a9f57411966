"""Keeps the on-wiki log of corrections, if the config names a page for it."""

from factwatch_models.records import DAY, YEAR, Correction

from ...render import akb_log
from ...store.corrections import akb
from ...store.facts import members
from ...store.ledger.shown import Grounds
from .publisher import Publisher

_SPARE = 2 * akb_log.MAX_ROWS  # some may turn out to be hidden


def _newest(publisher: Publisher) -> list[Correction]:
    """Of watched articles only: on the others, a revert would go unseen."""
    watched, living = members.importance(publisher.db), publisher.config.akb.living_people
    for since in (publisher.wiki.now - 30 * DAY, publisher.wiki.now - YEAR, 0):
        entries = akb.entries(publisher.db, publishable=not living, since=since)
        found = [entry for entry in entries if entry.page_id in watched and entry.settled]
        if len(found) >= _SPARE:
            break
    found.sort(key=lambda entry: (-entry.timestamp, entry.revision, entry.old_sentence, entry.old))
    return found[:_SPARE]


def update(publisher: Publisher, again: bool) -> None:
    """Save the newest corrections that may be shown. Each try reads everything anew."""
    place, recheck = publisher.places.log, publisher.recheck
    shown = akb_log.distinct(recheck.corrections(_newest(publisher)))[: akb_log.MAX_ROWS]
    publisher.keep(
        place,
        publisher.locate(place),
        akb_log.render(shown, publisher.say),
        summary=publisher.say("summary_log"),
        still_true=lambda: recheck.corrections(shown) == shown,
        row_name=akb_log.row_name,
    )
    publisher.grounds.record(place, {str(entry.revision): Grounds(entry.revisions, {}) for entry in shown})

"""Keeps the on-wiki log of corrections, if the config names a page for it."""

from factwatch_models.records import DAY, YEAR, Correction

from ...render import akb_log
from ...store.corrections import akb
from ...store.facts import members
from .publisher import Publisher

_SPARE = 2 * akb_log.MAX_ROWS  # some may turn out to be hidden


def _newest(publisher: Publisher) -> list[Correction]:
    """Of watched articles only: on the others, a revert would go unseen."""
    watched, living = members.importance(publisher.db), publisher.config.akb.living_people
    for since in (publisher.wiki.now - 30 * DAY, publisher.wiki.now - YEAR, 0):
        entries = akb.entries(publisher.db, publishable=not living, since=since)
        if len(found := [one for one in entries if one.page_id in watched and one.settled]) >= _SPARE:
            break
    return sorted(found, key=lambda one: (-one.timestamp, one.revision, one.old_sentence, one.old))[:_SPARE]


def update(publisher: Publisher, again: bool) -> None:
    place, recheck = publisher.places.log, publisher.recheck
    shown = recheck.corrections(_newest(publisher))[: akb_log.MAX_ROWS]
    publisher.pages.keep(
        place,
        publisher.pages.locate(place),
        akb_log.render(shown),
        summary=publisher.say("summary_log"),
        still_true=lambda: recheck.corrections(shown) == shown,
        row_name=akb_log.row_name,
    )

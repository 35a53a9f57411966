"""Takes rows off the pages that a run did not update, once what they rest on is hidden or gone.

Such a page is of a project that left the config, or lay beyond a cap, a trial's end or the shut-off.
"""

from collections.abc import Collection
from functools import partial

from ...render import akb_log, blocks, ignore
from ...store.ledger import shown
from ...store.ledger.shown import Shown
from ...wiki.pages import Page
from . import marks, notices
from .publisher import Publisher


def _row_name(line: str) -> str:
    return ignore.code_in(line) or akb_log.row_name(line)


def _rows(page: Page) -> dict[str, str]:
    """By name. Without its markers, all of a page may be the bot's."""
    if page.model == "json":
        return marks.rows(page)
    lines = (blocks.parts_of(page.text).block or page.text).split("\n")
    return {name: line for line in lines if (name := _row_name(line))}


def _shown(publisher: Publisher, place: str) -> Shown:
    if (recorded := shown.load(publisher.db, place)) is not None:
        return recorded
    rows = _rows(publisher.locate(place))
    return {name: publisher.grounds.of_row(name, wikitext) for name, wikitext in rows.items()}


def _remove(publisher: Publisher, place: str, rows: Shown, lost: Collection[str], again: bool) -> None:
    if lost and (standing := _rows(page := publisher.locate(place)).keys() & lost):
        with publisher.taking_down(page):
            if page.model == "json":
                marks.remove(publisher, place, page, standing)
            else:
                publisher.remove_rows(
                    place, standing, publisher.say("summary_taken_down"), row_name=_row_name
                )
    publisher.grounds.record(place, {name: rows[name] for name in rows.keys() - lost})


def _remove_hidden_remarks(publisher: Publisher, place: str, again: bool) -> None:
    if publisher.has_hidden_remarks(page := publisher.locate(place)):
        rows = shown.load(publisher.db, place)
        with publisher.taking_down(page):
            publisher.remove_rows(place, (), publisher.say("summary_remark_hidden"), row_name=_row_name)
        if rows is not None:
            publisher.grounds.record(place, rows)


def sweep(publisher: Publisher) -> None:
    """Go over all that the bot ever saved. Where it may not edit, the run fails and names the page."""
    untended = (place for place in shown.places(publisher.db) if place not in publisher.grounds.tended)
    pages = {place: _shown(publisher, place) for place in untended if place != publisher.places.ignore}
    for place, lost in publisher.grounds.lost(pages).items():
        publisher.attempt(partial(_remove, publisher, place, pages[place], lost))
    for place in shown.places(publisher.db):
        if not place.endswith(".json"):
            publisher.attempt(partial(_remove_hidden_remarks, publisher, place))
    notices.tend(publisher, only_takedowns=True)

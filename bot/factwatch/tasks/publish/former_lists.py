"""Finds the lists that no config keeps any more, because their project has a new page or is gone.

Several configs can share a database, so a list that this one does not name may be another's.
"""

from collections.abc import Container, Mapping
from contextlib import suppress
from typing import NamedTuple

from factwatch_models.records import DAY

from ...render import blocks, ignore, remarks
from ...wiki.editor import Refused
from ...wiki.pages import Page
from .marks import KEEP_DAYS
from .publisher import Publisher


class Former(NamedTuple):
    """The lists that were given up, and the titles that are still in use."""

    scopes: Mapping[str, str]  # of each one's project, by list page
    kept_scopes: Container[str]
    kept_titles: Container[str]

    def of(self, scope: str) -> list[str]:
        """The earlier list pages of a project."""
        return sorted(place for place, own in self.scopes.items() if own == scope)

    def orphans(self) -> list[str]:
        """The list pages of projects that no config has."""
        return sorted(place for place, scope in self.scopes.items() if scope not in self.kept_scopes)

    def _is_kept(self, title: str) -> bool:
        parent, _, last = title.rpartition("/")
        return title in self.kept_titles or (last.isdecimal() and parent in self.kept_titles)

    def is_to_close(self, publisher: Publisher, place: str, page: Page) -> bool:
        """Whether a page of such a list still shows one or holds remarks for rows, and may be edited."""
        block = blocks.parts_of(page.text).block
        # People may have moved or redirected it to the new page.
        if self._is_kept(page.title) or publisher.ledger.place_of(page.id) != place:
            return False
        with suppress(Refused):
            publisher.editor.check_title(page.title)
            return bool(blocks.NEWS in block or ignore.codes(block) or remarks.saved_in(block))
        return False


def _named_since(publisher: Publisher, since: int) -> dict[str, str]:
    ledger = publisher.ledger
    return ledger.marked_projects("", since) | ledger.marked_projects(publisher.places.marks, since)


def find(publisher: Publisher) -> Former:
    """A list is given up once no config has named it for `KEEP_DAYS`, or when its project gets a new page.

    Only a page that was never saved is new, so that two configs cannot go on closing each other's lists.
    """
    places, ledger = publisher.places, publisher.ledger
    own = {place: project.scope for project, place in places.lists.items()}
    moving = {scope for place, scope in own.items() if not ledger.last(place)}
    recent = _named_since(publisher, publisher.wiki.now - KEEP_DAYS * DAY)
    replaced = {place: scope for place, scope in recent.items() if scope in moving and place not in own}
    if publisher.writes:  # as if it was last named long ago, so that a later run can finish the move
        ledger.note_projects(replaced, marks_page="", now=0)
    kept = {place: scope for place, scope in recent.items() if place not in replaced} | own
    scopes = {place: scope for place, scope in _named_since(publisher, 0).items() if place not in kept}
    return Former(scopes, set(kept.values()), {*kept, places.ignore, places.log})

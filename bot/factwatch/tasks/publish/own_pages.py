"""The pages on which the bot keeps a block between two markers: lists, the log and the ignore page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...render import blocks, ignore, remarks
from ...store.ledger.ledger import Ledger
from ...wiki import pages, revisions
from ...wiki.client import USER, Wiki
from ...wiki.editor import Edit, Editor, Refused
from ...wiki.pages import Page
from .places import Places

_HISTORY = 30  # revisions in which to look for the line that someone wrote a remark into


@contextmanager
def _refusing_broken_markers(page: Page) -> Iterator[None]:
    try:
        yield
    except blocks.BrokenMarkers as error:
        raise Refused(f"{page.title} has lost its markers: {error}") from None


class OwnPages:
    """A `place` is a page's title in the config. The page may have moved since."""

    def __init__(self, wiki: Wiki, places: Places, ledger: Ledger, editor: Editor, *, writes: bool) -> None:
        self._wiki, self._places, self._ledger, self._editor = wiki, places, ledger, editor
        self._writes = writes

    def locate(self, place: str) -> Page:
        """The page as it is now, wherever it has moved."""
        if self._places.is_made_up(place):
            return Page(place, USER)
        page, last = pages.read(self._wiki, place), self._ledger.last(place)
        if page.id and not page.redirect:
            return page
        for moved in pages.with_text(self._wiki, "pageids", [last.page_id] if last and last.page_id else []):
            if not moved.redirect:
                return moved
        if page.redirect:
            target = pages.read(self._wiki, place, follow=True)
            return target if blocks.END in target.text else page  # never a page that was not ours
        return page

    def parts(self, place: str, page: Page) -> blocks.Parts:
        """The page around the bot's block. A page that is new to the bot gets an empty one at its end.

        Raises Refused if people deleted the page or its markers.
        """
        last = self._ledger.last(place)
        if last and not page.id:
            raise Refused(f"{place} was deleted; create it again, or change the config")
        with _refusing_broken_markers(page):
            if parts := blocks.split(page.text):
                return parts
            if last and last.page_id == page.id:
                raise blocks.BrokenMarkers(f"put <!-- factwatch:start --> and {blocks.END} back")
        return blocks.Parts(page.text and page.text + "\n\n", "", "")

    def _history(self, page: Page) -> Iterator[remarks.Version]:
        found, _ = revisions.newest(self._wiki, page.id, _HISTORY)
        for revision in found:
            block = blocks.parts_of(revision.text).block
            yield remarks.Version(block=block, by_bot=revision.user == self._wiki.bot)

    def keep(
        self,
        place: str,
        page: Page,
        block: str,
        *,
        summary: str,
        still_true: Callable[[], bool],
        row_name: remarks.RowName = ignore.code_in,
    ) -> None:
        """Make `block` the bot's part of the page, unless it already is. People's words there are kept."""
        live = self.parts(place, page)
        own = remarks.own_lines(live.block, self._ledger.own_lines(place), lambda: self._history(page))
        with _refusing_broken_markers(page):
            merged = remarks.merge(live, block, own, row_name)
        if merged == live:
            return
        if self._writes:  # first, so that the bot knows its own lines even if it is killed after the save
            self._ledger.add_own_lines(place, remarks.fingerprints(block))
        self._editor.save(
            Edit(place=place, page=page, text=str(merged), summary=summary, still_true=still_true)
        )

"""What the steps of publishing share."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from factwatch_models.records import Finding

from ...render import blocks, ignore, remarks
from ...store.ledger.ledger import Ledger
from ...wiki import pages, revisions
from ...wiki.client import USER
from ...wiki.editor import Changed, DryRun, Edit, Editor, Refused, Stop
from ...wiki.pages import Page
from ..session import Session
from . import catch_up, grounds
from .places import Places, wording
from .recheck import Recheck

log = logging.getLogger(__name__)

_TRIES = 3
_HISTORY = 30  # revisions in which to look for the line that someone wrote a remark into


@contextmanager
def _refusing_broken_markers(page: Page) -> Iterator[None]:
    try:
        yield
    except blocks.BrokenMarkers as error:
        raise Refused(f"{page.title} has lost its markers: {error}") from None


class Publisher:
    """One run's means of saving: the editor, the ledger, the recheck, the wording and the bot's own pages.

    A `place` is a page's title in the config. The page may have moved since.
    With `instead_of_saving` it is a dry run, which saves nothing and enters nothing in the ledger.
    """

    def __init__(self, session: Session, instead_of_saving: DryRun | None) -> None:
        self.session, self.writes = session, instead_of_saving is None
        self.db, self.wiki, self.config = db, wiki, config = session.db, session.wiki, session.config
        self.say, self.places, self.ledger = wording(config), Places(wiki, config), Ledger(db)
        self.ignore_page = self.places.ignore  # until it is found to have moved
        self.recheck = Recheck(session, trusts_sync=session.is_synced and not self.writes)
        self.grounds = grounds.Record(self.recheck, writes=self.writes)
        if self.writes:
            catch_up.complete_ledger(session, self.ledger)
        self.editor = Editor(wiki, config, self.places.shutoff, self.ledger, instead_of_saving)

    def attempt(self, step: Callable[[bool], None], *, optional: bool = False) -> None:
        """Run a step that saves, again if the wiki changed under it. It is told whether this is a repeat.

        A refusal fails the run at its end, unless the step is `optional`.
        """
        for number in range(1, _TRIES + 1):
            try:
                step(number > 1)
            except Refused as error:
                if isinstance(error, Changed) and number < _TRIES:
                    continue
                if optional or isinstance(error, Changed):
                    log.warning("Skipped: %s", error)
                else:
                    self.session.problem(str(error))
            return

    @contextmanager
    def taking_down(self, page: Page) -> Iterator[None]:
        """Around an edit that takes something down: what stops it raises Refused, and names the page."""
        try:
            yield
        except Changed:
            raise
        except (Refused, Stop) as error:
            what = "quotes a hidden revision, or what another wiki may no longer show"
            raise Refused(f"{page.title} {what}: remove that by hand, since {error}") from None

    def edit(self, place: str, page: Page, text: str, summary: str, shown: Sequence[Finding]) -> Edit:
        """An edit that is saved only if the `shown` findings still hold. `summary` names a message."""
        still_true = partial(self.recheck.still_true, shown)
        return Edit(place=place, page=page, text=text, summary=self.say(summary), still_true=still_true)

    def locate(self, place: str) -> Page:
        """The page as it is now, wherever it has moved."""
        if self.places.is_made_up(place):
            return Page(place, USER)
        page, last = pages.read(self.wiki, place), self.ledger.last(place)
        if page.id and not page.redirect:
            return page
        for moved in pages.with_text(self.wiki, "pageids", [last.page_id] if last and last.page_id else []):
            if not moved.redirect:
                return moved
        if page.redirect:
            target = pages.read(self.wiki, place, follow=True)
            return target if blocks.END in target.text else page  # never a page that was not ours
        return page

    def parts(self, place: str, page: Page) -> blocks.Parts:
        """The page around the bot's block. A page that is new to the bot gets an empty one at its end.

        Raises Refused if people deleted the page or its markers.
        """
        last = self.ledger.last(place)
        if last and not page.id:
            raise Refused(f"{place} was deleted; create it again, or change the config")
        with _refusing_broken_markers(page):
            if parts := blocks.split(page.text):
                return parts
            if last and last.page_id == page.id:
                raise blocks.BrokenMarkers(f"put <!-- factwatch:start --> and {blocks.END} back")
        return blocks.Parts(page.text and page.text + "\n\n", "", "")

    def _history(self, page: Page) -> Iterator[remarks.Version]:
        for revision in revisions.newest(self.wiki, page.id, _HISTORY)[0]:
            yield remarks.Version(blocks.parts_of(revision.text).block, by_bot=revision.user == self.wiki.bot)

    def keep(
        self,
        place: str,
        page: Page,
        block: str,
        summary: str,
        *,
        still_true: Callable[[], bool],
        row_name: remarks.RowName = ignore.code_in,
    ) -> None:
        """Make `block` the bot's part of the page, unless it already is. People's words there are kept."""
        live = self.parts(place, page)
        own = remarks.own_lines(live.block, self.ledger.own_lines(place), lambda: self._history(page))
        with _refusing_broken_markers(page):
            merged = remarks.merge(live, block, own, row_name)
        if merged == live:
            return
        if self.writes:  # first, so that the bot knows its own lines even if it is killed after the save
            self.ledger.add_own_lines(place, remarks.fingerprints(block))
        edit = Edit(place=place, page=page, text=str(merged), summary=summary, still_true=still_true)
        self.editor.save(edit)

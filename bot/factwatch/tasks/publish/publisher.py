"""What the steps of publishing share."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property, partial

from factwatch_models.records import Finding

from ...render import blocks, ignore, remarks, row_links
from ...render.own_text import RowName, Saved
from ...render.remarks import Reading
from ...store.ledger.ledger import Ledger
from ...wiki import pages, receipts
from ...wiki.client import USER
from ...wiki.editor import Blacklisted, Changed, DryRun, Edit, Editor, Refused, Stop, Unapproved
from ...wiki.pages import Page
from ..session import Session
from . import catch_up, grounds, remark_edits
from .places import Places, wording
from .recheck import Recheck

log = logging.getLogger(__name__)

_TRIES = 3
_HISTORY = 10  # saves of the bot's, among which to look for the one that people edited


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
        self.remark_edits = remark_edits.RemarkEdits(wiki, self.recheck.settled_before)
        if self.writes:
            catch_up.complete_ledger(session, self.ledger)
        self.editor = Editor(wiki, config, self.places.shutoff, self.ledger, instead_of_saving)

    def attempt(self, step: Callable[[bool], None], *, optional: bool = False) -> None:
        """Run a step that saves, again if the wiki changed under it. It is told whether this is a repeat.

        A refusal fails the run at its end, unless the step is `optional` and the config is not at fault.
        """
        for number in range(1, _TRIES + 1):
            try:
                step(number > 1)
            except Refused as error:
                is_news = isinstance(error, Blacklisted) and self.recheck.block(error.matches)
                if (is_news or isinstance(error, Changed)) and number < _TRIES:
                    continue
                if (optional and not isinstance(error, Unapproved)) or isinstance(error, Changed):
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

        Hidden remarks around it are left out. Raises Refused if people deleted the page or its markers.
        """
        last = self.ledger.last(place)
        if last and not page.id:
            raise Refused(f"{place} was deleted; create it again, or change the config")
        try:
            if parts := blocks.split(page.text):
                hidden = self.remark_edits.hidden(remarks.saved_in(parts.before + parts.after))
                before, after = (remarks.without_hidden(text, hidden) for text in (parts.before, parts.after))
                return blocks.Parts(before, parts.block, after)
            if last and last.page_id == page.id:
                raise blocks.BrokenMarkers(f"put <!-- factwatch:start --> and {blocks.END} back")
        except blocks.BrokenMarkers as error:
            raise Refused(f"{page.title} has lost its markers: {error}") from None
        return blocks.Parts(page.text and page.text + "\n\n", "", "")

    @cached_property
    def _own_lines(self) -> set[str]:
        return self.ledger.own_lines()

    def _saved(self, page: Page, block: str) -> Saved:
        """If the wiki shows no save of the bot's, `block` is the best guess at its unchanging lines."""
        saves = receipts.saves(self.wiki, page.id, _HISTORY) if page.id else []
        bases, shown = self.ledger.bases(page.id), {}
        for save, parent in saves:
            if not save.hidden:
                shown[save.id] = blocks.parts_of(save.text).block
                if bases.get(save.id, parent) != parent:  # the wiki merged a person's edit into it
                    shown[save.id] = remarks.known_lines(shown[save.id], self._own_lines)
        last = max([0, *bases, *(save.id for save, _ in saves)])
        return Saved(list(shown.values()) or [block], has_last=last in shown)

    def read(self, place: str, page: Page, block: str = "", row_name: RowName = ignore.code_in) -> Reading:
        """The page's block, taken apart by who wrote what, without the remarks that the wiki has hidden.

        `block` is what the bot would write now.
        """
        history = cache(partial(self._saved, page, block))
        read = cache(lambda text: remarks.read(text, self._own_lines, history, row_name))
        own, bases = read(self.parts(place, page).block).own, self.ledger.bases(page.id)
        found = remark_edits.with_revisions(self.wiki, page, bases, lambda text: read(text).remarks)
        hidden = self.remark_edits.hidden(found)
        return Reading(own, [remark for remark in found if remark not in hidden])

    def has_hidden_remarks(self, page: Page) -> bool:
        """Whether the page has a remark that the bot saved, and whose revision the wiki has hidden since."""
        return bool(self.remark_edits.hidden(remarks.saved_in(page.text)))

    def save(self, edit: Edit, block: str) -> None:
        """Save an edit whose text has `block` as the bot's own words, unless it changes nothing."""
        if blocks.split(edit.text) == blocks.split(edit.page.text):
            return
        if self.writes:  # first, so that the bot knows its own lines even if it is killed after the save
            self.ledger.add_own_lines(edit.place, lines := remarks.fingerprints(block))
            self._own_lines.update(lines)
        self.editor.save(edit)

    def keep(
        self,
        place: str,
        page: Page,
        block: str,
        summary: str,
        *,
        still_true: Callable[[], bool],
        row_name: RowName = ignore.code_in,
    ) -> None:
        """Make `block` the bot's part of the page, unless it already is. People's words there are kept."""
        found = self.read(place, page, block, row_name).remarks
        text = str(remarks.write(self.parts(place, page), block, found, row_name))
        self.save(Edit(place=place, page=page, text=text, summary=summary, still_true=still_true), block)

    @cached_property
    def links_page(self) -> str:
        """The title of the template for rows' links, which is saved if need be; "" if it cannot be."""
        place, titles = row_links.place(self.places.ignore), []

        def keep(again: bool) -> None:
            page, block = self.locate(place), row_links.block(self.ignore_page, self.say)
            self.keep(place, page, block, self.say("summary_links"), still_true=lambda: True)
            titles.append(page.title)

        self.attempt(keep, optional=True)
        return "".join(titles)

    def remove_rows(
        self, place: str, names: Collection[str], summary: str, *, row_name: RowName = ignore.code_in
    ) -> None:
        """Take these rows off the page, and any hidden remark. The rows' other remarks go below the block.

        Raises Refused if the page cannot be saved, or has lost its markers.
        """
        if not (page := self.locate(place)).id:
            return
        own, found = self.read(place, page, row_name=row_name)
        live, block = self.parts(place, page), remarks.without_rows(own, names, row_name)
        if block != own or self.has_hidden_remarks(page):
            staying = {remark.row for remark in found}.difference(names)
            text = str(remarks.write(live, block, found, row_name, elsewhere=staying))
            edit = Edit(place=place, page=page, text=text, summary=summary, still_true=lambda: True)
            self.save(replace(edit, takes_down=True), block)

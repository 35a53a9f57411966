"""What publishing works with: the editor, the ledger, the wording and the bot's own pages."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from factwatch_models.records import Finding

from ... import yaml_file
from ...config import Config, Project
from ...errors import FactwatchError
from ...render import blocks, ignore
from ...render.wording import Wording
from ...store.findings import publishing
from ...store.ledger.ledger import Ledger
from ...wiki import pages
from ...wiki.client import Wiki
from ...wiki.editor import Changed, Edit, Editor, Refused
from ...wiki.pages import Page
from ...wiki.recheck import Recheck
from ..hiding import forget
from ..session import Session

log = logging.getLogger(__name__)

_TRIES = 3


def wording(config: Config) -> Wording:
    return Wording(yaml_file.read(config.wording, dict[str, str]) if config.wording else None)


class Places:
    """The titles that the config gives the bot's pages."""

    def __init__(self, wiki: Wiki, config: Config) -> None:
        self.home = wiki.title(f"User:{wiki.bot}/factwatch")
        self.shutoff = wiki.title(config.shutoff_page or f"{self.home}/shutoff")
        self.ignore = wiki.title(config.ignore_page or f"{self.home}/ignore")
        self.log = config.akb.log_page and wiki.title(config.akb.log_page)
        self.marks = f"{self.home}/marks"
        self.lists: dict[Project, str] = {
            project: wiki.title(project.list_page or f"{self.home}/{project.label}")
            for project in config.projects
        }
        titles = [self.shutoff, self.ignore, *filter(None, [self.log]), *self.lists.values()]
        for title in titles:
            parent, _, last = title.rpartition("/")
            if titles.count(title) > 1 or (last.isdecimal() and parent in self.lists.values()):
                raise FactwatchError(f"the config uses {title} for two things; give each its own page")


class Desk:
    """`show` makes it a dry run."""

    def __init__(self, session: Session, show: Callable[[str], None] | None) -> None:
        self.session, self.writes = session, show is None
        self.db, self.wiki, self.config = db, wiki, config = session.db, session.wiki, session.config
        self.say, self.places, self.ledger = wording(config), Places(wiki, config), Ledger(db)
        self.ignore_page = self.places.ignore  # until it is found to have moved
        self.recheck = Recheck(wiki, partial(publishing.sources, db), partial(forget, db))
        self.editor = Editor(wiki, config, self.places.shutoff, self.ledger, self.recheck, show)

    def is_settled(self, finding: Finding) -> bool:
        wait = round(self.config.settle_hours * 3600)
        return not wait or not publishing.edited_since(self.db, finding, self.wiki.now - wait)

    def outcomes(self, codes: Iterable[str]) -> dict[str, tuple[Finding, str]]:
        """What became of the findings with these codes. A fix that may yet be reverted is still "open"."""
        wanted = set(codes)
        found = {
            ignore.code(one): (one, outcome)
            for one, outcome in publishing.outcomes(self.db, set(map(ignore.page_of, wanted)))
        }
        return {
            code: (one, outcome if outcome in ("open", "gone") or self.is_settled(one) else "open")
            for code, (one, outcome) in found.items()
            if code in wanted
        }

    def attempt(self, step: Callable[[bool], None], *, optional: bool = False) -> None:
        """Run a step that saves, again if the wiki changed under it. It is told whether this is a repeat."""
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

    def locate(self, place: str) -> Page:
        """The page that was configured as `place`, wherever it has moved."""
        page, last = pages.read(self.wiki, place), self.ledger.last(place)
        if page.id and not page.redirect:
            return page
        for moved in pages.with_text(self.wiki, "pageids", [last[1]] if last and last[1] else []):
            if not moved.redirect:
                return moved
        if page.redirect:
            target = pages.read(self.wiki, place, follow=True)
            return target if blocks.END in target.text else page  # never a page that was not ours
        return page

    def parts(self, place: str, page: Page) -> blocks.Parts:
        """The page around the bot's block. A page that is new to the bot gets an empty one at its end."""
        last = self.ledger.last(place)
        if last and not page.id:
            raise Refused(f"{place} was deleted; create it again, or change the config")
        try:
            if parts := blocks.split(page.text):
                return parts
            if last and last[1] == page.id:
                raise blocks.BrokenMarkers(f"put <!-- factwatch:start --> and {blocks.END} back")
        except blocks.BrokenMarkers as error:
            raise Refused(f"{page.title} has lost its markers: {error}") from None
        return blocks.Parts(page.text and page.text + "\n\n", "", "")

    def merged(self, place: str, page: Page, block: str) -> blocks.Parts:
        return blocks.merge(self.parts(place, page), block, self.ledger.own_lines(place), ignore.code_in)

    def keep(
        self,
        place: str,
        page: Page,
        block: str,
        summary: str,
        findings: Sequence[Finding] = (),
        revisions: Collection[int] = (),
    ) -> None:
        """Make `block` the bot's part of the page, unless it already is."""
        live, merged = self.parts(place, page), self.merged(place, page, block)
        if merged == live:
            return
        if self.writes:  # first, so that the bot knows its own lines even if it is killed after the save
            known = self.ledger.own_lines(place) or blocks.fingerprints(live.block)
            self.ledger.add_own_lines(place, known | blocks.fingerprints(block))
        self.editor.save(Edit(place, page, str(merged), summary, findings, revisions))

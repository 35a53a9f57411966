"""What the steps of publishing share."""

import logging
from collections.abc import Callable

from ...store.ledger.ledger import Ledger
from ...wiki.editor import Changed, Edit, Editor, Refused
from ..session import Session
from . import catch_up
from .own_pages import OwnPages
from .places import Places, wording
from .recheck import Recheck

log = logging.getLogger(__name__)

_TRIES = 3


class Publisher:
    """One run's means of saving: the editor, the ledger, the recheck, the wording and the bot's own pages.

    With `instead_of_saving` it is a dry run, which saves nothing and enters nothing in the ledger.
    """

    def __init__(self, session: Session, instead_of_saving: Callable[[Edit], None] | None) -> None:
        self.session, self.writes = session, instead_of_saving is None
        self.db, self.wiki, self.config = db, wiki, config = session.db, session.wiki, session.config
        self.say, self.places, self.ledger = wording(config), Places(wiki, config), Ledger(db)
        self.ignore_page = self.places.ignore  # until it is found to have moved
        self.recheck = Recheck(session, trusts_sync=session.is_synced and not self.writes)
        if self.writes:
            catch_up.complete_ledger(session, self.ledger)
        self.editor = Editor(
            wiki,
            config,
            shutoff_page=self.places.shutoff,
            ledger=self.ledger,
            instead_of_saving=instead_of_saving,
        )
        self.pages = OwnPages(wiki, self.places, self.ledger, self.editor, writes=self.writes)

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

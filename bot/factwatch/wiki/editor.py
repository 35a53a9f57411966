"""The one write path. No other code saves a page, and no save skips a check."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from ..config import Config
from ..errors import FactwatchError
from . import pages, receipts
from .channel import MAX_WAIT, ApiError, NoReply
from .client import ARTICLE, TALK, USER, USER_TALK, Wiki, seconds
from .exclusion import Exclusion
from .pages import Page
from .receipts import Ledger

log = logging.getLogger(__name__)

MAX_BYTES = 2_000_000  # just under MediaWiki's default limit
_TRIES = 5
_CONTENT = (6, 8, 10, 14, 118, 828)  # files, the interface, templates, categories, drafts and modules
_CONFLICTS = ("editconflict", "articleexists", "missingtitle", "pagedeleted", "nosuchrevid")
_LOGGED_OUT = ("badtoken", "notoken", "assertuserfailed", "assertnameduserfailed")
_BUSY = ("maxlag", "ratelimited", "readonly")
_BLOCKED = ("blocked", "autoblocked", "globalblocking", "wikimedia-globalblocking")
_FATAL = (*_BLOCKED, "writeapidenied", "noapiwrite")


class Stop(FactwatchError):
    """No further page may be saved in this run."""


class CapReached(Stop):
    """The run has made `max_edits` edits. This is no fault: the next run goes on from here."""


class Refused(FactwatchError):
    """This page cannot be saved, but others can."""


class Unwelcome(Refused):
    """Editors have kept the bot off this page."""


class Unapproved(Refused):
    """The config's approval is none. The message is the same for every page, so a run says it once."""


class Changed(Refused):
    """The page or a finding changed after it was read. Read again, and compose anew."""


class Blacklisted(Refused):
    """The text links to sites that the wiki refuses. `matches` are the parts of addresses that it named."""

    def __init__(self, message: str, matches: Iterable[str]) -> None:
        super().__init__(message)
        self.matches = {str(match).lower() for match in matches if match}


@dataclass(frozen=True, kw_only=True)
class Edit:
    """A new text for a page, ready to be saved."""

    place: str  # what the ledger files it under
    page: Page  # as it was read
    text: str
    summary: str
    still_true: Callable[[], bool]  # asks the wiki whether all that the text quotes may still be shown
    takes_down: bool = False  # it removes hidden words, which caps and a lost article must not keep up


DryRun = Callable[[Edit], None]  # is given each edit


def trial(config: Config) -> str:
    """The name of the trial that edits count against; "" outside a trial."""
    return "" if config.trial_edits is None else config.approval or "trial"


class Editor:
    """Saves pages, within the bot's approval, caps and pace.

    With `instead_of_saving` it is a dry run: that is given each edit, and nothing is saved or recorded.
    """

    def __init__(
        self, wiki: Wiki, config: Config, shutoff_page: str, ledger: Ledger, instead_of_saving: DryRun | None
    ) -> None:
        self._wiki, self._config, self._shutoff_page = wiki, config, shutoff_page
        self._ledger, self._instead_of_saving = ledger, instead_of_saving
        self._exclusion = Exclusion(wiki)
        self._earlier = ledger.count(trial(config))
        self._token = ""
        self._next_edit = time.monotonic() + config.edit_seconds - ledger.seconds_idle()
        self.edits = 0

    def check_shutoff(self) -> None:
        """Raises Stop if the shut-off page holds text."""
        if pages.read(self._wiki, self._shutoff_page).text.strip():
            raise Stop(f"the bot is shut off: {self._shutoff_page} holds text; blank it to go on")

    def _is_own(self, title: str) -> bool:
        namespace, rest = self._wiki.split(title)
        return namespace in (USER, USER_TALK) and rest.partition("/")[0] == self._wiki.bot

    def check_title(self, title: str) -> None:
        """Raises Refused unless the bot may edit a page of this title."""
        namespace, _ = self._wiki.split(title)
        if namespace <= ARTICLE or namespace in _CONTENT or self._wiki.namespaces[namespace].get("content"):
            raise Refused(f"{title} is an article or other content, which the bot never edits")
        if title == self._shutoff_page:
            raise Refused(f"{title} is the shut-off page, which the bot never edits")
        if self._is_own(title):
            return
        if not self._config.approval:
            raise Refused(f"{title} is outside User:{self._wiki.bot}, and the config names no `approval`")
        self.check_approval()

    def check_approval(self) -> None:
        """Raises Unapproved unless the config's approval is a URL or a page."""
        if not self._approved:
            raise Unapproved(
                f"the config's `approval`, {self._config.approval}, is no page of this wiki, "
                f"so the bot saves nothing outside User:{self._wiki.bot}"
            )

    @cached_property
    def _approved(self) -> bool:
        """Whether `approval` is a URL or an existing page, so that `approval: pending` approves nothing."""
        approval = self._config.approval
        if approval.startswith(("https://", "http://")):
            return True
        return ":" in approval and bool(pages.read(self._wiki, self._wiki.title(approval)).id)

    def _check_caps(self, edit: Edit) -> None:
        if edit.takes_down and self._is_own(edit.page.title):  # which needs no approval
            return
        if (cap := self._config.trial_edits) is not None and self._earlier + self.edits >= cap:
            raise Stop(f"the trial's {cap} edits are made; report on it, then raise or remove `trial_edits`")
        if self.edits >= self._config.max_edits and not edit.takes_down:
            raise CapReached(f"Reached max_edits ({self._config.max_edits}); the next run goes on from here")

    def _check_welcome(self, edit: Edit) -> None:
        page = edit.page
        if page.redirect:
            raise Unwelcome(f"{page.title} is a redirect")
        concerned = [page]
        if page.namespace == TALK:
            concerned.append(article := pages.read(self._wiki, page.title.partition(":")[2]))
            if not article.is_article and not edit.takes_down:
                raise Unwelcome(f"{page.title} has no article")
        if excluding := next(filter(self._exclusion.excludes, concerned), None):
            raise Unwelcome(f"{excluding.title} excludes the bot")

    def _check_facts(self, edit: Edit) -> None:
        if not edit.still_true():
            raise Changed(f"what {edit.page.title} was to show has changed meanwhile")
        # MediaWiki would merge with a person's edit, which may have been a {{nobots}} or a removal.
        if pages.read(self._wiki, edit.page.title).revision != edit.page.revision:
            raise Changed(f"{edit.page.title} was edited meanwhile")

    def check(self, edit: Edit) -> None:
        """Raises what `save` would, as far as that can be told without reading the page again."""
        page = edit.page
        self.check_title(page.title)
        if page.model not in ("wikitext", "json"):
            raise Unwelcome(f"{page.title} is not a wikitext page")
        if len(edit.text.encode()) > MAX_BYTES:
            raise Refused(f"{page.title} would be over {MAX_BYTES:,} bytes")
        self._check_caps(edit)

    def save(self, edit: Edit) -> None:
        """Save a page, or show it in a dry run. Raises Refused if it cannot be saved, Stop if none can."""
        self.check(edit)
        if self._instead_of_saving:
            self._check_welcome(edit)
            self._instead_of_saving(edit)
        else:
            self._save(edit)
            log.info("Saved %s", edit.page.title)
        self.edits += 1

    def _save(self, edit: Edit) -> None:
        for attempt in range(_TRIES):
            time.sleep(max(0, self._next_edit - time.monotonic()))
            self._check_welcome(edit)
            self._check_facts(edit)
            if not self._token:
                self._token = self._wiki.call("query", meta="tokens")["query"]["tokens"]["csrftoken"]
            self.check_shutoff()
            try:
                if not (cause := self._send(edit)):
                    return
            finally:
                self._next_edit = time.monotonic() + self._config.edit_seconds
            if (pause := max(self._wiki.connection.channel.retry_after, 2**attempt)) > MAX_WAIT:
                break
            time.sleep(pause)
        raise Stop(f"gave up saving {edit.page.title}: {cause}")

    def _send(self, edit: Edit) -> str:
        """Why the edit should be tried again, or "" if it is saved."""
        page, wiki = edit.page, self._wiki
        summary = f"{edit.summary} {receipts.mark(self._config.approval)}"
        form = {"title": page.title, "text": edit.text, "summary": summary, "token": self._token}
        guard = {"baserevid": page.revision, "nocreate": 1} if page.id else {"createonly": 1}
        flags = {"bot": 1, "notminor": 1, "watchlist": "nochange", "assertuser": wiki.bot}
        post = self._ledger.begin(
            place=edit.place, title=page.title, page_id=page.id, base=page.revision, trial=trial(self._config)
        )
        try:
            result = wiki.call("edit", **form, **guard, **flags)["edit"]
        except (NoReply, ApiError) as error:
            code = error.code if isinstance(error, ApiError) else ""
            if not code or code.startswith("internal_api_error"):
                return "" if receipts.settle(wiki, self._ledger, post) else str(error)
            self._ledger.drop(post.id)
            if code in _LOGGED_OUT:
                self._token = ""
                wiki.connection.log_in()
            if code in _LOGGED_OUT + _BUSY:
                return str(error)
            if code == "spamblacklist" and isinstance(error, ApiError) and isinstance(error.details, dict):
                raise Blacklisted(
                    f"cannot save {page.title}: {error}", error.details.get("matches", ())
                ) from None
            kind = Stop if code.startswith(_FATAL) else Changed if code in _CONFLICTS else Refused
            raise kind(f"cannot save {page.title}: {error}") from None
        if result["result"] != "Success":
            self._ledger.drop(post.id)
            reasons = ", ".join(sorted(result.keys() - {"result"}))
            raise Refused(f"cannot save {page.title}: the wiki's filters refused it ({reasons})")
        revision = result.get("newrevid", page.revision)  # an edit that changes nothing makes none
        saved_at = seconds(result["newtimestamp"]) if "newtimestamp" in result else wiki.now
        self._ledger.finish(post.id, page_id=result["pageid"], revision=revision, timestamp=saved_at)
        return ""

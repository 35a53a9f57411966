"""A connection to one wiki."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

from ..config import Config, address
from ..errors import FactwatchError
from ..titles import normal_title
from . import account
from .transport import ApiError, Request, Site, open_site

# isort: split
from pywikibot.exceptions import APIError, Error

T = TypeVar("T")
Json = dict[str, Any]

ARTICLE, TALK, USER, USER_TALK, TEMPLATE, CATEGORY = 0, 1, 2, 3, 10, 14
TEXT_BATCH = 50
PLACEHOLDER = "YourBot"  # the bot's name in a dry run without an account
# Wikimedia allows 200 requests a minute with a proper User-Agent.
_PER_MINUTE, _WIKIMEDIA_PER_MINUTE = 600, 180
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\ufffd]|~~~")


def seconds(timestamp: str) -> int:
    return int(datetime.fromisoformat(timestamp).timestamp())


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def is_title(title: str) -> bool:
    return bool(title) and not _ILLEGAL.search(title) and len(title.encode()) <= 255


class Wiki:
    def __init__(self, site: Site, bot: str) -> None:
        self._site = site
        self.logged_in = site.bot_account is not None
        if self.logged_in:
            self.log_in()
        self.bot = site.username() or bot or PLACEHOLDER
        if bot and bot != self.bot:
            raise FactwatchError(f"the config's bot is {bot}, but the account is {self.bot}")
        self.batch = 500 if self.logged_in and "apihighlimits" in site.userinfo["rights"] else 50
        reply = self.call(
            "query", meta="siteinfo", siprop="general|namespaces|namespacealiases", curtimestamp=1
        )
        self.now = seconds(reply["curtimestamp"])  # by the wiki's clock, when the run began
        info = reply["query"]
        self.base, self.language = info["general"]["base"], info["general"]["lang"]
        self.namespaces: dict[int, Json] = {one["id"]: one for one in info["namespaces"].values()}
        self._prefixes = {
            one[key].casefold(): one["id"]
            for one in [*self.namespaces.values(), *info["namespacealiases"]]
            for key in ("name", "canonical", "alias")
            if one.get(key)
        }

    @property
    def api_url(self) -> str:
        return self._site.api_url

    @property
    def requests(self) -> int:
        return self._site.requests

    @property
    def retry_after(self) -> int:
        return int(self._site.throttle.retry_after)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except APIError as error:
            raise ApiError(error.code, error.info) from None
        except Error as error:
            raise FactwatchError(f"{self.api_url}: {error}") from None

    def log_in(self) -> None:
        with self._translating():
            self._site.login()

    def call(self, action: str, **parameters: Any) -> Json:
        parameters |= {"action": action, "formatversion": 2}
        with self._translating():
            return dict(Request(self._site, use_get=action == "query", parameters=parameters).submit())

    def query(self, **parameters: Any) -> Iterator[Json]:
        """The `query` part of each reply, until the wiki has nothing to continue."""
        rest: Json = {}
        while True:
            reply = self.call("query", **parameters, **rest)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == rest:
                raise FactwatchError("the wiki cannot fit one item in a reply; raise its $wgAPIMaxResultSize")
            rest = reply["continue"]

    def items(self, name: str, **parameters: Any) -> Iterator[Json]:
        """The items of a list module."""
        for part in self.query(list=name, **parameters):
            yield from part.get(name, ())

    def pages(self, **parameters: Any) -> Iterator[Json]:
        """A page can come more than once, each time with a part of its properties."""
        for part in self.query(**parameters):
            yield from part.get("pages", ())

    def split(self, typed: str, default: int = ARTICLE) -> tuple[int, str]:
        """A title's namespace, and the rest of it."""
        title = normal_title(typed.strip().removeprefix("{{").removesuffix("}}"))
        prefix, colon, rest = title.partition(":")
        if colon and (namespace := self._prefixes.get(prefix.strip().casefold())) is not None:
            return namespace, normal_title(rest)
        return default, title

    def title(self, typed: str, default: int = ARTICLE) -> str:
        """The title as this wiki spells it."""
        namespace, rest = self.split(typed, default)
        if not is_title(rest):
            raise FactwatchError(f"{typed!r} is not a valid page title")
        return f"{self.namespaces[namespace]['name']}:{rest}" if namespace else rest


@contextmanager
def connect(config: Config, *, write: bool = False) -> Iterator[Wiki]:
    """Logs in if there is an account. Only writing needs one."""
    where = address(config.wiki)
    pace = config.requests_per_minute or (_WIKIMEDIA_PER_MINUTE if where.family else _PER_MINUTE)
    with open_site(where, config.contact, pace) as site:
        if write and not site.bot_account:
            raise FactwatchError("--write needs the bot's account; see user-config.py.sample")
        wiki = Wiki(site, account.user_name(config.bot or account.configured_name(where).partition("@")[0]))
        if wiki.bot == PLACEHOLDER:  # a list in someone's user space tells whose bot this is
            lists = (wiki.split(project.list_page) for project in config.projects)
            wiki.bot = next((rest.partition("/")[0] for space, rest in lists if space == USER), PLACEHOLDER)
        yield wiki

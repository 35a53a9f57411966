"""A connection to one wiki."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from factwatch_models.wikitext.titles import TitleRule

from ..config import Config, address
from ..errors import FactwatchError
from ..titles import is_title, typed_title
from . import account
from .channel import RETRIES
from .transport import Connection

Json = dict[str, Any]

ARTICLE, TALK, USER, USER_TALK, TEMPLATE, CATEGORY = 0, 1, 2, 3, 10, 14
TEXT_BATCH = 50
PLACEHOLDER = "YourBot"  # the bot's name in a dry run without an account
_VISITOR_RETRIES = 3  # a run can do without another site, so it waits seconds for one, not minutes


class BadTitle(FactwatchError):
    pass


def seconds(timestamp: str) -> int:
    return int(datetime.fromisoformat(timestamp).timestamp())


class Wiki:
    """Reads raise FactwatchError: ApiError if the wiki refuses, NoReply if it cannot be reached."""

    def __init__(self, connection: Connection, bot: str = "") -> None:
        self._connection = connection
        self.logged_in = connection.account is not None
        self.bot = connection.account.name if connection.account else bot or PLACEHOLDER
        if bot and bot != self.bot:
            raise FactwatchError(f"the config's bot is {bot}, but the account is {self.bot}")
        self.batch = 500 if self.logged_in and "apihighlimits" in connection.log_in() else 50

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.channel.close()

    @cached_property
    def _info(self) -> Json:
        parts = "general|namespaces|namespacealiases|extensions"
        reply = self.call("query", meta="siteinfo", siprop=parts, curtimestamp=1)
        return dict(reply["query"], now=reply["curtimestamp"])

    @cached_property
    def now(self) -> int:
        """By the wiki's clock, when the connection was first used."""
        return seconds(self._info["now"])

    @property
    def base(self) -> str:
        """The URL of the main page."""
        return str(self._info["general"]["base"])

    @property
    def language(self) -> str:
        return str(self._info["general"]["lang"])

    @property
    def dbname(self) -> str:
        """Such as enwiki: its name in dumps and in Wikidata's sitelinks."""
        return str(self._info["general"]["wikiid"])

    @cached_property
    def namespaces(self) -> dict[int, Json]:
        return {one["id"]: one for one in self._info["namespaces"].values()}

    @cached_property
    def _prefixes(self) -> dict[str, int]:
        return {
            one[key].casefold(): one["id"]
            for one in [*self.namespaces.values(), *self._info["namespacealiases"]]
            for key in ("name", "canonical", "alias")
            if one.get(key)
        }

    def title_rule(self, namespace: int = ARTICLE) -> TitleRule:
        return TitleRule(self.language, self.namespaces[namespace]["case"] == "case-sensitive")

    def has_extension(self, name: str) -> bool:
        return any(one.get("name") == name for one in self._info.get("extensions", ()))

    @property
    def knows_bot(self) -> bool:
        """False where `bot` is only the placeholder, whose pages anyone could make."""
        return self.logged_in or self.bot != PLACEHOLDER

    @property
    def api_url(self) -> str:
        return self._connection.channel.api_url

    @property
    def requests(self) -> int:
        """How many were sent so far, with every retry."""
        return self._connection.channel.sent

    @property
    def retry_after(self) -> int:
        return self._connection.channel.retry_after

    def log_in(self) -> None:
        self._connection.log_in()

    def call(self, action: str, **parameters: Any) -> Json:
        """The reply to one request. A list becomes a|b|c, and a parameter that is False is left out."""
        return self._connection.submit(parameters | {"action": action, "formatversion": 2})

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
        title = typed_title(typed.strip().removeprefix("{{").removesuffix("}}"))
        prefix, colon, rest = title.partition(":")
        if colon and (namespace := self._prefixes.get(prefix.strip().casefold())) is not None:
            return namespace, self.title_rule(namespace).spell(rest)
        return default, self.title_rule(default).spell(title)

    def title(self, typed: str, default: int = ARTICLE) -> str:
        """The title as this wiki spells it."""
        namespace, rest = self.split(typed, default)
        if not is_title(rest):
            raise BadTitle(f"{typed!r} is not a valid page title")
        return f"{self.namespaces[namespace]['name']}:{rest}" if namespace else rest


@contextmanager
def connect(config: Config, *, write: bool = False) -> Iterator[Wiki]:
    """Logs in if there is an account. Only writing needs one."""
    where, pace = address(config.wiki), config.requests_per_minute
    connection = Connection(where, config.contact, per_minute=pace, retries=RETRIES, is_visitor=False)
    with connection.channel:
        if write and not connection.account:
            raise FactwatchError("--write needs the bot's account; see user-config.py.sample")
        name = config.bot or account.configured_name(where).partition("@")[0]
        wiki = Wiki(connection, account.user_name(name))
        if not wiki.knows_bot:  # a list in someone's user space tells whose bot this is
            lists = (wiki.split(project.list_page) for project in config.projects)
            wiki.bot = next((rest.partition("/")[0] for space, rest in lists if space == USER), PLACEHOLDER)
        yield wiki


def visit(wiki: str, contact: str, *, per_minute: int | None = None) -> Wiki:
    """A connection that only reads and never logs in, to a code or to any api.php. `with` closes it.

    Any number can be open beside the bot's own. Opening one sends no request.
    """
    where = address(wiki)
    return Wiki(Connection(where, contact, per_minute=per_minute, retries=_VISITOR_RETRIES, is_visitor=True))

"""A connection to one wiki."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from factwatch_models.wikitext.titles import TitleRule

from ..config import Config, address
from ..errors import FactwatchError
from ..titles import is_title, typed_title
from . import account
from .transport import Connection

Json = dict[str, Any]

ARTICLE, TALK, USER, USER_TALK, TEMPLATE, CATEGORY = 0, 1, 2, 3, 10, 14
TEXT_BATCH = 50
PLACEHOLDER = "YourBot"  # the bot's name in a dry run without an account


class BadTitle(FactwatchError):
    """No page can have this title."""


def seconds(timestamp: str) -> int:
    """An ISO 8601 timestamp in Unix time."""
    return int(datetime.fromisoformat(timestamp).timestamp())


class Wiki(AbstractContextManager["Wiki"]):
    """One wiki's API. Reads raise ApiError if the wiki refuses, and NoReply if it cannot be reached."""

    def __init__(self, connection: Connection, bot: str = "") -> None:
        self.connection, self.api_url = connection, connection.channel.api_url
        self.logged_in = connection.account is not None
        self.bot = connection.account.name if connection.account else bot or PLACEHOLDER
        if bot and bot != self.bot:
            raise FactwatchError(f"the config's bot is {bot}, but the account is {self.bot}")
        self.batch = 500 if self.logged_in and "apihighlimits" in connection.log_in() else 50

    def __exit__(self, *_: object) -> None:
        self.connection.channel.close()

    @cached_property
    def _info(self) -> Json:
        parts = "general|namespaces|namespacealiases|extensions"
        reply = self.call("query", meta="siteinfo", siprop=parts, curtimestamp=1)
        return dict(reply["query"], now=reply["curtimestamp"])

    @cached_property
    def now(self) -> int:
        """The Unix time by the wiki's clock, fixed when its site information was first read."""
        return seconds(self._info["now"])

    @property
    def base(self) -> str:
        """The URL of the main page."""
        return str(self._info["general"]["base"])

    @property
    def language(self) -> str:
        """The code of the content language."""
        return str(self._info["general"]["lang"])

    @property
    def dbname(self) -> str:
        """The wiki's name in dumps and in Wikidata's sitelinks, such as enwiki."""
        return str(self._info["general"]["wikiid"])

    @cached_property
    def namespaces(self) -> dict[int, Json]:
        """The API's description of each namespace, by number."""
        return {namespace["id"]: namespace for namespace in self._info["namespaces"].values()}

    @cached_property
    def _prefixes(self) -> dict[str, int]:
        entries = [*self.namespaces.values(), *self._info["namespacealiases"]]
        keys = "name", "canonical", "alias"
        return {entry[key].casefold(): entry["id"] for entry in entries for key in keys if entry.get(key)}

    def title_rule(self, namespace: int = ARTICLE) -> TitleRule:
        """How the wiki capitalises titles in a namespace."""
        return TitleRule(self.language, self.namespaces[namespace]["case"] == "case-sensitive")

    def has_extension(self, name: str) -> bool:
        """Whether a MediaWiki extension is installed."""
        return any(extension.get("name") == name for extension in self._info.get("extensions", ()))

    @property
    def knows_bot(self) -> bool:
        """Whether `bot` is a real name, and not the placeholder, whose pages anyone could make."""
        return self.logged_in or self.bot != PLACEHOLDER

    @property
    def requests(self) -> int:
        """How many requests were sent so far, counting retries."""
        return self.connection.channel.sent

    def call(self, action: str, **parameters: Any) -> Json:
        """The reply to one request. A list becomes a|b|c, and a parameter that is False is left out."""
        return self.connection.submit(parameters | {"action": action, "formatversion": 2})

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
        """The pages of a query. One can come more than once, each time with some of its properties."""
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
        """The title as this wiki spells it. Raises BadTitle if it is not valid."""
        namespace, rest = self.split(typed, default)
        if not is_title(rest):
            raise BadTitle(f"{typed!r} is not a valid page title")
        return f"{self.namespaces[namespace]['name']}:{rest}" if namespace else rest


@contextmanager
def connect(config: Config, *, write: bool = False) -> Iterator[Wiki]:
    """The config's wiki, logged in if there is an account. Without one, `write` raises FactwatchError."""
    where = address(config.wiki)
    connection = Connection(where, config.contact, per_minute=config.requests_per_minute, is_visitor=False)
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
    return Wiki(Connection(address(wiki), contact, per_minute=per_minute, is_visitor=True))

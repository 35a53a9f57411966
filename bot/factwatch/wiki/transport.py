"""pywikibot, set up for cron: it never prompts, writes no file, and sends an edit only once.

pywikibot keeps its settings, its HTTP session and its log in globals. A connection overrides them for
the length of one call, so that connections share nothing with each other or with the calling program.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import urlencode, urlsplit

import msgspec
import requests

from .. import web
from ..config import Address
from ..errors import FactwatchError
from . import account
from .channel import ApiError, Channel

# isort: split
import pywikibot
from pywikibot.comms import http
from pywikibot.data.api import Request
from pywikibot.exceptions import APIError, Error, FatalServerError

MAXLAG = 5  # seconds, as MediaWiki's manual recommends for bots
_RETRIES, _VISITOR_RETRIES = 8, 3  # a run can do without another site, so it waits only seconds for one
_MAX_GET = 4000  # characters
_SETTINGS = {
    "enable_GET_without_SSL": True,
    "maximum_GET_length": _MAX_GET,
    "max_retries": 0,  # the channel does the waiting
    "simulate": False,
    "user_agent_format": "{pwb}",
    "write_maxlag": MAXLAG,
}
_NEEDS_SUFFIX = " With a bot password, the user name is {name}@SUFFIX, as Special:BotPasswords gave it."
_GLOBALS_LOCK = threading.RLock()


@contextmanager
def _overriding(module: object, **values: object) -> Iterator[None]:
    with _GLOBALS_LOCK, ExitStack() as stack:
        for name, value in values.items():
            stack.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, value)
        yield


class _Refusal(msgspec.Struct):
    error: dict[str, Any] | None = None


class _Halt(FatalServerError):  # type: ignore[misc]
    """Carries our error through pywikibot, which would try again after any other."""

    def __init__(self, error: FactwatchError) -> None:
        super().__init__(str(error))
        self.error = error


class _Site(pywikibot.site.APISite):  # type: ignore[misc]
    # The channel keeps the pace. pywikibot's throttle would leave a file in the working folder.
    throttle = staticmethod(lambda write: None)
    bot_account: account.Account | None = None

    def has_extension(self, name: str) -> bool:
        """pywikibot asks only in order to add Wikisource's properties to each query."""
        return False

    def login(self, autocreate: bool = False, user: str | None = None, *, cookie_only: bool = False) -> None:
        """Also what pywikibot calls when the session has expired. Its own way prompts and saves cookies."""
        if cookie_only:
            return
        if not (bot := self.bot_account):
            raise FactwatchError("this wiki can be read only with an account; see user-config.py.sample")
        del self.userinfo
        if bot.password:
            http.session.cookies.clear()
            tokens = self.simple_request(action="query", meta="tokens", type="login").submit()
            form = {"action": "login", "lgname": bot.login_name, "lgpassword": bot.password}
            form["lgtoken"] = tokens["query"]["tokens"]["logintoken"]
            result = Request(self, use_get=False, parameters=form).submit()["login"]
            if result["result"] != "Success":
                hint = "" if "@" in bot.login_name else _NEEDS_SUFFIX.format(name=bot.name)
                raise FactwatchError(f"cannot log in as {bot.login_name}: {result.get('reason', '')}{hint}")
        if self.userinfo["name"] != bot.name:
            raise FactwatchError(f"the wiki takes the bot for {self.userinfo['name']}, not {bot.name}")


def _site(address: Address, user: str | None = None) -> _Site:
    url = urlsplit(address.api)
    members = {
        "name": address.family or account.OTHER_FAMILY,
        "code": address.code or account.OTHER_FAMILY,
        "domain": url.netloc,
        "protocol": lambda self, code: url.scheme,
        "scriptpath": lambda self, code: url.path.removesuffix("/api.php"),
    }
    family = type("Family", (pywikibot.family.SingleSiteFamily,), members)()
    return _Site(family.code, family, user)


class Connection:
    """pywikibot's link to one api.php. A visitor asks little, so it neither logs in nor sends maxlag."""

    def __init__(self, address: Address, contact: str, *, per_minute: int | None, is_visitor: bool) -> None:
        agent = web.user_agent(contact, address.api, http.USER_AGENT_PRODUCTS["pwb"])
        self.channel = Channel(address.api, agent, per_minute, _VISITOR_RETRIES if is_visitor else _RETRIES)
        self.cookies = self.channel.cookies  # pywikibot looks for them on its session
        self.account: account.Account | None = None
        self._settings = _SETTINGS | {"read_maxlag": None if is_visitor else MAXLAG}
        self._is_visitor, self._is_edit = is_visitor, False
        with self._using_pywikibot():
            self._site = _site(address)
            if not is_visitor and (found := account.find(address, self._site)):
                self._site = _site(address, found.name)
                self._site.bot_account = self.account = found

    def request(self, method: str, url: str, *, headers: dict[str, str], **options: Any) -> requests.Response:
        """Send a request for pywikibot, which takes this object for its HTTP session."""
        del headers["user-agent"], options["timeout"]
        if method == "GET":
            del headers["Content-Type"]  # OAuth 1.0a would take it for a form, and refuse to sign it
        if self._is_visitor:
            options["auth"] = None
        elif self.account and self.account.signer:
            options["auth"] = self.account.signer
        try:
            return self.channel.ask(method, url, is_edit=self._is_edit, headers=headers, **options)
        except FactwatchError as error:
            raise _Halt(error) from None

    @contextmanager
    def _using_pywikibot(self) -> Iterator[None]:
        with (
            _overriding(pywikibot.config, **self._settings),
            _overriding(http, session=self),
            _overriding(pywikibot.logging, logoutput=lambda *_, **__: None),  # it would log the password
        ):
            try:
                yield
            except _Halt as halt:
                raise halt.error from None
            except APIError as error:
                raise ApiError(error.code, error.info) from None
            except Error as error:
                raise FactwatchError(f"{self.channel.api_url}: {error}") from None

    def log_in(self) -> list[str]:
        """Log in and return the account's rights. Raises FactwatchError if that fails."""
        with self._using_pywikibot():
            self._site.login()
            return list(self._site.userinfo["rights"])

    def read_undecoded(self, parameters: dict[str, Any]) -> bytes:
        """A visitor's reply as JSON, for a caller that decodes it piece by piece. Raises as `submit` does."""
        form = {
            name: "|".join(value) if isinstance(value, list) else value for name, value in parameters.items()
        }
        form["format"] = "json"
        fits = len(urlencode(form)) <= _MAX_GET
        how: dict[str, Any] = {"method": "GET", "params": form} if fits else {"method": "POST", "data": form}
        content = self.channel.ask(url=self.channel.api_url, is_edit=False, **how).content
        if error := msgspec.json.decode(content, type=_Refusal).error:
            raise ApiError(error.get("code", ""), error.get("info", ""))
        return content

    def submit(self, parameters: dict[str, Any]) -> dict[str, Any]:
        """The API's reply. Raises ApiError if the wiki refuses, and NoReply if it cannot be reached."""
        with self._using_pywikibot():
            request = Request(self._site, parameters=parameters)  # refuses to write without a login
            request.use_get = not request.write
            with _overriding(self, _is_edit=request.write):
                return dict(request.submit())

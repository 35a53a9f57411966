"""pywikibot, set up for cron: it never prompts, gives up within minutes, and sends an edit only once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any
from urllib.parse import quote, urlsplit

import requests

from ..config import Address
from ..errors import FactwatchError
from . import account

# isort: split
import pywikibot
from pywikibot.comms import http
from pywikibot.data import api
from pywikibot.exceptions import FatalServerError, ServerError
from pywikibot.login import LoginStatus

log = logging.getLogger(__name__)

RETRIES = 8
MAX_WAIT = 600  # seconds; a wiki that asks for a longer pause is left until the next run
MAXLAG = 5  # seconds, as MediaWiki's manual recommends for bots


class ApiError(FactwatchError):
    def __init__(self, code: str, info: str) -> None:
        super().__init__(f"the wiki answered {code}: {info}")
        self.code = code


class NoReply(FactwatchError):
    """Nothing tells whether the wiki acted on the request."""


class Request(api.Request):  # type: ignore[misc]
    def _again(self, cause: str, *, hopeless: bool = False) -> None:
        """Wait for the next try, or give up."""
        self.tries = getattr(self, "tries", 0) + 1
        pause = max(self.site.throttle.retry_after, min(2 ** (self.tries - 1), 60))
        if self.write or hopeless or self.tries > RETRIES or pause > MAX_WAIT:
            raise NoReply(f"{self.site.api_url}: {cause}")
        log.info("%s; trying again in %d s", cause.capitalize(), pause)
        sleep(pause)
        self.site.throttle.retry_after = 0

    def _http_request(self, use_get: bool, uri: str, data: Any, headers: Any, paramstring: str) -> Any:
        self.site.requests += 1
        try:
            method = "GET" if use_get else "POST"
            return http.request(self.site, uri=uri, method=method, data=data, headers=headers), use_get
        except (OSError, ServerError, ValueError) as error:
            unreachable = isinstance(error, requests.ConnectionError | ConnectionError)
            hopeless = isinstance(error, FatalServerError) or (unreachable and not self.site.has_answered)
            self._again(
                "cannot connect" if unreachable else f"no reply ({str(error)[:100]})", hopeless=hopeless
            )
            return None, use_get

    def _json_loads(self, response: requests.Response) -> Any:
        status = response.status_code
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if status == 429 or not isinstance(reply, dict) or (status != 200 and "error" not in reply):
            cut = status == 200 and "json" in response.headers.get("content-type", "")
            hopeless = status != 429 and not cut and not self.site.has_answered
            cause = "too many requests" if status == 429 else f"not a reply of the API (HTTP {status})"
            self._again(cause, hopeless=hopeless)
            return None
        self.site.has_answered = True
        error = reply.get("error", {})
        # pywikibot would send it again without a new look at the shut-off page, even past a filter's warning.
        if error and self.write:
            raise ApiError(error.get("code", ""), error.get("info", ""))
        if error.get("code") in ("maxlag", "ratelimited"):
            self._again(f"the wiki is busy ({error['code']})")
            return None
        return reply


class Site(pywikibot.site.APISite):  # type: ignore[misc]
    api_url = ""
    bot_account: account.Account | None = None
    has_answered = False
    requests = 0

    @staticmethod
    def _request_class(kwargs: dict[str, Any]) -> Any:
        return Request

    def _request(self, **kwargs: Any) -> Any:
        kwargs.pop("expiry", None)  # a cache on disk would outlive no run
        return Request(site=self, **kwargs)

    def has_extension(self, name: str) -> bool:
        """pywikibot asks only in order to add Wikisource's properties to each query."""
        return False

    def login(self, autocreate: bool = False, user: str | None = None, *, cookie_only: bool = False) -> None:
        """Also what pywikibot calls when the session has expired."""
        if cookie_only:
            return
        if not (bot := self.bot_account):
            raise FactwatchError("this wiki can be read only with an account; see user-config.py.sample")
        self._loginstatus, self._username = LoginStatus.IN_PROGRESS, bot.name
        del self.userinfo
        if not bot.oauth:
            http.cookie_jar.clear()
            reply = self.simple_request(action="query", meta="tokens", type="login").submit()
            form = {"lgname": bot.login_name, "lgpassword": bot.password}
            form |= {"action": "login", "lgtoken": reply["query"]["tokens"]["logintoken"]}
            result = self._request(use_get=False, parameters=form).submit()["login"]
            if result["result"] != "Success":
                raise FactwatchError(f"cannot log in as {bot.login_name}: {result.get('reason', '')}")
        if self.userinfo["name"] != bot.name:
            raise FactwatchError(f"the wiki takes the bot for {self.userinfo['name']}, not {bot.name}")
        self.tokens.clear()
        self._loginstatus = LoginStatus.AS_USER


def _family(address: Address) -> Any:
    url = urlsplit(address.api)
    members = {
        "name": address.family or account.OTHER_FAMILY,
        "code": address.code or account.OTHER_FAMILY,
        "domain": url.netloc,
        "protocol": lambda self, code: url.scheme,
        "scriptpath": lambda self, code: url.path.removesuffix("/api.php"),
    }
    return type("Family", (pywikibot.family.SingleSiteFamily,), members)()


@contextmanager
def open_site(address: Address, contact: str, per_minute: int) -> Iterator[Site]:
    config = pywikibot.config
    logging.getLogger("pywiki").disabled = True  # its log of a failed request holds the password
    config.log, config.read_maxlag, config.write_maxlag = [], MAXLAG, MAXLAG
    config.max_retries, config.retry_wait, config.retry_max = RETRIES, 1, 60
    config.minthrottle = config.put_throttle = 60 / per_minute  # the editor keeps the edit rate
    config.simulate, config.step, config.socket_timeout = False, -1, (10, 120)
    comment = quote(contact, safe=" @:/;,+=?&%~")
    config.user_agent_format = f"factwatch/{version('factwatch')} ({comment}) {{pwb}}"
    home = config.base_dir
    if config.password_file:
        config.password_file = str(Path(home, config.password_file))
    with TemporaryDirectory(prefix="factwatch-") as scratch:
        config.base_dir = scratch
        Path(scratch, "throttle.ctrl").touch()  # pywikibot's own; it would land in the working folder
        try:
            http.cookie_jar.clear()
            family = _family(address)
            site = Site(family.code, family)
            site.api_url, site.bot_account = address.api, account.find(address, site)
            yield site
        finally:
            config.base_dir = home

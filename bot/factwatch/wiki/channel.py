"""The HTTP side of one connection: its cookies, its pace, and when a request is tried again."""

import json
import logging
import os
from contextlib import suppress
from time import monotonic, sleep
from typing import Any

import msgspec
import requests

from .. import web
from ..errors import FactwatchError

log = logging.getLogger(__name__)

MAX_WAIT = 600  # seconds; a wiki that asks for a longer pause is left until the next run
_TIMEOUT = 10, 120  # seconds to connect, and between bytes
# Wikimedia allows 200 requests a minute to a client that names its operator.
_PER_MINUTE, _WIKIMEDIA_PER_MINUTE = 600, 180
# Wikimedia's robot policy: after a request that took over a second to serve, wait five.
_SLOW_SECONDS, _REST_SECONDS = 1, 5
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error", "internal_api_error_DB")


class ApiError(FactwatchError):
    """The wiki refused a request, with this error `code`."""

    def __init__(self, code: str, info: str, details: Any = None) -> None:
        super().__init__(f"the wiki answered {code}: {info}")
        self.code, self.details = code, details  # the latter is what the error has under its own code


class NoReply(FactwatchError):
    """Nothing tells whether the wiki acted on the request."""


class Busy(NoReply):
    """The wiki works, but turned the request away for as long as we waited. A later run can ask again."""


class _TryAgain(Exception):
    def __init__(self, cause: str, gives_up_as: type[NoReply] = NoReply) -> None:
        super().__init__(cause)
        self.gives_up_as = gives_up_as


def _top_of(content: bytes) -> Any:
    """A reply with only its error decoded, since the rest can take hundreds of megabytes."""
    try:
        parts = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    except msgspec.DecodeError:
        return json.loads(content)
    return {"error": json.loads(bytes(parts["error"]))} if "error" in parts else {}


class Channel(requests.Session):
    """An HTTP session that paces and retries its requests to one api.php."""

    def __init__(self, api_url: str, user_agent: bytes, per_minute: int | None, retries: int) -> None:
        super().__init__()
        is_wikimedia = web.is_wikimedia(api_url)
        self.api_url, self.headers["User-Agent"] = api_url, user_agent
        self.sent = 0
        self.retry_after = 0  # seconds, as the last reply asked
        self._retries = retries
        self._gap = 60 / (per_minute or (_WIKIMEDIA_PER_MINUTE if is_wikimedia else _PER_MINUTE))
        self._rests = is_wikimedia and "TOOL_DATA_DIR" not in os.environ  # Toolforge sets it
        self._ready_at = 0.0
        self._has_answered = False

    def ask(self, method: str, url: str, *, is_edit: bool, **options: Any) -> requests.Response:
        """A reply of the API. Raises NoReply once it is no use to try again.

        An edit is sent once, since the editor must look at the page and the shut-off page before
        another try. Its refusal raises ApiError.
        """
        tries = 0
        while True:
            try:
                return self._checked(self._send(method, url, **options), is_edit=is_edit)
            except _TryAgain as cause:
                pause = max(self.retry_after, min(2**tries, 60))
                tries += 1
                if is_edit or tries > self._retries or pause > MAX_WAIT:
                    raise cause.gives_up_as(f"{self.api_url}: {cause}") from None
                log.info("%s: %s; trying again in %d s", self.api_url, cause, pause)
                sleep(pause)

    def _send(self, method: str, url: str, **options: Any) -> requests.Response:
        if (pause := self._ready_at - monotonic()) > 0:
            sleep(pause)
        self._ready_at, self.retry_after = monotonic() + self._gap, 0
        self.sent += 1
        try:
            response = self.request(method, url, timeout=_TIMEOUT, **options)
        except requests.ConnectionError as error:
            is_tls = isinstance(error, requests.exceptions.SSLError)
            raise self._fault("cannot connect" + " (the TLS check failed)" * is_tls) from None
        except requests.RequestException as error:
            raise _TryAgain(f"no reply ({web.cause(error)})") from None
        if self._rests and response.elapsed.total_seconds() > _SLOW_SECONDS:
            self._ready_at = max(self._ready_at, monotonic() + _REST_SECONDS)
        with suppress(ValueError):
            self.retry_after = int(response.headers.pop("Retry-After", "0"))
        return response

    def _fault(self, cause: str) -> Exception:
        """Where no API has answered yet, the address is probably wrong, and waiting will not help."""
        return _TryAgain(cause) if self._has_answered else NoReply(f"{self.api_url}: {cause}")

    def _checked(self, response: requests.Response, *, is_edit: bool) -> requests.Response:
        status, reply = response.status_code, None
        with suppress(ValueError):
            reply = _top_of(response.content)
        if status == 429:
            raise _TryAgain("too many requests", Busy)
        if status >= 500 or (reply is None and "json" in response.headers.get("content-type", "")):
            raise _TryAgain(f"no whole reply ({web.status(response)})")
        error = reply.get("error") if isinstance(reply, dict) else None
        if not isinstance(error, dict):
            if status in (401, 403):
                raise NoReply(f"{self.api_url} refuses the bot ({web.status(response)})")
            if status != 200 or error or not isinstance(reply, dict):
                raise self._fault(f"not a reply of the API ({web.status(response)})")
            error = {}
        self._has_answered = True
        if error and is_edit:
            raise ApiError(code := error.get("code", ""), error.get("info", ""), error.get(code))
        if error.get("code", "").startswith(_BUSY):
            raise _TryAgain(f"the wiki is busy ({error['code']})", Busy)
        return response

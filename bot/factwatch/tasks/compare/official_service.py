"""Requests to an official source's service: by its rules on contact and pace, and none twice."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

import requests

from ... import web
from ...dumps.official.files import whole
from ...dumps.official.release import Unusable
from ...errors import FactwatchError
from ...store.database import Database
from ...store.facts import official
from ...store.facts.official import Request

_MAX_REDIRECTS = 3
_TIMEOUT = 10, 120  # seconds to connect, and between bytes


class OutOfBudget(Exception):
    """What is left must wait for the next run."""


class Service:
    """Asks for all sources within one budget. It never asks again in a run, since the next run will."""

    def __init__(self, db: Database, session: requests.Session, *, now: int, budget: int) -> None:
        self._db, self._session, self._now, self._budget = db, session, now, budget
        self.requests = 0
        self.per_second = 1.0
        self._ready_at = 0.0

    def is_due(self, address: str, after: float) -> bool:
        """Whether it was never asked for, or longer ago than so many seconds."""
        asked_at = official.request(self._db, address).asked_at
        return not asked_at or asked_at + after <= self._now

    def _get(self, address: str, last: Request, needs_key: str) -> tuple[requests.Response, bytes]:
        if self.requests >= self._budget:
            raise OutOfBudget
        sleep(max(0, self._ready_at - monotonic()))
        self.requests, self._ready_at = self.requests + 1, monotonic() + 1 / self.per_second
        headers = {"If-None-Match": last.etag or None, "If-Modified-Since": last.modified or None}
        secret = {"key": os.environ[needs_key].strip()} if needs_key else {}
        with self._session.get(
            address, params=secret, headers=headers, timeout=_TIMEOUT, stream=True
        ) as reply:
            if reply.status_code not in (200, 304, 404):
                raise FactwatchError(f"{address} answered HTTP {reply.status_code}")
            return reply, whole(reply.iter_content(1 << 20)) if reply.status_code == 200 else b""

    @contextmanager
    def fetching(self, address: str, needs_key: str = "") -> Iterator[bytes | None]:
        """The content; b"" if it has not changed, and None if it is not there. Raises FactwatchError.

        The block runs in the transaction that notes the request, so what it cannot use is asked for again.
        No message holds the key.
        """
        last = official.request(self._db, address)
        try:
            reply, content = self._get(address, last, needs_key)
            if reply.status_code == 200 and not content:
                raise Unusable("it is empty")
            with self._db.atomic():
                yield None if reply.status_code == 404 else content
                given = (reply.headers.get(name, "") for name in ("ETag", "Last-Modified"))
                asked = {200: Request(0, True, *given), 304: last}.get(reply.status_code, Request())
                official.put_request(self._db, address, asked._replace(asked_at=self._now))
        except requests.RequestException as error:
            raise FactwatchError(f"cannot fetch {address} ({type(error).__name__})") from None
        except Unusable as fault:
            raise FactwatchError(f"{address} has changed its layout: {fault}") from None


@contextmanager
def service(db: Database, contact: str, *, now: int, budget: int) -> Iterator[Service]:
    """A service whose requests name the operator."""
    with requests.Session() as session:
        session.headers["User-Agent"] = web.user_agent(contact, "")
        session.max_redirects = _MAX_REDIRECTS
        yield Service(db, session, now=now, budget=budget)

"""Fetches one large file: it resumes, and takes its name only when its checksum is right."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import requests

from .. import web
from ..errors import FactwatchError
from .editions import TIMEOUT

MAX_STALLS = 3  # broken transfers in a row that brought nothing new
_AS_STORED = {"Accept-Encoding": "identity"}  # so that sizes and ranges count the file's own bytes
_BROKEN_OFF = requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError


def is_intact(path: Path, sha256: str) -> bool:
    """Whether the file exists and has this checksum."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


class Transfer:
    """One file to fetch. Making it asks the server for the `size`, and raises FactwatchError without one."""

    def __init__(self, session: requests.Session, url: str, path: Path, sha256: str) -> None:
        self._session, self._url, self._path, self._sha256 = session, url, path, sha256
        self._part = path.with_name(f".{path.name}.part")  # hidden, so that `ingest folder/*` passes it over
        reply = session.head(url, headers=_AS_STORED, timeout=TIMEOUT, allow_redirects=True)
        reply.raise_for_status()
        if not reply.headers.get("Content-Length", "").isdecimal():
            raise FactwatchError(f"the server does not tell the size of {url}")
        self.size = int(reply.headers["Content-Length"])

    def fetched(self) -> int:
        """How many bytes have arrived, in this run or an earlier one."""
        return self._part.stat().st_size if self._part.exists() else 0

    def _resume(self, progress: Callable[[int], None]) -> None:
        headers = {**_AS_STORED, "Range": f"bytes={self.fetched()}-"}
        with self._session.get(self._url, headers=headers, stream=True, timeout=TIMEOUT) as reply:
            reply.raise_for_status()
            with self._part.open("ab" if reply.status_code == requests.codes.partial else "wb") as file:
                for chunk in reply.iter_content(1 << 16):
                    file.write(chunk)
                    progress(file.tell())
                    if file.tell() > self.size:
                        break

    def _complete(self, progress: Callable[[int], None]) -> None:
        stalls = furthest = 0
        while self.fetched() < self.size:
            if stalls == MAX_STALLS:
                advice = "run the command again to resume"
                raise FactwatchError(f"the transfer of {self._url} keeps breaking off; {advice}")
            time.sleep(stalls / 2)
            with suppress(*_BROKEN_OFF):
                self._resume(progress)
            stalls = 0 if self.fetched() > furthest else stalls + 1
            furthest = max(furthest, self.fetched())

    def run(self, progress: Callable[[int], None] = lambda _: None) -> None:
        """Fetch the file, telling `progress` its size so far. Raises FactwatchError unless it is intact."""
        for _ in range(2):  # what an earlier run left may be the faulty part
            self._complete(progress)
            if is_intact(self._part, self._sha256):
                self._part.replace(self._path)
                return
            self._part.unlink(missing_ok=True)
        raise FactwatchError(f"{self._url} does not have the expected checksum")


def download(url: str, path: Path, sha256: str, *, contact: str, max_bytes: int) -> None:
    """Fetch a single file. Raises FactwatchError if it cannot be had, is too large or is another file."""
    with web.download_session(contact, url) as session:
        transfer = Transfer(session, url, path, sha256)
        if transfer.size > max_bytes:
            raise FactwatchError(f"{url} is larger than {max_bytes >> 20} MiB")
        transfer.run()

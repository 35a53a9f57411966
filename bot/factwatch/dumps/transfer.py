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


def is_intact(path: Path, sha256: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


def remote_size(session: requests.Session, url: str) -> int:
    reply = session.head(url, headers=_AS_STORED, timeout=TIMEOUT, allow_redirects=True)
    reply.raise_for_status()
    if not reply.headers.get("Content-Length", "").isdecimal():
        raise FactwatchError(f"the server does not tell the size of {url}")
    return int(reply.headers["Content-Length"])


def partial_file(path: Path) -> Path:
    """Hidden, so that `factwatch ingest folder/*` passes it over."""
    return path.with_name(f".{path.name}.part")


def fetched_bytes(path: Path) -> int:
    return partial_file(path).stat().st_size if partial_file(path).exists() else 0


def _continue(
    session: requests.Session, url: str, path: Path, size: int, progress: Callable[[int], None]
) -> None:
    headers = {**_AS_STORED, "Range": f"bytes={fetched_bytes(path)}-"}
    with session.get(url, headers=headers, stream=True, timeout=TIMEOUT) as reply:
        reply.raise_for_status()
        with partial_file(path).open("ab" if reply.status_code == requests.codes.partial else "wb") as file:
            for chunk in reply.iter_content(1 << 16):
                file.write(chunk)
                progress(file.tell())
                if file.tell() > size:
                    break


def _complete(
    session: requests.Session, url: str, path: Path, size: int, progress: Callable[[int], None]
) -> None:
    stalls = furthest = 0
    while fetched_bytes(path) < size:
        if stalls == MAX_STALLS:
            raise FactwatchError(f"the transfer of {url} keeps breaking off; run the command again to resume")
        time.sleep(stalls / 2)
        with suppress(requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError):
            _continue(session, url, path, size, progress)
        stalls = 0 if fetched_bytes(path) > furthest else stalls + 1
        furthest = max(furthest, fetched_bytes(path))


def fetch(
    session: requests.Session, url: str, path: Path, size: int, sha256: str, progress: Callable[[int], None]
) -> None:
    """`progress` is told how many bytes of the file are there."""
    for _ in range(2):  # what an earlier run left may be the faulty part
        _complete(session, url, path, size, progress)
        if is_intact(partial_file(path), sha256):
            partial_file(path).replace(path)
            return
        partial_file(path).unlink(missing_ok=True)
    raise FactwatchError(f"{url} does not have the expected checksum")


def download(url: str, path: Path, sha256: str, *, contact: str, max_bytes: int) -> None:
    """Fetch a single file. Raises FactwatchError if it cannot be had, is too large or is another file."""
    with web.polite_session(contact, url) as session, web.explaining(url):
        if (size := remote_size(session, url)) > max_bytes:
            raise FactwatchError(f"{url} is larger than {max_bytes >> 20} MiB")
        fetch(session, url, path, size, sha256, lambda _: None)

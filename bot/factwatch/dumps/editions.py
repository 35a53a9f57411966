"""Finds a wiki's newest complete dump, on a server or in a mounted copy of one."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import requests

from ..errors import FactwatchError

TIMEOUT = 60
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_SUM = re.compile(r"([0-9a-fA-F]{64}) [ *]?(?:\./)?(\w[\w.-]*)")
_PROJECT = re.compile(r"wik(?:i|tionary|i(?:books|news|quote|source|versity|voyage|media))$")

_Reader = Callable[[str], str]  # `read_remote` or `read_local`, given a path in the dump tree


class Edition(NamedTuple):
    """A dump of one date, in one compression. It is complete once it has SHA256SUMS."""

    folder: str
    checksums: dict[str, str]  # SHA-256, by file name


def database_name(wiki: str) -> str:
    """The name in dumps, "vepwiki" for "vep" or "vep.wikipedia.org". Raises FactwatchError if invalid."""
    name = wiki.strip().lower().removesuffix(".wikipedia.org").replace("-", "_")
    if not re.fullmatch(r"[a-z0-9_]+", name):
        raise FactwatchError(f"{wiki!r} is not a wiki's name, such as vep, vepwiki or enwikivoyage")
    return name if _PROJECT.search(name) else f"{name}wiki"


def read_remote(session: requests.Session, server: str, path: str) -> str:
    """A file's text or a folder's listing on a dump server; "" if it is not there."""
    reply = session.get(f"{server}/{path}", timeout=TIMEOUT)
    if reply.status_code == requests.codes.not_found:
        return ""
    reply.raise_for_status()
    return reply.text


def read_local(root: Path, path: str) -> str:
    """A file's text or a folder's listing in a mounted copy; "" if it is not there."""
    if (root / path).is_dir():
        return " ".join(entry.name for entry in (root / path).iterdir())
    return (root / path).read_text("utf-8") if (root / path).exists() else ""


def _checksums(listing: str, path: str) -> dict[str, str]:
    sums = [_SUM.fullmatch(line.strip()) for line in listing.splitlines() if line.strip()]
    if not all(sums):
        raise FactwatchError(f"{path} is not a list of checksums and plain file names")
    return {found[2]: found[1].lower() for found in sums if found and ".xml" in found[2]}


def newest_edition(read: _Reader, wiki: str, kind: str, compressions: Sequence[str]) -> Edition | None:
    """The newest complete ("current" or "history") dump, in the first of the compressions that it has."""
    root = f"other/mediawiki_content_{kind}/{wiki}/"
    for date in sorted(set(_DATE.findall(read(root))), reverse=True):
        # A listing also shows the days on which its folders changed; editions are of a month's first.
        for compression in compressions if date.endswith("-01") else ():
            folder = f"{root}{date}/xml/{compression}"
            if checksums := _checksums(read(f"{folder}/SHA256SUMS"), f"{folder}/SHA256SUMS"):
                return Edition(folder, checksums)
    return None

"""Gets a wiki's newest complete dump, of its whole history or of its current revisions."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

import requests
from tqdm import tqdm

from ... import web
from ...dumps.editions import Edition, database_name, folder_reader, newest_edition, server_reader
from ...dumps.transfer import fetch, fetched_bytes, is_intact, remote_size
from ...errors import FactwatchError
from ..progress import byte_bar

log = logging.getLogger(__name__)


def _mounted(mount: Path, wiki: str, compressions: Sequence[str], *, current: bool) -> list[Path]:
    if not (edition := newest_edition(folder_reader(mount), wiki, compressions, current=current)):
        return []
    folder = mount / edition.folder
    for name, sha256 in tqdm(edition.checksums.items(), "Verifying", leave=False, disable=None):
        if not is_intact(folder / name, sha256):
            log.warning("The mounted copy is not whole: %s is missing or damaged.", folder / name)
            return []
    log.info("Using the mounted copy in %s.", folder)
    return [folder / name for name in edition.checksums]


def _fetch_all(session: requests.Session, base: str, edition: Edition, folder: Path) -> None:
    missing = [name for name, sha256 in edition.checksums.items() if not is_intact(folder / name, sha256)]
    sizes = {name: remote_size(session, f"{base}/{name}") for name in missing}
    needed = sum(size - fetched_bytes(folder / name) for name, size in sizes.items())
    if needed > (free := shutil.disk_usage(folder).free):
        raise FactwatchError(
            f"the dump needs {needed / 1e9:,.1f} GB more, and {folder} has {free / 1e9:,.1f} GB free"
        )
    with byte_bar(list(sizes.values())) as files:
        for (name, size), progress in zip(sizes.items(), files, strict=True):
            fetch(session, f"{base}/{name}", folder / name, size, edition.checksums[name], progress)


def download(
    wiki: str,
    folder: Path,
    *,
    server: str,
    mount: Path,
    compressions: Sequence[str],
    contact: str,
    current: bool = False,
) -> list[Path]:
    """The verified files: those of the mounted copy if there is one, or else fetched into the folder."""
    wiki, server = database_name(wiki), server.rstrip("/")
    if paths := _mounted(mount, wiki, compressions, current=current):
        return paths
    with web.polite_session(contact, server) as session, web.explaining(server):
        if not (
            edition := newest_edition(server_reader(session, server), wiki, compressions, current=current)
        ):
            raise FactwatchError(
                f"{server} has no complete {'current' if current else 'history'} dump of {wiki}"
            )
        folder.mkdir(parents=True, exist_ok=True)
        _fetch_all(session, f"{server}/{edition.folder}", edition, folder)
    return [folder / name for name in edition.checksums]

"""Gets a wiki's newest complete dump, of its whole history or of its current revisions."""

import logging
import shutil
from functools import partial
from pathlib import Path

import requests
from tqdm import tqdm

from ... import web
from ...dumps.editions import Edition, database_name, newest_edition, read_local, read_remote
from ...dumps.transfer import Transfer, is_intact
from ...errors import FactwatchError
from ..progress import byte_bar

log = logging.getLogger(__name__)


def _is_whole(folder: Path, edition: Edition) -> bool:
    for name, sha256 in tqdm(edition.checksums.items(), "Verifying", leave=False, disable=None):
        if not is_intact(folder / name, sha256):
            log.warning("The mounted copy is not whole: %s is missing or damaged.", folder / name)
            return False
    return True


def _fetch_all(session: requests.Session, base: str, edition: Edition, folder: Path) -> None:
    missing = {name: sha for name, sha in edition.checksums.items() if not is_intact(folder / name, sha)}
    transfers = [Transfer(session, f"{base}/{name}", folder / name, sha) for name, sha in missing.items()]
    needed = sum(transfer.size - transfer.fetched() for transfer in transfers)
    if needed > (free := shutil.disk_usage(folder).free):
        room = f"{folder} has {free / 1e9:,.1f} GB free"
        raise FactwatchError(f"the dump needs {needed / 1e9:,.1f} GB more, and {room}")
    with byte_bar([transfer.size for transfer in transfers]) as bars:
        for transfer, progress in zip(transfers, bars, strict=True):
            transfer.run(progress)


def download(
    wiki: str, kind: str, compression: str | None, folder: Path, *, server: str, mount: Path, contact: str
) -> list[Path]:
    """The verified files of a "current" or "history" dump: in the mounted copy, or else fetched."""
    wiki, server = database_name(wiki), server.rstrip("/")
    compressions = [compression] if compression else ["7z", "bzip2"]
    edition = newest_edition(partial(read_local, mount), wiki, kind, compressions)
    if edition and _is_whole(mount / edition.folder, edition):
        log.info("Using the mounted copy in %s.", mount / edition.folder)
        return [mount / edition.folder / name for name in edition.checksums]
    with web.download_session(contact, server) as session:
        if not (edition := newest_edition(partial(read_remote, session, server), wiki, kind, compressions)):
            raise FactwatchError(f"{server} has no complete {kind} dump of {wiki}")
        folder.mkdir(parents=True, exist_ok=True)
        _fetch_all(session, f"{server}/{edition.folder}", edition, folder)
    return [folder / name for name in edition.checksums]

"""Fetches the language data from its makers."""

import logging
import shutil
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...dumps import transfer
from ...errors import FactwatchError
from .language import NEEDED, NLI, PARSER, WORDNET, data_folder, has_part

log = logging.getLogger(__name__)

MAX_DOWNLOAD = 64 << 20  # bytes; each archive has about 12 MB
NLI_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


class Download(NamedTuple):
    """An archive's address and checksum."""

    url: str
    sha256: str


SOURCES = {
    PARSER: Download(
        "https://github.com/explosion/spacy-models/releases/download/"
        "en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl",
        "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85",
    ),
    WORDNET: Download(
        "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz",
        "640db279c949a88f61f851dd54ebbb22d003f8b90b85267042ef85a3781d3a52",
    ),
}


def _download(source: Download, target: Path, contact: str) -> None:
    try:
        transfer.download(source.url, target, source.sha256, contact=contact, max_bytes=MAX_DOWNLOAD)
    except FactwatchError as error:
        raise FactwatchError(f"{error}; `factwatch setup --help` tells how to use a local copy") from error


def _unpack(archive: Path, folder: Path) -> None:
    try:
        if zipfile.is_zipfile(archive):
            shutil.unpack_archive(archive, folder, "zip")
        else:
            shutil.unpack_archive(archive, folder, "tar", filter="data")
    except (shutil.ReadError, tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise FactwatchError(f"{archive} is not a whole zip, wheel or tar archive") from error


@contextmanager
def _draft(part: str) -> Iterator[Path]:
    """A scratch folder. Its subfolder `part` then replaces the installed one, so none is ever half there."""
    folder = data_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".setup-") as scratch:
        yield Path(scratch)
        if (folder / part).exists():
            (folder / part).rename(Path(scratch, "old"))
        Path(scratch, part).rename(folder / part)


def _install(part: str, local: Path | None, contact: str) -> None:
    with _draft(part) as scratch:
        source = local or scratch / "download"
        if not local:
            log.info("Fetching %s", SOURCES[part].url)
            _download(SOURCES[part], source, contact)
        if not source.is_dir():
            _unpack(source, scratch / "unpacked")
            source = scratch / "unpacked"
        places = sorted(file.parent for file in source.rglob(NEEDED[part][0]))
        found = next((place for place in places if has_part(place, part)), None)
        if found is None:
            origin = local or SOURCES[part].url
            raise FactwatchError(f"{origin} does not hold {part}: no {NEEDED[part][0]} in it")
        shutil.copytree(found, scratch / part)


def _install_nli() -> None:
    try:
        from huggingface_hub import snapshot_download
    except ImportError:
        raise FactwatchError("--nli needs the `nli` extra: pip install '.[nli]' in the checkout") from None
    log.info("Fetching %s", NLI_MODEL)
    with _draft(NLI) as scratch:
        try:
            wanted = ["*.json", "spm.model", "model.safetensors"]
            snapshot_download(NLI_MODEL, local_dir=scratch / NLI, allow_patterns=wanted)
        except Exception as error:  # the hub's client lets the errors of its HTTP library through
            raise FactwatchError(f"cannot fetch {NLI_MODEL} ({type(error).__name__})") from error
        if not has_part(scratch / NLI, NLI):
            raise FactwatchError(f"cannot fetch {NLI_MODEL} (its files did not come)")


def setup(local: Mapping[str, Path | None], *, nli: bool, force: bool, contact: str = "") -> Path:
    """Install each missing part, from its `local` copy if it has one. Servers are told the `contact`."""
    folder = data_folder()
    for part in SOURCES:
        if force or not has_part(folder / part, part):
            _install(part, local.get(part), contact)
    if nli and (force or not has_part(folder / NLI, NLI)):
        _install_nli()
    return folder

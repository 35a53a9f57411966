"""Folders and archives, opened down to the files in them."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .release import Unusable

MAX_BYTES = 64 << 20  # of one file; the largest that the sources publish have a third of it
MAX_UNPACKED_BYTES = 256 << 20  # of a spreadsheet, which is an archive too
_TOO_LARGE = f"it is over {MAX_BYTES >> 20} MiB"
_ZIP, _OTHER_ARCHIVES = b"PK\x03\x04", (b"\x1f\x8b", b"\xfd7zXZ", b"BZh", b"7z\xbc\xaf")
_SPREADSHEET_PARTS = ("xl/workbook.xml", "xl/workbook.bin", "content.xml")


class File(NamedTuple):
    """A file's bytes, or why there are none."""

    name: str
    content: bytes = b""
    fault: str = ""


def whole(blocks: Iterable[bytes]) -> bytes:
    """The blocks joined. Raises Unusable as soon as they are too many."""
    content = io.BytesIO()
    for block in blocks:
        if content.write(block) and content.tell() > MAX_BYTES:
            raise Unusable(_TOO_LARGE)
    return content.getvalue()


def _is_archive(file: io.BufferedIOBase) -> bool:
    if not (magic := file.read(8)).startswith(_ZIP):
        return magic.startswith(_OTHER_ARCHIVES)
    parts = zipfile.ZipFile(file).infolist()
    is_spreadsheet = any(part.filename in _SPREADSHEET_PARTS for part in parts)
    if is_spreadsheet and sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise Unusable(f"it unpacks to over {MAX_UNPACKED_BYTES >> 20} MiB")
    return not is_spreadsheet


def _is_litter(path: Path | PurePosixPath) -> bool:
    """What systems and spreadsheet programs leave beside a file."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _members(name: str, file: io.BufferedIOBase) -> Iterator[File]:
    import libarchive

    try:
        with libarchive.stream_reader(file) as archive:
            for entry in archive:
                if entry.isfile and not _is_litter(inner := PurePosixPath(str(entry.pathname))):
                    yield File(f"{name}/{inner}", whole(entry.get_blocks()))
    except libarchive.ArchiveError:
        raise Unusable("it is no whole archive; unpack it first") from None


def opened(name: str, file: io.BufferedIOBase) -> Iterator[File]:
    """A file, or the members of an archive."""
    try:
        is_archive = _is_archive(file)
        file.seek(0)
        yield from _members(name, file) if is_archive else [File(name, whole(iter(file.read1, b"")))]
    except Unusable as fault:
        yield File(name, fault=str(fault))
    except zipfile.BadZipFile:
        yield File(name, fault="it is no whole archive or spreadsheet")


def files(paths: Iterable[Path]) -> Iterator[File]:
    """Each file at or under these paths, one at a time. Raises OSError for a path that is not there."""
    for path in paths:
        below = (own for own in sorted(path.rglob("*")) if not _is_litter(own.relative_to(path)))
        for own in [own for own in below if own.is_file()] if path.is_dir() else [path]:
            with own.open("rb") as file:
                yield from opened(str(own), file)

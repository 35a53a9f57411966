"""A dump file's bytes, whatever it is compressed or encoded with."""

import codecs
import gzip
import io
import json
import lzma
import os
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from ..errors import FactwatchError

_CHUNK = 1 << 20
_OPENERS = (b"\x1f\x8b", gzip.open), (b"\xfd7zXZ", lzma.open)

Chunks = Iterator[bytes]


class DumpError(FactwatchError):
    """The file is not a whole, readable dump."""


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Raises any FactwatchError of the block as a DumpError that starts with the file's name."""
    try:
        yield
    except FactwatchError as error:
        raise DumpError(f"{path}: {error}") from error


def _seven_zip(file: io.BufferedReader) -> Chunks:
    try:
        import libarchive
    except (AttributeError, OSError, TypeError) as error:
        raise DumpError("reading 7z needs the libarchive system library; or use the bz2 dump") from error
    try:
        with libarchive.fd_reader(file.fileno()) as archive:
            for entry in archive:
                yield from entry.get_blocks(_CHUNK)
    except libarchive.ArchiveError as error:
        raise OSError(error.msg or "not a whole 7z archive") from error


def _bzip2(file: io.BufferedReader, threads: int) -> Chunks:
    import indexed_bzip2

    with indexed_bzip2.open(file.name, parallelization=threads) as stream:
        while chunk := stream.read1(_CHUNK):
            file.seek(stream.tell_compressed() // 8)  # for the progress bar
            yield chunk


def _decompressed(file: io.BufferedReader, threads: int) -> Generator[bytes]:
    magic = os.pread(file.fileno(), 8, 0)
    try:
        if magic.startswith(b"7z\xbc\xaf"):
            yield from _seven_zip(file)
        elif magic.startswith(b"BZh"):
            yield from _bzip2(file, threads)
        else:
            stream = next((opener(file) for prefix, opener in _OPENERS if magic.startswith(prefix)), file)
            # Unlike read, read1 hands over all that came before a cut.
            yield from iter(partial(stream.read1, _CHUNK), b"")
    except (OSError, EOFError, RuntimeError, ValueError, lzma.LZMAError, zlib.error) as error:
        raise DumpError(f"the compressed data is cut short or corrupt ({error})") from error


@contextmanager
def open_dump(path: Path, threads: int = 1) -> Iterator[tuple[Chunks, Callable[[], int]]]:
    """The decompressed chunks, and a function that tells how far into the file they have come."""
    # Closing the chunks ends the threads of a decompressor that is left early.
    with path.open("rb") as file, closing(_decompressed(file, threads)) as chunks:
        yield chunks, lambda: os.lseek(file.fileno(), 0, os.SEEK_CUR)


def as_utf8(chunks: Chunks) -> Chunks:
    """XML or JSON as UTF-8 without a byte order mark, whichever of their encodings it was saved in."""
    first = next(chunks, b"")
    # XML and JSON both open with an ASCII character, which is what this call goes by.
    if (encoding := json.detect_encoding(first)).startswith("utf-8"):
        return chain([first.removeprefix(codecs.BOM_UTF8)], chunks)
    return codecs.iterencode(codecs.iterdecode(chain([first], chunks), encoding, "replace"), "utf-8")

"""A dump file's bytes, whatever it is compressed with."""

import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from ..errors import FactwatchError

_CHUNK = 1 << 20

Chunks = Iterator[bytes]


class DumpError(FactwatchError):
    """The file is not a whole, readable dump."""


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts the file's name before the message of any fault inside the block."""
    try:
        yield
    except FactwatchError as error:
        raise DumpError(f"{path}: {error}") from error


def _seven_zip(file: io.BufferedReader, threads: int) -> Chunks:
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


def _stream(
    opener: Callable[[io.BufferedReader], io.BufferedIOBase], file: io.BufferedReader, _: int
) -> Chunks:
    # Unlike read, read1 hands over all that came before a cut.
    return iter(partial(opener(file).read1, _CHUNK), b"")


_FORMATS: dict[bytes, Callable[[io.BufferedReader, int], Chunks]] = {
    b"7z\xbc\xaf": _seven_zip,
    b"BZh": _bzip2,
    b"\x1f\x8b": partial(_stream, lambda file: gzip.GzipFile(fileobj=file)),
    b"\xfd7zXZ": partial(_stream, lzma.LZMAFile),
    b"": partial(_stream, lambda file: file),
}


@contextmanager
def open_dump(path: Path, threads: int = 1) -> Iterator[tuple[Chunks, Callable[[], int]]]:
    """The decompressed chunks, and a function that tells how far into the file they have come."""
    with path.open("rb") as file:
        magic = os.pread(file.fileno(), 8, 0)
        reader = next(reader for prefix, reader in _FORMATS.items() if magic.startswith(prefix))

        def chunks() -> Generator[bytes]:
            try:
                yield from reader(file, threads)
            except (OSError, EOFError, RuntimeError, ValueError, lzma.LZMAError, zlib.error) as error:
                raise DumpError(f"the compressed data is cut short or corrupt ({error})") from error

        with closing(chunks()) as stream:  # ends the threads of a decompressor that is left early
            yield stream, lambda: os.lseek(file.fileno(), 0, os.SEEK_CUR)

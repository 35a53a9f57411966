"""Cuts a dump into pages and revisions at the byte level, in front of mwxml.

That is safe because MediaWiki escapes every "<" in content. A page that is not wanted, or a revision
that is already stored, then costs no XML parsing, and workers can parse the rest.
"""

import re
from collections.abc import Iterator
from itertools import chain

from .decompress import Chunks, DumpError, as_utf8

MAX_ELEMENT = 64 << 20  # bytes in one revision; Wikipedia allows 2 MiB of text

_ROOT = re.compile(rb"<mediawiki[\s>]")
_BOUNDARY = re.compile(rb"<(?:revision|/?page|/mediawiki)>")
_HEADER_SIZE = 1 << 16
_CUT = "the dump is cut short"


class Splitter:
    """A dump's `header`, pages and revisions as bytes. Raises DumpError if it is no whole dump."""

    def __init__(self, chunks: Chunks) -> None:
        chunks = as_utf8(chunks)
        first = next(chunks, b"")
        self._chunks: Chunks = chain([first], chunks)
        self._buffer, self._position = b"", 0
        while len(self._buffer) < _HEADER_SIZE and not _BOUNDARY.search(self._buffer) and self._more():
            pass
        if not (root := _ROOT.search(self._buffer, 0, _HEADER_SIZE)):
            if b"<html" in self._buffer[:_HEADER_SIZE].lower():
                raise DumpError("this is an HTML page, not a dump; the download probably failed")
            raise DumpError("this is not a MediaWiki XML dump" if first else "the file is empty")
        if b"<!ENTITY" in self._buffer[: root.start()]:
            raise DumpError("the XML declares entities, which no MediaWiki dump does")
        self._position = root.start()
        header, self._tag = self._to_boundary()
        self.header = header + b"</mediawiki>"

    def _more(self) -> bool:
        if len(self._buffer) - self._position > MAX_ELEMENT:
            raise DumpError(f"an XML element is larger than {MAX_ELEMENT >> 20} MiB")
        # Reading as much again as is held keeps a very long revision from being copied over and over.
        parts = [self._buffer[self._position :]]
        size = 0
        while size <= len(parts[0]) // 2 and (chunk := next(self._chunks, b"")):
            parts.append(chunk)
            size += len(chunk)
        self._buffer, self._position = b"".join(parts), 0
        return size > 0

    def _to_boundary(self) -> tuple[bytes, bytes]:
        while not (found := _BOUNDARY.search(self._buffer, self._position)):
            if not self._more():
                raise DumpError(_CUT)
        passed, self._position = self._buffer[self._position : found.start()], found.end()
        return passed, found[0]

    def _find(self, tag: bytes, keep: bool) -> int:
        while (end := self._buffer.find(tag, self._position)) < 0:
            if not keep:
                self._position = max(self._position, len(self._buffer) - len(tag))
            if not self._more():
                raise DumpError(_CUT)
        return end + len(tag)

    def pages(self) -> Iterator[bytes]:
        """Each <page> without its revisions. Those come from `revisions`, or else are skipped."""
        while self._tag == b"<page>":
            head, self._tag = self._to_boundary()
            yield b"<page>" + head + b"</page>"
            if self._tag != b"</page>":
                self._position = self._find(b"</page>", keep=False)
            _, self._tag = self._to_boundary()
        if self._tag != b"</mediawiki>":
            raise DumpError(f"the XML is corrupt: {self._tag.decode()} stands outside a page")
        # Reading to the end also lets the decompressor verify its checksum.
        if any(rest.strip() for rest in chain([self._buffer[self._position :]], self._chunks)):
            raise DumpError("more follows the end of the dump; give each dump as a file of its own")

    def revisions(self) -> Iterator[bytes]:
        """Each <revision> of the current page."""
        while self._tag == b"<revision>":
            self._position -= len(self._tag)
            end = self._find(b"</revision>", keep=True)
            revision, self._position = self._buffer[self._position : end], end
            _, self._tag = self._to_boundary()
            yield revision
        if self._tag != b"</page>":
            raise DumpError("the XML is corrupt: a page does not end")

"""XML and JSON as UTF-8, whichever of their encodings an editor or a shell saved them in."""

import codecs
import json
from itertools import chain

from .decompress import Chunks


def as_utf8(chunks: Chunks) -> Chunks:
    """Without a byte order mark."""
    first = next(chunks, b"")
    # XML and JSON both open with an ASCII character, which is what this call goes by.
    if (encoding := json.detect_encoding(first)).startswith("utf-8"):
        return chain([first.removeprefix(codecs.BOM_UTF8)], chunks)
    return codecs.iterencode(codecs.iterdecode(chain([first], chunks), encoding, "replace"), "utf-8")

"""Rows as files that the browser loads. They are scripts, since a page on file:// may not fetch."""

import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xxhash import xxh3_64_hexdigest

from ..cells import write_csv
from .content import Files

PAGE_ROWS = 50

Row = Mapping[str, Any]

# In ASCII, it needs no declared charset.
as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def add(files: Files, name: str, content: bytes) -> str:
    """Add a file, and return its path. That depends on the content, so no cache can mix two reports."""
    stem, _, extension = name.rpartition(".")
    path = f"assets/{stem}-{xxh3_64_hexdigest(content)[:10]}.{extension}"
    files[path] = content
    return path


def add_script(files: Files, name: str, function: str, json_text: str) -> str:
    """Add a script that passes a JSON value to a function of the page, and return its path."""
    # Browsers read JSON in a string faster than a literal.
    text = json_text.replace("\\", "\\\\").replace("'", "\\'")
    return add(files, f"{name}.js", f"factwatch.{function}(JSON.parse('{text}'));\n".encode())


def add_rows(files: Files, name: str, rows: Sequence[Row]) -> list[str]:
    """Add the rows as scripts, and return their paths. The first screenful has its own, to show sooner."""
    parts = filter(None, (rows[:PAGE_ROWS], rows[PAGE_ROWS:]))
    tables = ({"columns": list(rows[0]), "values": [list(row.values()) for row in part]} for part in parts)
    return [add_script(files, name, "rows", as_json(table)) for table in tables]


def csv_file(keys: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """The rows as a CSV file with these columns."""
    file = io.BytesIO()
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # without the mark, Excel garbles other scripts
    write_csv(text, keys, rows)
    text.flush()
    return file.getvalue()

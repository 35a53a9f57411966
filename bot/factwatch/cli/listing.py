"""Prints rows as a table, JSON Lines or CSV."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain, islice
from operator import attrgetter
from typing import Any, get_origin

from ..render.cells import write_csv

_SAMPLE = 500  # rows that set a table's column widths; the rest stream
_WIDTH = 40
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def _terminal_width() -> int:
    return max(shutil.get_terminal_size().columns, _WIDTH)


def wrapped(text: str, indent: int = 0, hanging: int = 0) -> str:
    """The `printable` text, in lines that fit the terminal. Those after the first are indented further."""
    first, line, width = " " * indent, printable(text), _terminal_width()
    if indent + len(line) <= width:
        return first + line
    rest = first + " " * hanging
    return textwrap.fill(line, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def print_entries(keys: Sequence[str], entries: Sequence[tuple[Sequence[str], Sequence[str]]]) -> None:
    """A table that fits the terminal: each entry is a line of short cells, and paragraphs under it."""
    rows = [keys, *(cells for cells, _ in entries)]
    limit = _terminal_width() // 3
    widths = [min(max(map(len, column)), limit) for column in zip(*rows, strict=True)]
    for cells, paragraphs in [(keys, ()), *entries]:
        head = wrapped("  ".join(map(str.ljust, cells, widths)).rstrip(), hanging=2)
        sys.stdout.write("\n".join([head, *(wrapped(text, indent=4) for text in paragraphs if text), ""]))
    sys.stdout.flush()


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, (list, tuple)):
        return " ".join(map(_cell, value))
    return "-" if value is None else printable(str(value))


def _table(keys: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Long cells are never cut: they push the rest of their row to the right."""
    cells = (list(map(_cell, row)) for row in rows)
    sample = [list(keys), *islice(cells, _SAMPLE)]
    columns = zip(*sample, strict=True)
    widths = [max(len(cell) for cell in column if len(cell) <= _WIDTH) for column in columns]
    for row in chain(sample, cells):
        sys.stdout.write("  ".join(map(str.ljust, row, widths)).rstrip() + "\n")


def print_rows(style: str, row_type: type, rows: Iterable[Any], columns: Sequence[str] = ()) -> None:
    """Print dataclasses of `row_type` in a style. A table has only `columns`, if they are given."""
    keys = columns if columns and style == "table" else [field.name for field in fields(row_type)]
    rest = iter(rows)
    first = list(islice(rest, 1))  # so that a failure comes before the header
    cells = map(attrgetter(*keys), chain(first, rest))
    encode = json.JSONEncoder(ensure_ascii=False).encode
    if style == "jsonl":
        sys.stdout.writelines(encode(dict(zip(keys, row, strict=True))) + "\n" for row in cells)
    elif style == "csv":
        flat = ([encode(cell) if isinstance(cell, dict) else cell for cell in row] for row in cells)
        has_dicts = any(get_origin(field.type) is dict for field in fields(row_type))
        write_csv(sys.stdout, keys, flat if has_dicts else cells)
    else:
        _table(keys, cells)
    sys.stdout.flush()

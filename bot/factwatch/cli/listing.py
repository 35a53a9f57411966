"""Prints rows as a table, JSON Lines or CSV."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from ..render.cells import write_csv

_SAMPLE = 500  # rows that set a table's column widths; the rest stream
_WIDTH = 40
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list | tuple):
        return " ".join(map(_cell, value))
    return "-" if value is None else _CONTROL.sub(" ", str(value))


def _table(keys: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Long cells are never cut: they push the rest of their row to the right."""
    cells = (list(map(_cell, row)) for row in rows)
    sample = [list(keys), *islice(cells, _SAMPLE)]
    widths = [
        max(len(cell) for cell in column if len(cell) <= _WIDTH) for column in zip(*sample, strict=True)
    ]
    for row in chain(sample, cells):
        sys.stdout.write("  ".join(map(str.ljust, row, widths)).rstrip() + "\n")


def print_rows(style: str, keys: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    if style == "jsonl":
        encode = json.JSONEncoder(ensure_ascii=False).encode
        sys.stdout.writelines(encode(dict(zip(keys, row, strict=True))) + "\n" for row in rows)
    elif style == "csv":
        write_csv(sys.stdout, keys, rows)
    else:
        _table(keys, rows)
    sys.stdout.flush()

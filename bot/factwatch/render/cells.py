"""Values as cells of a listing."""

import csv
import re
import time
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

_FORMULA = re.compile(r"\s*[=+\-@](?![\d.,]*\Z)|[\t\r]")


def iso(timestamp: int) -> str:
    """The time in ISO 8601, in UTC."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(timestamp))


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str):
        # A spreadsheet would run such a cell as a formula; the apostrophe keeps it text.
        return "'" + value if _FORMULA.match(value) else value
    return _csv_cell(" ".join(map(str, value))) if isinstance(value, (list, tuple)) else value


def write_csv(file: TextIO, keys: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write a header and the rows, with no cell that a spreadsheet would run as a formula."""
    writer = csv.writer(file)
    writer.writerow(keys)
    writer.writerows(map(_csv_cell, row) for row in rows)

"""A spreadsheet or a text table, as rows of text."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from .release import Unusable

TOP = 20  # rows in which a header is looked for
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = Sequence[str]


class Sheet(NamedTuple):
    """A table's rows, each cell on one line. A spreadsheet's numbers and dates are in their plainest form."""

    name: str | None  # None in a text file
    rows: Sequence[Row]
    number: int = 0  # in its workbook
    ends_in_a_line: bool = False  # as a text does that was cut short


def cell_text(cell: object) -> str:
    """A cell of any type as text."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    return "" if cell is None else " ".join(str(cell).split())


def is_workbook(content: bytes) -> bool:
    """Whether it is a spreadsheet program's own file, whatever its name ends in."""
    return content.startswith(_WORKBOOKS)


def of_workbook(content: bytes) -> Iterator[Sheet]:
    """Each sheet. Raises Unusable."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for number, name in enumerate(book.sheet_names):
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield Sheet(name, [list(map(cell_text, row)) for row in rows], number)
    except CalamineError as error:
        raise Unusable(f"it cannot be read as a spreadsheet ({error})") from None


def text_of(content: bytes) -> str:
    """The publishers save UTF-8, Latin-1, and UTF-16 without a byte order mark."""
    from bs4.dammit import UnicodeDammit

    return (
        UnicodeDammit(content, user_encodings=[json.detect_encoding(content), "cp1252"]).unicode_markup or ""
    )


def of_text(text: str) -> Sheet:
    """Split at commas, tabs or semicolons, whichever gives the most columns. Raises Unusable."""

    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def width(delimiter: str) -> int:
        named = ([cell for cell in row if cell] for row in islice(rows(delimiter), TOP))
        return sum(len(row) for row in named if len(row) > 1)

    try:
        found = [[" ".join(cell.split()) for cell in row] for row in rows(max("\t;,", key=width))]
        return Sheet(None, found, ends_in_a_line=not text.endswith(("\n", "\r")))
    except csv.Error as error:
        raise Unusable(f"it cannot be read as a table ({error})") from None

"""A project's own table: a row for each value, with its page, its field, its date and its source."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePath

from factwatch_models.detectors.outside.citations import MAX_TITLE, checked_url
from factwatch_models.findings.official_facts import OfficialFigure, Record
from factwatch_models.official_profile import OWN_TABLE
from factwatch_models.profile import key
from factwatch_models.wikitext.titles import TitleRule
from factwatch_models.wikitext.values import Date, ValueReader
from factwatch_models.wikitext.words import words_of

from ...titles import is_title, normal_title
from .release import Release, Unusable
from .sheets import TOP, Row, Sheet

MAX_VALUE = 500  # characters
_COLUMNS = {
    "page": ("title", "page", "article", "page title", "article title"),
    "field": ("field", "parameter"),
    "value": ("value", "new value"),
    "date": ("date", "as of", "year"),
    "url": ("url", "link", "source url"),
    "title": ("source title", "source s title", "sources title", "source", "title of source"),
}
_OPTIONAL = {"publisher": ("publisher",)}
_NO_VALUE = re.compile(
    r"#[A-Z/0]+[!?]?|Err:\d+|\W+|n/?a|tb[acd]|null|nan|unknown", re.I
)  # a gap, or a formula's error
_SHORT_YEAR = re.compile(
    r"^((?:\d\d?-)?[A-Za-z]{3}-|\d\d?[/.]\d\d?[/.])(\d\d)$"
)  # as a spreadsheet shows dates
_RECOGNISED = ("page", "field", "value")


def _columns(row: Row) -> dict[str, int]:
    cells = [" ".join(words_of(cell)) for cell in row]
    wanted = (_COLUMNS | _OPTIONAL).items()
    found = {part: [cells.index(name) for name in names if name in cells] for part, names in wanted}
    return {part: places[0] for part, places in found.items() if places}


def _date(cell: str, reader: ValueReader, today: Date) -> Date:
    value = reader.read(_SHORT_YEAR.sub(lambda match: f"{match[1]}20{match[2]}".replace("-", " "), cell))
    if len(set(value.date_readings)) > 1:
        raise Unusable(f"the date {cell} can be read in two ways; write it as 2024-12-31")
    if not (date := value.date or (value.dates[-1] if len(value.dates) == 1 else None)):
        raise Unusable(f"{cell!r} is no date; write a year, or a day as 2024-12-31")
    if date > today:
        raise Unusable(f"{cell} lies ahead, and a projection is no result")
    return date


def _figure(cells: Mapping[str, str], reader: ValueReader, today: Date) -> OfficialFigure:
    if empty := [_COLUMNS[part][0] for part in _COLUMNS if not cells[part]]:
        raise Unusable(f"it has no {' and no '.join(empty)}")
    if not (url := checked_url(cells["url"])):
        raise Unusable("its URL is no public web page that Wikipedia accepts as a source")
    if _NO_VALUE.fullmatch(cells["value"]):
        raise Unusable(f"{cells['value']!r} is no value")
    if len(cells["value"]) > MAX_VALUE:
        raise Unusable(f"its value has over {MAX_VALUE} characters")
    texts = {part: cells[part][:MAX_TITLE] for part in ("title", "publisher", "date") if cells.get(part)}
    return OfficialFigure(
        0, _date(cells["date"], reader, today), {"value": cells["value"], "url": url, **texts}
    )


def release(name: str, sheet: Sheet, reader: ValueReader, rule: TitleRule, today: Date) -> Release | None:
    """None if the sheet is no such table. Raises Unusable, naming the first row at fault."""
    headers = (_columns(row) for row in sheet.rows[:TOP])
    start, columns = next(
        ((at, own) for at, own in enumerate(headers, 1) if own.keys() >= {*_RECOGNISED}), (0, {})
    )
    if not columns:
        return None
    if lacking := [names[0] for part, names in _COLUMNS.items() if part not in columns]:
        raise Unusable(f"it looks like a project's own table, but lacks the column {' and '.join(lacking)}")
    pages: dict[str, dict[str, dict[Date, OfficialFigure]]] = defaultdict(lambda: defaultdict(dict))
    for number, row in enumerate(sheet.rows[start:], start + 1):
        if not any(row):
            continue
        cells = {part: row[index] if index < len(row) else "" for part, index in columns.items()}
        try:
            if any(row[len(sheet.rows[start - 1]) :]):
                raise Unusable("it has more cells than the header; put a value that holds a comma in quotes")
            figure, title = _figure(cells, reader, today), normal_title(cells["page"], rule)
            if not is_title(title):
                raise Unusable(f"{cells['page']!r} is no title")
            other = pages[title][key(cells["field"])].setdefault(figure.end, figure)
            if other.about["value"] != figure.about["value"]:
                raise Unusable("an earlier row gives that field another value for the same date")
        except Unusable as fault:
            raise Unusable(f"row {number}: {fault}") from None
    records = [
        Record(title, "", {field: [rows[max(rows)]] for field, rows in fields.items()}, {}, (title,))
        for title, fields in pages.items()
    ]
    # Whichever way it is saved next, it replaces this reading.
    return Release(OWN_TABLE, f"{PurePath(name).stem}|{sheet.number}", "a project's own table", records)

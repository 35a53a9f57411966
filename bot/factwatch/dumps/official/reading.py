"""Tells which source a file is of, by its content alone, and reads it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import msgspec

from factwatch_models.official_profile import OfficialSource

from . import filings, sheets, tables
from .files import File
from .release import Release, Unusable
from .sheets import Sheet


def _from_json(text: str, sources: Mapping[str, OfficialSource], about: Mapping[str, str]) -> Release:
    for name, source in sources.items():
        if source.filings:
            with suppress(msgspec.ValidationError):
                return filings.company(text, name, source, about)
            with suppress(msgspec.ValidationError):
                return filings.tickers(text, name, source)
    raise Unusable("it is JSON, but neither a company's facts nor a list of tickers")


def _sheet(text: str) -> Sheet:
    """The Census Bureau's API gives a table as JSON."""
    if not text.startswith("[["):
        return sheets.of_text(text)
    rows = msgspec.json.decode(text, type=list[list[str | float | None]])
    return Sheet(None, [list(map(sheets.cell_text, row)) for row in rows])


def releases(
    file: File,
    sources: Mapping[str, OfficialSource],
    *,
    accessed: str = "",
    own_table: Callable[[str, Sheet], Release | None] = lambda name, sheet: None,
) -> list[Release]:
    """What a file holds of these sources. Raises Unusable if that is nothing.

    `accessed` is the day on which it was fetched, if that is known.
    """
    about = {"accessed": accessed} if accessed else {}

    misses: list[str] = []

    def in_sheet(sheet: Sheet) -> Iterator[Release]:
        for name, source in sources.items():
            yield from tables.releases(sheet, name, source, about)
            misses.extend(f"for {name} it lacks {part}" for part in tables.near_misses(sheet, source))
        yield from filter(None, [own_table(file.name, sheet)])

    if file.fault or not file.content.strip():
        raise Unusable(file.fault or "it is empty")
    try:
        if sheets.is_workbook(file.content):
            found = [own for sheet in sheets.of_workbook(file.content) for own in in_sheet(sheet)]
        elif (text := sheets.text_of(file.content)).lstrip().startswith("{"):
            return [_from_json(text, sources, about)]
        elif text.lstrip().startswith("<"):
            raise Unusable("it is a web page, not the data")
        else:
            found = list(in_sheet(_sheet(text)))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unusable(f"its JSON is cut short or malformed ({error})") from None
    if not found:
        raise Unusable("; ".join(["it has no source's columns, or no figure that one uses", *misses[:2]]))
    return found

"""A sheet, read by the layouts that the profile gives for a source."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from factwatch_models.detectors.official.codes import code, name_code
from factwatch_models.findings.official_facts import OfficialFigure, Record
from factwatch_models.languages import ENGLISH
from factwatch_models.official_profile import (
    Layout,
    Measure,
    OfficialSource,
    filled_in,
    pattern,
    placeholders,
)
from factwatch_models.profile import key
from factwatch_models.wikitext.values import Date, reader

from .release import Release, Unusable
from .sheets import TOP, Row, Sheet

_YEAR = re.compile(r"[12]\d{3}")
_DECIMAL_COMMA = re.compile(r"-?(?:0,\d+|[\d.]+,(?:\d\d?|\d{4,})|\d+(?:\.\d{3})+,\d+|\d+(?:\.\d{3}){2,})")
_LAST_YEAR = 2999
_PROBED = 200  # rows that tell how a table writes its numbers


class _Table(NamedTuple):
    columns: Mapping[str, int]  # by `key`
    years: Mapping[str, Sequence[tuple[int, str]]]  # for each measure, its columns with what dates them
    body: Sequence[Row]
    notes: Mapping[str, str]  # what the layout's patterns found


def _needed(layout: Layout) -> set[str]:
    measures = layout.measures.values()
    texts = layout.key, layout.name, *layout.codes, *(measure.year for measure in measures)
    named = *layout.where, *(name for measure in measures for name in measure.where)
    plain = filter(None, (*named, layout.scale, layout.results_until))
    return {*map(key, plain), *(name for text in texts for name in placeholders(text))}


def _dated_columns(measure: Measure, header: Row) -> list[tuple[int, str]]:
    found = ((index, pattern(measure.column).fullmatch(cell)) for index, cell in enumerate(header))
    return [(index, match.groupdict().get("year") or measure.year) for index, match in found if match]


def _notes(layout: Layout, rows: Sequence[Row]) -> dict[str, str] | None:
    """None if the first is not there."""
    lines = [" ".join(filter(None, row))[:1000] for row in (*rows[:TOP], *rows[-TOP:])]
    found = [next(filter(None, map(pattern(note).fullmatch, lines)), None) for note in layout.notes]
    if found and not found[0]:
        return None
    return {key(name): text for match in found if match for name, text in match.groupdict().items()}


def _table(layout: Layout, sheet: Sheet) -> _Table | None:
    """None if the sheet has another layout. Raises Unusable if it ends in the middle of a row."""
    if layout.sheet and sheet.name is not None and not pattern(layout.sheet).fullmatch(sheet.name):
        return None
    needed = _needed(layout)
    for start in range(min(TOP, len(sheet.rows))):
        stacked = zip_longest(*sheet.rows[start : start + layout.header_rows], fillvalue="")
        header = [next(filter(None, reversed(cells)), "") for cells in stacked]
        columns = {key(cell): index for index, cell in reversed(list(enumerate(header)))}
        if needed <= columns.keys():
            years = {name: _dated_columns(measure, header) for name, measure in layout.measures.items()}
            if next(iter(years.values())) and (notes := _notes(layout, sheet.rows)) is not None:
                if sheet.ends_in_a_line and 1 < len(sheet.rows[-1]) < len(header):
                    raise Unusable("it is cut short: its last row has fewer cells than its header")
                padding = [""] * len(header)
                body = [[*row, *padding[len(row) :]] for row in sheet.rows[start + layout.header_rows :]]
                return _Table(columns, years, body, notes)
    return None


def near_misses(sheet: Sheet, source: OfficialSource) -> Iterator[str]:
    """For each layout of which the sheet has all but one part, that part."""
    for layout in source.tables.values():
        needed, measure = _needed(layout), next(iter(layout.measures.values()))
        for header in sheet.rows[:TOP]:
            lacking = [f"the column {name}" for name in sorted(needed - set(map(key, header)))]
            lacking += [f"a column {measure.column}"] * (not _dated_columns(measure, header))
            lacking += [f"the line {layout.notes[0]}"] if _notes(layout, sheet.rows) is None else []
            if len(lacking) == 1 and sum(map(bool, header)) > 1:
                yield lacking[0]
                break


def _number_reader(table: _Table) -> Callable[[str], float | None]:
    """A spreadsheet program may have saved the table with its own country's marks."""
    columns = [index for found in table.years.values() for index, _ in found]
    cells = (row[index] for row in table.body[:_PROBED] for index in columns)
    has_comma = any(map(_DECIMAL_COMMA.fullmatch, cells))
    marks = str.maketrans({" ": "", "'": "", "−": "-"} | ({".": "", ",": "."} if has_comma else {",": ""}))

    def number(cell: str) -> float | None:
        try:
            amount = float(cell.translate(marks)) if cell else math.nan
        except ValueError:  # a gap: "n/a", "[x]"
            return None
        return amount if math.isfinite(amount) else None

    return number


def _condition(where: Mapping[str, Sequence[str]], table: _Table) -> Callable[[Row], bool]:
    """Spreadsheets strip a code's zeros."""

    @cache
    def passes(name: str, cell: str) -> bool:
        return any(pattern(text.lstrip("0")).fullmatch(cell.lstrip("0")) for text in where[name])

    columns = [(name, table.columns[key(name)]) for name in where]
    return lambda row: all(passes(name, row[index]) for name, index in columns)


@cache
def _scale(word: str) -> float:
    figure = reader(ENGLISH).read(f"1 {word.removesuffix('s')}").quantity
    return figure.amount if figure else 1


def _alpha_2(iso: str) -> str:
    import pycountry

    country = pycountry.countries.get(alpha_3=iso)
    return str(country.alpha_2 if country else iso[:2].upper())


def _rows(layout: Layout, table: _Table, source: OfficialSource, last_year: str) -> Iterator[Record]:
    """A record for each row that has a result up to that year."""
    number, is_wanted = _number_reader(table), _condition(layout.where, table)
    conditions = {name: _condition(measure.where, table) for name, measure in layout.measures.items()}
    cited = set(placeholders(f"{layout.title or source.title} {layout.url or source.url}"))
    named = {name: table.columns[name] for name in (_needed(layout) | cited) & table.columns.keys()}
    for row in filter(is_wanted, table.body):
        if not (measures := [name for name, passes in conditions.items() if passes(row)]):
            continue
        cells = {name: row[index] for name, index in named.items()}
        scale = _scale(cells[key(layout.scale)]) if layout.scale else 1
        until = min(cells.get(key(layout.results_until), last_year), last_year)
        series = defaultdict(list)
        for name in measures if _YEAR.fullmatch(until) else ():
            for index, dated_by in table.years[name]:
                year = filled_in(dated_by, cells) if "{" in dated_by else dated_by
                if (amount := number(row[index])) is not None and _YEAR.fullmatch(year) and year <= until:
                    series[key(name)].append(OfficialFigure(round(amount * scale, 6), Date(int(year))))
        given, name = filled_in(layout.key, cells), filled_in(layout.name, cells)
        own = name_code(given, source) if source.of_countries else code(given)
        if series and own:
            about = {part: cells[part] for part in cited & cells.keys()}
            about |= {"key": given} if "key" in cited else {}
            about |= {"iso2": _alpha_2(own)} if "iso2" in cited else {}
            codes = (
                own,
                code(name),
                name_code(name, source),
                *(code(filled_in(text, cells)) for text in layout.codes),
            )
            yield Record(own, name, series, about, tuple(dict.fromkeys(filter(None, codes))))


def _records(rows: Iterator[Record]) -> list[Record]:
    """One for each subject. Where rows of one key differ for one period, they are of namesakes, and go."""
    by_key = defaultdict(list)
    for row in rows:
        by_key[row.key].append(row)
    found = []
    for first, *more in by_key.values():
        figures = {
            (name, own.end, own.amount)
            for row in (first, *more)
            for name in row.series
            for own in row.series[name]
        }
        if len({figure[:2] for figure in figures}) == len(figures):
            series = defaultdict(list)
            for name, end, amount in sorted(figures):
                series[name].append(OfficialFigure(amount, end))
            found.append(first._replace(series=dict(series)))
    uses = Counter(own for record in found for own in record.codes)
    return [
        record._replace(codes=tuple(own for own in record.codes if uses[own] == 1 or own == record.key))
        for record in found
    ]


def _release(
    name: str, table_name: str, table: _Table, source: OfficialSource, about: Mapping[str, str]
) -> Release | None:
    layout = source.tables[table_name]
    published = reader(ENGLISH).read(filled_in(layout.published, table.notes)).date
    # Whatever a table says, a year that was not over when it came out has no result in it.
    last_year = published.year - 1 if published and layout.results_until else _LAST_YEAR
    if not (records := _records(_rows(layout, table, source, str(last_year)))):
        return None
    years = {own.end.year for record in records for series in record.series.values() for own in series}
    shared = {**table.notes, **about, "table": table_name, "published": published.iso if published else ""}
    shared |= {"first_year": str(min(years)), "last_year": str(max(years))}
    records = [record._replace(about=shared | dict(record.about)) for record in records]
    wanted = placeholders(f"{layout.title or source.title} {layout.url or source.url}")
    if lacking := set(wanted) - {*records[0].about, "name", "year"}:
        raise Unusable(f"it is a table of {name}, but has no {' or '.join(sorted(lacking))} for the citation")
    what = f"{source.publisher} ({name}): {table_name.replace('_', ' ')}, to {max(years)}"
    return Release(name, f"{max(years)} {shared['published']} {table_name}", what, records)


def releases(sheet: Sheet, name: str, source: OfficialSource, about: Mapping[str, str]) -> Iterator[Release]:
    """One for each of the source's layouts that the sheet has figures in. `about` goes into each record."""
    for table_name, layout in source.tables.items():
        if (table := _table(layout, sheet)) and (found := _release(name, table_name, table, source, about)):
            yield found

"""Lists of titles, as people type, paste and export them."""

import csv
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from factwatch_models.wikitext.titles import TitleRule, tidy_title

from .errors import FactwatchError

log = logging.getLogger(__name__)

_LINK = re.compile(r"[*#:\s]*\[\[([^\]|]*).*")
_URL = re.compile(r"https?://[^/]+/(?:wiki/|.*[?&]title=)([^?&]*).*")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\ufffd]|~~~")
# Spaces and the invisible marks that come along when text is copied.
_PADDING = (
    " \t\r\n\xa0\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
)

_SEPARATORS = "\t,;"
_HEADER_LINES = 10  # a sheet can have a caption and notes above its header
# The best name first. PetScan has `title` and `namespace`; Quarry has the names of MediaWiki's columns.
_TITLE_COLUMNS = (r"(?:page |article )?titles?", r"(?:page|article)(?:s| ?name)?", r"[a-z]+ title", "name")
_NAMESPACE_COLUMN = re.compile(r"(?:[a-z]+ )?namespace|ns")
_OTHER_COLUMN = re.compile(r"(?:page ?)?id|number|importance|class|notes?")
_OF_ARTICLES = ("", "0", "1", "talk")  # a talk page stands for its article
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_QUOTE_WORTHY = re.compile(r'[,;"]')


def is_title(title: str) -> bool:
    """Whether MediaWiki allows a title's characters and length."""
    return bool(title) and not _ILLEGAL.search(title) and len(title.encode()) <= 255


def typed_title(typed: str) -> str:
    """The title in a title, a [[link]] or a URL. Its first letter is left to the wiki's rule."""
    title = typed.strip(_PADDING)
    if link := _LINK.fullmatch(title):
        title = link[1]
    elif url := _URL.fullmatch(title):
        title = unquote(url[1])
    return tidy_title(title)


def normal_title(typed: str, rule: TitleRule | None = None) -> str:
    """The title as a wiki with this rule spells it; without one, as a Wikipedia does."""
    return (rule or TitleRule()).spell(typed_title(typed))


def _rows(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    """Line by line, so that a title that opens a quote swallows no others."""
    for line in lines:
        [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True)
        # TSV from PetScan quotes nothing, so there a title can start with a quote of its own.
        plain = line.split(separator)
        stray_quotes = (cell[:1] == '"' and not _QUOTED.fullmatch(cell) for cell in plain)
        yield plain if separator == "\t" and any(stray_quotes) else cells


def _title_column(names: Sequence[str]) -> int | None:
    found = (at for pattern in _TITLE_COLUMNS for at, name in enumerate(names) if re.fullmatch(pattern, name))
    return next(found, None)


def _from_table(lines: Sequence[str], path: Path) -> list[str] | None:
    """The title column of a table with a header, or None if the lines are no such table."""
    for number, line in enumerate(lines[:_HEADER_LINES]):
        for separator in filter(line.__contains__, _SEPARATORS):
            names = [typed_title(cell).lower() for cell in next(_rows([line], separator))]
            namespace = next((at for at, name in enumerate(names) if _NAMESPACE_COLUMN.fullmatch(name)), None)
            has_known_column = namespace is not None or any(map(_OTHER_COLUMN.fullmatch, names))
            is_prose = f"{separator} " in line and not has_known_column  # "Page, Arizona" is no header
            if is_prose or (column := _title_column(names)) is None:
                continue
            kept = rows = [row + [""] * len(names) for row in _rows(lines[number + 1 :], separator)]
            if namespace is not None:
                kept = [row for row in rows if row[namespace].strip().lower() in _OF_ARTICLES]
            if len(kept) < len(rows):
                log.warning("%s: left out %d rows of other namespaces.", path, len(rows) - len(kept))
            return [row[column] for row in kept]
    return None


def _has_columns(lines: Sequence[str]) -> bool:
    """No title holds a tab, and hardly one a comma or semicolon with no space after it."""
    unquoted = [_QUOTED.sub("x", line) for line in lines]
    has_commas = len(lines) > 1 and all(re.search(r"[,;]\S", line) for line in unquoted)
    return has_commas or any("\t" in line for line in unquoted)


def _from_list(lines: Sequence[str], path: Path) -> list[str]:
    """One column, which a spreadsheet may have quoted and given a header."""
    cells = [line.strip(_PADDING + _SEPARATORS) for line in lines]
    if _has_columns(cells):
        advice = "name the one with the titles `title` in a header row"
        raise FactwatchError(f"{path} has several columns; {advice}")
    quoted = list(map(_QUOTED.fullmatch, cells))
    are_all_quoted = all(quoted)  # else quotes that no spreadsheet needed are the title's own
    titles = [
        found[1].replace('""', '"') if found and (are_all_quoted or _QUOTE_WORTHY.search(found[1])) else cell
        for cell, found in zip(cells, quoted, strict=True)
    ]
    has_header = len(titles) > 1 and _title_column([typed_title(titles[0]).lower()]) is not None
    return titles[has_header:]


def read_titles(path: Path) -> list[str]:
    """The titles in a file: one title, link or URL a line, or CSV or TSV with a header.

    Blank lines and lines that start with "#" are skipped. Raises FactwatchError if it holds no titles.
    """
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise FactwatchError(f"{path} is not UTF-8 text; save it as UTF-8, or as CSV UTF-8") from None
    lines = [line for line in text.split("\n") if line.strip(_PADDING + _SEPARATORS + '"')]
    try:
        typed = _from_table(lines, path)
    except csv.Error as error:
        raise FactwatchError(f"{path} is not a list of titles ({error})") from None
    if typed is None:
        typed = _from_list(list(filter(typed_title, lines)), path)
    titles = list(dict.fromkeys(filter(None, map(typed_title, typed))))
    if not any(map(is_title, titles)):
        advice = "it can hold one a line, or be CSV or TSV with a header"
        raise FactwatchError(f"{path} lists no titles; {advice}")
    return titles

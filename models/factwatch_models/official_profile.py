"""The profile's section `official`: who publishes which figures, and how. docs/official.md has the keys.

In a text, {name} stands for a column, a field or what a pattern found, and {name:5} pads it with zeros.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from .profile import Profile, key

OWN_TABLE = "own_table"  # the source that a project's own tables are stored under

_PLACEHOLDER = re.compile(r"\{([^{}:]+)(?::(\d\d?))?\}")


@dataclass(frozen=True, kw_only=True)
class Measure:
    """Where a table holds one measure."""

    column: str = ""  # a pattern; its {year} dates the column
    year: str = ""  # otherwise, a year or the {column} that holds it
    where: dict[str, tuple[str, ...]] = field(default_factory=dict)  # columns, and what they must say


@dataclass(frozen=True, kw_only=True)
class Layout:
    """One kind of table that a source publishes."""

    key: str = ""  # what tells its subjects apart: a code, or else a name
    name: str = ""
    measures: dict[str, Measure] = field(default_factory=dict)
    where: dict[str, tuple[str, ...]] = field(default_factory=dict)
    codes: tuple[str, ...] = ()  # others that a page may give; one that is all zeros is none
    sheet: str = ""  # a pattern
    header_rows: int = 1
    notes: tuple[str, ...] = ()  # patterns for lines above or below the table. The first must be there
    scale: str = ""  # the column that says "Billions"
    results_until: str = ""  # the column with the last year that is no projection
    published: str = ""  # the date of the release, from what the notes found
    title: str = ""  # this and the next replace the source's
    url: str = ""
    address: str = ""  # from which `run` fetches it; {year} is that of the release
    needs_key: str = ""  # the environment variable that holds the service's key


@dataclass(frozen=True, kw_only=True)
class Filings:
    """A register of companies' annual reports, in the SEC's formats."""

    taxonomy: str = ""
    forms: tuple[str, ...] = ()
    address: str = ""  # of the facts of the company {key}
    tickers: str = ""
    daily_index: str = ""  # the folder with a quarter's lists of new filings


@dataclass(frozen=True, kw_only=True)
class FilledField:
    """A field that a source fills. In its name, {from} and {to} are the last digits of a season's years."""

    measures: tuple[str, ...] = ()  # those that it may hold; it keeps the one that gave its figure
    proof: tuple[str, ...] = ()  # those that only show the subject to be the same
    currency: str = ""  # this replaces the source's
    scale: float = 1  # the field counts in these, and does not say so
    added_beside: str = ""  # if it is absent, it is added where this field has a figure
    only_if_cited: bool = False  # the field usually comes from another publisher
    is_census: bool = False
    is_estimate: bool = False
    has_lines: bool = False  # it holds a template for each year, and keeps the old ones
    rank: str = ""  # the measure that ranks it,
    rank_in: str = ""  # and the field for that
    change_in: str = ""  # the field that says in a word how it moved


@dataclass(frozen=True, kw_only=True)
class OfficialSource:
    """A publisher's figures for one kind of subject."""

    publisher: str = ""
    title: str = ""  # this and the next are for the citation
    url: str = ""
    cited_as: tuple[str, ...] = ()  # besides `publisher`: what shows that a reference cites it
    templates: tuple[str, ...] = ()
    fields: dict[str, FilledField] = field(default_factory=dict)
    currency: str = ""
    censuses_of: str = ""  # the ISO code of the country in whose census years it counts
    tables: dict[str, Layout] = field(default_factory=dict)
    filings: Filings | None = None
    # Finding a page's subject
    find: tuple[str, ...] = ()  # texts of {fields}, {title}, {title_start} and {title_end}
    patterns: dict[str, str] = field(default_factory=dict)  # by field: a regular expression for its codes
    property: str = ""  # on Wikidata
    fillers: tuple[str, ...] = ()  # words at the end of a name that do not tell subjects apart
    of_countries: bool = False
    country_names: dict[str, str] = field(default_factory=dict)  # ISO codes for the publisher's spellings
    # Proving it
    reproduces: int = 1  # old figures that it must have, unless the names agree
    owner_in: tuple[str, ...] = ()  # fields that name a parent, whose figures the page may share
    revises: float = 0.1  # the share by which it may have moved an old figure since
    keeps_past: tuple[str, ...] = ()  # patterns for the measures of which it has every figure it ever gave
    # Reading it live
    needs_email: bool = False
    per_second: float = 1


@lru_cache(maxsize=32)
def sources(profile: Profile) -> Mapping[str, OfficialSource]:
    """The official sources by their names."""
    return msgspec.convert(profile.data.get("official", {}), dict[str, OfficialSource])


@lru_cache(maxsize=4096)
def sources_for(profile: Profile, family: str) -> Mapping[str, OfficialSource]:
    """Those that fill a template."""
    found = sources(profile).items()
    return {name: source for name, source in found if family in map(profile.family, source.templates)}


def placeholders(text: str) -> list[str]:
    """The names that a text asks for, each as its `key`."""
    return [key(match[1]) for match in _PLACEHOLDER.finditer(text)]


def filled_in(text: str, values: Mapping[str, str]) -> str:
    """The text with the values in their places; "" if one is lacking. They go by `key`."""
    if not all(values.get(name) for name in placeholders(text)):
        return ""
    return _PLACEHOLDER.sub(lambda match: values[key(match[1])].zfill(int(match[2] or 0)), text)


@lru_cache(maxsize=1024)
def pattern(text: str) -> re.Pattern[str]:
    """A pattern in which * is any text. It ignores case, and takes spaces, hyphens and underscores alike."""
    groups = {"year": r"\d{4}", "from": r"\d\d", "to": r"\d\d"}
    parts, named = [], set()
    for index, part in enumerate(re.split(r"\{(\w+)\}", text)):
        if index % 2:
            parts.append(f"(?P={part})" if part in named else f"(?P<{part}>{groups.get(part, '.+')})")
            named.add(part)
        else:
            words = (re.escape(word).replace(r"\*", ".*?") for word in re.split(r"[\s_-]+", part))
            parts.append(r"[\s_-]+".join(words))
    return re.compile("".join(parts), re.I | re.S)


def fault(source: OfficialSource) -> str:
    """What a source lacks in order to work, as a clause for operators; or ""."""
    lacking = [name for name in ("publisher", "templates", "fields") if not getattr(source, name)]
    lacking += ["tables"] * (not source.tables and not source.filings)
    lacking += ["find"] * (not (source.find or source.patterns or source.property))
    for name, table in source.tables.items():
        lacking += (f"{part} in the table {name}" for part in ("key", "measures") if not getattr(table, part))
        lacking += (part for part in ("title", "url") if not getattr(table, part) + getattr(source, part))
        for measure, place in table.measures.items():
            if not place.column or not (place.year or "year" in placeholders(place.column)):
                lacking.append(f"a column and a year for the measure {measure}")
    known = {measure for table in source.tables.values() for measure in table.measures}
    for name, filled in source.fields.items():
        if not filled.measures or not (source.filings or known.issuperset(map(key, filled.measures))):
            lacking.append(f"one of its tables' measures for the field {name}")
    for name, expression in source.patterns.items():
        try:
            re.compile(expression)
        except re.error as error:
            lacking.append(f"a valid pattern for {name} ({error})")
    return f"it needs {', '.join(dict.fromkeys(lacking))}" if lacking else ""

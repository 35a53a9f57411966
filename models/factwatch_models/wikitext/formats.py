"""What a formatting template shows. data/formats.toml holds the patterns, and explains them."""

import re
from collections.abc import Mapping
from fnmatch import translate
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..languages import ENGLISH, Language, cldr
from .data import table
from .templates import Template

FIRST_PLAIN_YEAR = 1500  # a lower number alone is more often a count

_PLACEHOLDER = re.compile(r"\{([^{}#]+)(#?)\}")
_NUMERIC = re.compile(r"[-−+]?[\d.,]*\d(?:\+\d+/\d+)?")
_HYPHEN = re.compile(r"(?<=\w)-(?=[\w*])")


class Format(NamedTuple):
    """How one template reads."""

    shows: tuple[str, ...]  # patterns; the first whose parameters are all given counts
    words: Mapping[str, str]  # what a parameter's code stands for
    tags: bool  # whether it marks the value as outdated
    is_note: bool  # whether it cites a source for the value, or remarks on it


def _format(entry: Any) -> Format:
    if not isinstance(entry, Mapping):
        entry = {"shows": entry}
    shows = entry.get("shows", "")
    patterns = (shows,) if isinstance(shows, str) else tuple(shows)
    return Format(patterns, entry.get("words", {}), bool(entry.get("tags")), bool(entry.get("note")))


def format_name(raw: str) -> str:
    """In lower case, with spaces between its words. A parser function's name ends with its colon."""
    name, colon, _ = raw.partition(":")
    return " ".join(_HYPHEN.sub(" ", name.replace("_", " ")).lower().split()) + colon


def spelled_date(parts: list[str]) -> str:
    """A date from a template's first parameters, in either order, spelled so that it has one reading."""
    given = [part for part in parts if part]
    year_at = next((index for index, part in enumerate(given) if sum(map(str.isdigit, part)) > 2), 0)
    if year_at:
        parts = given[year_at::-1]
    if not parts or not parts[0].isdecimal() or len(parts[0]) > 4:
        return " ".join(given[: year_at + 1])
    year, month, day = (part if part.strip("0") else "" for part in [*parts, "", ""][:3])
    if not (year and month):
        return f"AD {year}" if year and int(year) < FIRST_PLAIN_YEAR else year
    if not (month.isdecimal() and len(month) <= 2 and int(month) <= 12):
        return year if month.isdecimal() else f"{day} {month} {year}".lstrip()
    if day.isdecimal():
        return f"{year:0>4}-{month:0>2}-{day:0>2}"
    return f"{ENGLISH.listed('months')[int(month) - 1]} {'AD ' * (len(year) < 4)}{year}"


class Formats:
    """The table for one wiki. `extra` maps further names to a pattern, a list of them, or a whole entry."""

    def __init__(self, language: Language, extra: Mapping[str, Any] | None = None) -> None:
        self.language = language
        self._extra = extra or {}
        self.find = lru_cache(maxsize=4096)(self._find)

    @cached_property
    def _named(self) -> dict[str, Format]:
        entries = table("formats")["format"]
        named = {format_name(name): _format(entry) for entry in entries for name in entry["names"]}
        return named | {format_name(name): _format(entry) for name, entry in self._extra.items()}

    @cached_property
    def _wildcards(self) -> tuple[re.Pattern[str], list[Format]]:
        names = [name for name in reversed(self._named) if "*" in name and len(name) > 1]
        groups = (f"(?P<n{index}>{translate(name)})" for index, name in enumerate(names))
        return re.compile("|".join(groups)), [self._named[name] for name in names]

    def _country(self, code: str) -> str:
        if len(code) != 3 or not code.isupper():
            return ""
        flags = table("formats")["flags"]
        return str(flags[code]) if code in flags else cldr.country(code, self.language.code)

    def _find(self, raw_name: str) -> Format | None:
        name = format_name(raw_name)
        if (country := self._country(raw_name)) and name not in map(format_name, self._extra):
            return _format(f"[[{country}]]")
        if name in self._named:
            return self._named[name]
        pattern, formats = self._wildcards
        match = pattern.match(name)
        return formats[int(match.lastgroup[1:])] if match and match.lastgroup else None

    def shown(self, template: Template, how: Format) -> str | None:
        """The wikitext that the template stands for, or None if no pattern fits its parameters."""
        name, colon, argument = template.name.partition(":")
        positional = [argument.strip(), *template.positional] if colon else template.positional
        parameters = {str(index): value for index, value in enumerate(positional, 1)} | template.named
        for pattern in how.shows:
            parts = _PLACEHOLDER.split(pattern)
            for index in range(1, len(parts), 3):
                key, is_condition, wanted = parts[index].partition("=")
                value = self._parameter(key, name, parameters)
                if is_condition and value.lower() != wanted:
                    break
                if not value or (parts[index + 1] and not _NUMERIC.fullmatch(value)):
                    break
                if parts[index + 1] and "." in value and "," not in value:
                    value = value.replace(".", cldr.marks(self.language.code)[0] or ".")
                parts[index : index + 2] = "" if is_condition else how.words.get(value, value), ""
            else:
                return "".join(parts)
        return None

    def _parameter(self, key: str, name: str, parameters: Mapping[str, str]) -> str:
        if not key.startswith("@"):
            return parameters.get(key, "")
        if key == "@country":
            return self._country(first := parameters.get("1", "")) or first
        if key == "@next":
            year = parameters.get("1", "")
            return str(int(year) + 1) if year.isdecimal() and len(year) == 4 else ""
        if key == "@date":
            return spelled_date([parameters.get(index, "") for index in "123"])
        numbered = sorted(filter(str.isdecimal, parameters), key=lambda index: (len(index), index))
        values = [parameters[index] for index in numbered if parameters[index]]
        return {
            "@name": name.strip().upper(),
            "@lower": name.strip().lower(),
            "@last": "".join(values[-1:]),
            "@lines": "\n".join(values),
            "@words": " ".join(values),
            "@all": "\n".join(filter(None, parameters.values())),
        }.get(key, "")

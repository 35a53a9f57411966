"""The words of each language, as one data file each. en.toml explains the keys."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
_MAX_ABBREVIATION = 3  # letters
_COMMA = re.compile(r"(?<!\(\?<!),\s+")
_KEY = re.compile(r"<(\w+)>")


@cache
def shipped(code: str) -> Mapping[str, Any]:
    """The content of a language's file; empty if it has none."""
    path = _FOLDER / f"{code}.toml"
    return tomllib.loads(path.read_text("utf-8")) if code.isalpha() and path.exists() else {}


def alternatives(words: Iterable[str]) -> str:
    """A regular expression for any of the words, the longest first."""
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


@cache
def phrase_pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """A pattern for any of the phrases as whole words, in any case. `*` stands for any text."""
    return re.compile(rf"(?<!\w){alternatives(phrases)}(?!\w)".replace(r"\*", ".*"), re.I)


class Phrases:
    """A table whose entries are lists of regular expressions, each list in one string with commas."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table
        self.listed, self.pattern, self.words = cache(self._listed), cache(self._pattern), cache(self._words)

    def __bool__(self) -> bool:
        return bool(self._table)

    def _listed(self, key: str) -> tuple[str, ...]:
        """An entry's items. Raises KeyError if there is no such entry."""
        return tuple(_COMMA.split(self._table[key]))

    def _expanded(self, pattern: str) -> str:
        return _KEY.sub(lambda key: f"(?:{self._expanded('|'.join(self.listed(key[1])))})", pattern)

    def _pattern(self, pattern: str, flags: int = 0) -> re.Pattern[str]:
        """The compiled pattern, in which `<key>` stands for any item of that entry."""
        return re.compile(self._expanded(pattern), flags)

    def _words(self, key: str) -> re.Pattern[str]:
        """A pattern for any item of an entry, as whole words."""
        return self.pattern(rf"\b<{key}>\b")

    def pairs(self, key: str) -> dict[str, str]:
        """An entry whose items are like `word=meaning`."""
        return dict(item.split("=") for item in self.listed(key))


@cache
def phrases(code: str, table: str) -> Phrases:
    """One such table of a language's file."""
    return Phrases(shipped(code).get(table, {}))


@dataclass(frozen=True)
class Language:
    """A wiki's language: English words, then its own, then those that the operator added."""

    code: str = ""  # "" if it is unknown
    added: str = "{}"  # as JSON, so that a language can be a cache's key

    @cached_property
    def base_code(self) -> str:
        """The code without its region or script."""
        return self.code.replace("_", "-").partition("-")[0].replace("simple", "en")

    @cached_property
    def is_english(self) -> bool:
        """Whether it is English or Simple English."""
        return self.base_code == "en"

    @cached_property
    def layers(self) -> list[Mapping[str, Any]]:
        """The tables that hold its words. A later one prevails."""
        return [*map(shipped, dict.fromkeys(("en", self.base_code))), json.loads(self.added)]

    def listed(self, key: str) -> list[str]:
        """One of the lists of words."""
        return [word for layer in self.layers for word in layer.get(key, ())]

    def mapped(self, key: str) -> dict[str, Any]:
        """One of the tables of words, each with its meaning."""
        return {word: meaning for layer in self.layers for word, meaning in layer.get(key, {}).items()}

    def any_of(self, key: str) -> str:
        """A regular expression for the words of a list."""
        return alternatives(self.listed(key))

    def pattern(self, key: str) -> re.Pattern[str]:
        """The `phrase_pattern` of a list."""
        return _list_pattern(self, key)

    @cached_property
    def time(self) -> "Phrases":
        """How its prose speaks of time; empty if that is unknown. No other language's words stand in."""
        return phrases(self.base_code or "en", "time")

    @cached_property
    def restating(self) -> "Phrases":
        """Likewise, how its prose speaks of what an infobox also gives."""
        return phrases(self.base_code or "en", "restating")

    @cached_property
    def numerals(self) -> frozenset[str]:
        """Numbers, scales and months as whole words in lower case. They need no CLDR, which loads slowly."""
        scales = [word for word in self.mapped("scales") if len(word) > _MAX_ABBREVIATION]
        words = chain(*self.mapped("numbers").values(), scales, self.listed("months"))
        return frozenset(map(str.lower, words))


@cache
def _list_pattern(language: Language, key: str) -> re.Pattern[str]:
    return phrase_pattern(tuple(language.listed(key)))


@cache
def on_every_wiki(key: str, language: Language) -> tuple[str, ...]:
    """A list of the names of templates, parameters or namespaces, from all languages together."""
    layers = [*(shipped(path.stem) for path in sorted(_FOLDER.glob("*.toml"))), language.layers[-1]]
    return tuple(name.lower() for layer in layers for name in layer.get(key, ()))


ENGLISH = Language("en")

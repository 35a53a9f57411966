"""A language's words for numbers, units and dates: CLDR's and those of its own file.

Each table is built when it is first asked for.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from ...languages import Language, cldr
from ..data import table
from .phrases import Phrases

if TYPE_CHECKING:
    from babel import Locale

_SCALE_PATTERN = re.compile(r"(0+)\s*([^0;]+)")
_UNIT_PATTERN = re.compile(r"\{0\}\s*(.+)")
_PLURAL_FORMS = ("other", "many", "few", "two", "one", "zero")
_DATE_LITERAL = re.compile(r"'([^']+)'")
_ONE_LETTER = re.compile("[A-Za-z]")


def _bare(name: str) -> str:
    """A name of CLDR's with plain spaces and no closing full stop."""
    return " ".join(name.replace("'.'", ".").split()).strip(".\u200f")


def _in_case_of(model: str, word: str) -> str:
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def _scale_forms(locale: "Locale") -> Iterator[dict[str, float]]:
    """The scale words of each width and plural form."""
    for width in ("short", "long"):
        forms = locale.compact_decimal_formats.get(width, {})
        for by_size in (forms[form] for form in _PLURAL_FORMS if form in forms):
            matches = ((_SCALE_PATTERN.fullmatch(spec.pattern), int(size)) for size, spec in by_size.items())
            yield {_bare(match[2]): size / 10 ** (len(match[1]) - 1) for match, size in matches if match}


def _scale_words(*locales: "Locale | None") -> list[tuple[str, float]]:
    return [pair for locale in locales if locale for words in _scale_forms(locale) for pair in words.items()]


def _unit_names(locale: "Locale") -> Iterator[tuple[str, str]]:
    # Babel has no public way to list a unit's forms, or a currency's plurals.
    patterns = locale._data["unit_patterns"]
    for unit in table("units"):
        for width in ("short", "long"):
            for form, pattern in patterns.get(unit, {}).get(width, {}).items():
                if form in _PLURAL_FORMS and (match := _UNIT_PATTERN.fullmatch(pattern)):
                    yield _bare(match[1]), unit


def _currency_names(locale: "Locale") -> Iterator[tuple[str, str]]:
    for code, plurals in locale._data["currency_names_plural"].items():
        yield from ((_bare(name), code) for name in plurals.values())
    for code, name in locale.currencies.items():
        yield from ((code, code), (_bare(name), code))
    yield from ((_bare(symbol), code) for code, symbol in locale.currency_symbols.items())


class Lexicon(Language):
    """A language with the tables by which values are read. Get one from `lexicon`."""

    @cached_property
    def calendar(self) -> str:
        """The calendar in which years are often counted, or "" for the Gregorian one."""
        return "".join(layer.get("calendar", "") for layer in self.layers)

    @cached_property
    def is_strict(self) -> bool:
        """Whether editors seldom leave English separators in a figure that they copy."""
        return any(layer.get("strict") for layer in self.layers)

    @cached_property
    def _locales(self) -> list["Locale"]:
        """The language's own comes last, so that its words win."""
        found = map(cldr.locale, dict.fromkeys([*self.listed("also"), "en", self.code]))
        return [locale for locale in found if locale]

    @cached_property
    def scale_words(self) -> dict[str, float]:
        """What each word such as "million" multiplies by, in lower case."""
        others, own = dict(_scale_words(*self._locales)), dict(_scale_words(cldr.locale(self.code)))
        words = {word.lower(): scale for word, scale in (others | self.mapped("scales") | own).items()}
        return {word: scale for word, scale in words.items() if not _ONE_LETTER.fullmatch(word)}

    def scale_like(self, word: str, scale: float) -> str:
        """The word for another scale, in the language and form of this one; "" if there is none."""
        for locale in reversed(self._locales):
            for words in _scale_forms(locale):
                if word.lower() in map(str.lower, words):
                    other = next((other for other, its_scale in words.items() if its_scale == scale), "")
                    return _in_case_of(word, other)
        return ""

    def month_like(self, word: str, month: int) -> str:
        """Another month's name, in the language and form of this one."""
        forms = [form for form in reversed(self._month_forms) if word.lower() in map(str.lower, form)]
        return _in_case_of(word, forms[0][month - 1] if forms else cldr.month_name(month, self.code))

    @cached_property
    def counts_billions_in_millions(self) -> bool:
        """Whether it has no word of its own for a thousand million, like Spanish."""
        return any(scale == 1e9 and " " in word for word, scale in _scale_words(cldr.locale(self.code)))

    @cached_property
    def currencies(self) -> dict[str, str]:
        """The ISO 4217 code for each name or symbol of a currency."""
        names = {name: code for locale in self._locales for name, code in _currency_names(locale)}
        for entry in self.layers:
            names |= {name: code for code, more in entry.get("currencies", {}).items() for name in more}
        return {name: code for name, code in names.items() if not _ONE_LETTER.fullmatch(name)}

    @cached_property
    def units(self) -> Phrases[str]:
        """All that may follow a number: units, currencies, and words for a bare count, which mean ""."""
        names = {name: unit for locale in self._locales for name, unit in _unit_names(locale)}
        symbols = {symbol: unit for unit, known in table("units").items() for symbol in known["symbols"]}
        return Phrases(self.currencies | names | symbols | dict.fromkeys(self.listed("counts"), ""))

    @cached_property
    def _month_forms(self) -> list[list[str]]:
        """The twelve names in each width and grammatical form."""
        forms = [
            [_bare(locale.months[context][width][month]) for month in range(1, 13)]
            for locale in self._locales
            for width in ("abbreviated", "wide")
            for context in ("stand-alone", "format")
        ]
        forms += (layer.get("months", [])[:12] for layer in self.layers[1:])
        return [form for form in forms if form and not form[0][0].isdigit()]

    @cached_property
    def month_names(self) -> dict[str, int]:
        """The month for each full or short name, in lower case."""
        names = {name.lower(): month for form in self._month_forms for month, name in enumerate(form, 1)}
        return {"sept": 9} | names

    @cached_property
    def date_literals(self) -> list[str]:
        """The small words of the language's dates, such as "de" and "г"."""
        pattern = locale.date_formats["long"].pattern if (locale := cldr.locale(self.code)) else ""
        return [word for literal in _DATE_LITERAL.findall(pattern) if (word := _bare(literal))]

    @cached_property
    def eras(self) -> dict[str, int]:
        """The sign that each era's name gives to a year."""
        names = {"BCE": -1, "B.C": -1, "B.C.E": -1, "CE": 1, "A.D": 1}
        for locale in self._locales:
            names |= {_bare(name): 1 if era else -1 for era, name in locale.eras["abbreviated"].items()}
        return names

    @cached_property
    def dating(self) -> frozenset[str]:
        """Words that go with a date, such as "census" and "of"."""
        return frozenset(self.listed("dating") + self.listed("joins") + self.date_literals)

    @cached_property
    def fillers(self) -> frozenset[str]:
        """Words that are no unit, though they follow a number."""
        return self.dating.union(self.listed("fillers"), self.listed("about"), self.listed("until"))

    @cached_property
    def about(self) -> Phrases[bool]:
        """Words that make a figure approximate."""
        return Phrases(dict.fromkeys([*self.listed("about"), "C"], True))

    @cached_property
    def number_words(self) -> dict[str, int]:
        """The words for 0 to 19 and for the tens, with their numbers."""
        numbers = [*range(20), *range(20, 100, 10)]
        lists = self.mapped("numbers").values()
        return {word: number for words in lists for word, number in zip(words, numbers, strict=True)}


@cache
def lexicon(language: Language) -> Lexicon:
    """The one lexicon of a language."""
    return Lexicon(language.code, language.added)

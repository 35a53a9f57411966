"""What Unicode's CLDR knows of a language. Babel is imported, and its data loaded, on first use."""

from datetime import date, timedelta
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

# Wikipedia's codes that are not CLDR's.
_CODES = {"simple": "en", "als": "gsw", "be-tarask": "be", "zh-yue": "yue", "tl": "fil", "sh": "sr_Latn"}


@cache
def locale(language: str) -> "Locale | None":
    """Babel's locale for a wiki's language; None if CLDR lacks it."""
    if not language:
        return None
    from babel import Locale, localedata

    code = _CODES.get(language, language).replace("-", "_")
    names = (name for name in (code, code.partition("_")[0]) if name.isidentifier() and name != "root")
    return next((Locale.parse(name) for name in names if localedata.exists(name)), None)


def locale_or_english(language: str) -> "Locale":
    """The language's locale, or the English one if CLDR lacks it."""
    return locale(language) or locale_or_english("en")


@cache
def marks(language: str) -> tuple[str, str]:
    """The decimal mark and the mark between groups of digits; both "" if the language is unknown."""
    if not (found := locale(language)):
        return "", ""
    symbols = found.number_symbols["latn"]
    return symbols["decimal"], symbols["group"]


def month_name(month: int, language: str = "en") -> str:
    """The full name of a month from 1 to 12, as it stands in a date."""
    return str(locale_or_english(language).months["format"]["wide"][month])


def country(code: str, language: str) -> str:
    """The name of the country with this three-letter ISO code, or ""."""
    from babel.core import get_global

    territories = get_global("territory_aliases").get(code, ())
    if len(territories) != 1:
        return ""
    names = (found.territories.get(territories[0]) for found in map(locale_or_english, (language, "en")))
    return next(filter(None, names), "").replace(" & ", " and ")


def long_date(year: int, month: int, day: int, language: str) -> str:
    """A date as the language writes it out; `day` may be 0. The year is from 1 to 9999."""
    from babel.dates import format_date, format_skeleton

    found = locale_or_english(language)
    moment = date(year, month, 1) + timedelta(days=(day or 1) - 1)
    written = format_date(moment, "long", found) if day else format_skeleton("yMMMM", moment, locale=found)
    return " ".join(written.split())

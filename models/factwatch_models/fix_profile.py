"""The profile's section `fixes`: what goes with a field's value. docs/profiles.md describes the keys."""

from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from .profile import NUMBER, Profile, key, keys, merged


class FieldFix(NamedTuple):
    """What a fix of one field must see to. It names other fields as the template spells them."""

    is_number: bool = False  # the infobox calculates with it, so it has no room for a date or a reference
    decimals: int = 0  # it is always given with so many
    dated_in: tuple[str, ...] = ()  # the first is added if the infobox has none of them
    cited_in: tuple[str, ...] = ()  # likewise
    backed_by: tuple[str, ...] = ()  # fields that cite a source for the whole infobox
    drops: tuple[str, ...] = ()  # they speak only of the old value, and are emptied: a rank, a party
    needs: tuple[str, ...] = ()  # they must be given anew with it, or there is no fix: parts, a total
    called: tuple[str, ...] = ()  # the words for its measure in a sentence
    per: dict[str, tuple[str, ...]] | None = None  # fields that hold it divided by one of some others


class FixWords(NamedTuple):
    """The words that a fix must know."""

    roles: tuple[str, ...] = ()  # a remark that is one of these stays when its holder changes
    acting: tuple[str, ...] = ()  # the first is written after a stand-in's name, in English
    losses: tuple[str, ...] = ()  # in wikitext, they show a figure to be negative
    changes: tuple[str, ...] = ()  # for a field that says how a figure moved: up, down, and neither
    seasons: tuple[str, ...] = ()  # they narrow a year, and go with it
    plain: tuple[
        str, ...
    ] = ()  # besides its measure and the subject, all that a sentence may say to be updated
    refers: tuple[str, ...] = ()  # a sentence that opens with one speaks of the one before
    before_census: dict[str, str] | None = None  # words before "2010 census", and those before a plain year


def _tuples(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}


@lru_cache(maxsize=4096)
def field_fix(profile: Profile, family: str, name: str) -> FieldFix | None:
    """What is known of fixing a template's field; None if nothing is."""
    section = profile.data.get("fixes", {})
    tables = section.get("fields", {}), section.get("templates", {}).get(key(family), {})
    if not (layers := [table[alias] for table in tables for alias in keys(name) if alias in table]):
        return None
    found, number = FieldFix(**_tuples(reduce(merged, layers))), "".join(filter(str.isdigit, name))
    return found._replace(drops=tuple(other.replace(NUMBER, number) for other in found.drops))


def fix_words(profile: Profile) -> FixWords:
    """The profile's words for fixes."""
    return FixWords(**_tuples(profile.data.get("fixes", {}).get("words", {})))

"""What is known of a wiki's templates before any page is read. docs/profiles.md describes the data."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

NUMBER = "#"  # in a field's name, stands for a number or for none
_DIGITS = re.compile(r"\d+")
_SEPARATORS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=65_536)
def key(name: str) -> str:
    """How a profile spells a template's or a field's name: `Club-update` is `club_update`."""
    return _SEPARATORS.sub("_", name.strip().lower())


class FieldProfile(NamedTuple):
    """Other fields are named by their `key`; `stale.dating` finds them in an infobox."""

    varies: bool = True  # whether its true value changes while the subject goes on
    dated_by: tuple[str, ...] = ()  # the fields that say when it held, best first
    references: tuple[str, ...] = ()  # the fields that hold its references
    keeps: float = 0.0  # years until a newer value can be expected; 0 if age alone never makes it due
    property: str = ""  # on Wikidata, such as "P1082"
    holder: bool = False  # it names who or what holds a place now: a mayor, a club, a league
    record: bool = False  # a best-ever or historical figure
    upcoming: bool = False  # it tells of something that lies ahead
    census: bool = False  # it is counted for a whole country at once
    group: str = ""  # fields of one group are updated together, and make one row


class TemplateProfile(NamedTuple):
    fields: Mapping[str, FieldProfile]
    ended: bool = False  # it is only used for things of the past
    ends: tuple[str, ...] = ()  # fields that are filled when the subject ends
    spans: tuple[str, ...] = ()  # fields whose span of years closes when it ends
    country: tuple[str, ...] = ()  # fields that name its country


class Endings(NamedTuple):
    """What shows that a subject has ended, whatever its template. In phrases, `*` is any text."""

    fields: tuple[str, ...] = ()
    status_fields: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()  # words in those fields
    categories: tuple[str, ...] = ()
    past: tuple[str, ...] = ()  # verbs of the first sentence: "was"
    present: tuple[str, ...] = ()  # "is"
    former: tuple[str, ...] = ()  # words after such a verb: "is a former"


def merged(base: Mapping[str, Any], override: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key; anything else is replaced."""
    result = dict(base)
    for name, value in override.items():
        below = base.get(name)
        both = isinstance(value, Mapping) and isinstance(below, Mapping)
        result[name] = merged(base[name], value) if both else value
    return result


def _frozen(data: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    found = ((name, data[name]) for name in names if name in data)
    return {name: tuple(value) if isinstance(value, list) else value for name, value in found}


class Profile:
    """Made from data as `factwatch.profiles.read` gives it. It never changes."""

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        self.data: Mapping[str, Any] = data or {}
        self.formats: Mapping[str, Any] = self.data.get("formats", {})
        self.endings = Endings(**_frozen(self.data.get("endings", {}), Endings._fields))
        self._templates: dict[str, TemplateProfile | None] = {}
        self._fields: dict[tuple[str, str], FieldProfile | None] = {}

    @cached_property
    def _aliases(self) -> dict[str, str]:
        templates = self.data.get("templates", {})
        return {alias: name for name, one in templates.items() for alias in one.get("aliases", ())}

    def family(self, template: str) -> str:
        """The name, in lower case, that a template shares with its aliases."""
        name = key(template)
        return self._aliases.get(name, name).replace("_", " ")

    def template(self, family: str) -> TemplateProfile | None:
        if family not in self._templates:
            self._templates[family] = self._template(key(family))
        return self._templates[family]

    def _template(self, name: str) -> TemplateProfile | None:
        templates = self.data.get("templates", {})
        if (data := templates.get(name)) is None:
            return None
        data = merged(templates.get(data.get("like"), {}), data)
        fields = {
            field: FieldProfile(**_frozen(one, FieldProfile._fields))
            for field, one in data.get("fields", {}).items()
        }
        return TemplateProfile(**_frozen(data, TemplateProfile._fields) | {"fields": fields})

    def field(self, family: str, name: str) -> FieldProfile | None:
        """None if the profile does not know the field."""
        if (template := self.template(family)) is None:
            return None
        if (family, name) not in self._fields:
            self._fields[family, name] = _field(template.fields, key(name))
        return self._fields[family, name]


def _field(fields: Mapping[str, FieldProfile], name: str) -> FieldProfile | None:
    found = fields.get(name) or fields.get(_DIGITS.sub(NUMBER, name)) or fields.get(name + NUMBER)
    if found is None:
        return None
    number = digits[0] if (digits := _DIGITS.search(name)) else ""
    return found._replace(
        dated_by=tuple(other.replace(NUMBER, number) for other in found.dated_by),
        references=tuple(other.replace(NUMBER, number) for other in found.references),
    )

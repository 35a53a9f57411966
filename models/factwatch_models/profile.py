"""What is known of a wiki's templates before any page is read. docs/profiles.md describes the data."""

import json
import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, cached_property, lru_cache, reduce
from typing import Any, NamedTuple

from .languages import Language
from .wikitext.values import reader

NUMBER = "#"  # in a field's name, stands for a number or for none
_NESTED = ("fields", "aliases", "like")  # keys of a template that are no part of its `TemplateProfile`
_DIGITS = re.compile(r"\d+")
_SEPARATORS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=65_536)
def key(name: str) -> str:
    """How a profile spells a template's or a field's name: `Club-update` is `club_update`."""
    return _SEPARATORS.sub("_", name.strip().lower())


@lru_cache(maxsize=65_536)
def keys(name: str) -> tuple[str, ...]:
    """All that a profile may call a field, the most general first."""
    own = key(name)
    return _DIGITS.sub(NUMBER, own) if _DIGITS.search(own) else own + NUMBER, own


class FieldProfile(NamedTuple):
    """What is known of a field. It names other fields by their `key`, which `Box.named` looks up."""

    varies: bool = True  # whether its true value changes while the subject goes on
    dated_by: tuple[str, ...] = ()  # the fields that say when it held, best first
    references: tuple[str, ...] = ()  # the fields that hold its references
    keeps: float = 0.0  # years until a newer value can be expected; 0 if age alone never makes it due
    property: str = ""  # on Wikidata, such as "P1082"
    holder: bool = False  # it names who or what holds a place now: a mayor, a club, a league
    record: bool = False  # a best-ever or historical figure
    stamp: bool = False  # it is itself the date of what stands around it
    covers: str = ""  # of a stamp: what it dates, in the plural and in an editor's words
    upcoming: bool = False  # it tells of something that lies ahead
    only_if: tuple[str, ...] = ()  # of such a field that is a switch: the values, in lower case, that set it
    settled_by: tuple[str, ...] = ()  # of such a field: those that, if filled, tell what became of it
    census: bool = False  # it is counted for a whole country at once
    estimated_in: tuple[str, ...] = ()  # the fields for estimates, while this one holds a census
    role: tuple[str, ...] = ()  # of a holder's field that can name other posts too: the words for this one
    group: str = ""  # the field that it is updated with; they make one row
    active: tuple[str, ...] = ()  # it changes only while one of these fields shows activity


class TemplateProfile(NamedTuple):
    """What a template and its fields tell of its subject's end and country."""

    ended: bool = False  # it is only used for things of the past
    dies: tuple[str, ...] = ()  # fields that are filled when the subject dies
    ends: tuple[str, ...] = ()  # or when it ends in another way
    status: tuple[str, ...] = ()  # fields that say in words whether it goes on
    spans: tuple[str, ...] = ()  # fields whose span of years closes when it ends
    country: tuple[str, ...] = ()  # fields that name its country
    named_by: tuple[str, ...] = ()  # fields that name what the infobox is about
    located: str = ""  # the country of all its pages, by ISO code


class Endings(NamedTuple):
    """Words that show whether a subject has ended. In a category, `*` is any text."""

    over: tuple[str, ...] = ()  # in a status field: "closed"
    going: tuple[str, ...] = ()  # in a field that would end it: "active"
    past: tuple[str, ...] = ()  # verbs of the first sentence: "was a"
    present: tuple[str, ...] = ()  # "is"
    former: tuple[str, ...] = ()  # right after such a verb: "is a former"
    death_categories: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    revival_categories: tuple[str, ...] = ()
    living_categories: tuple[str, ...] = ()
    birth_categories: tuple[str, ...] = ()
    birth_fields: tuple[str, ...] = ()
    animal_categories: tuple[str, ...] = ()  # these two show that what was born is no person
    animal_templates: tuple[str, ...] = ()


class Things(NamedTuple):
    """What shows that a subject is neither a person nor a few people. `*` is any text."""

    templates: tuple[str, ...] = ()  # infoboxes that are never about people, by their family
    fields: tuple[str, ...] = ()  # that only such infoboxes have
    name_fields: tuple[str, ...] = ()  # that say what an infobox is about
    categories: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()  # never said of a person: "was built in"
    nouns: tuple[str, ...] = ()  # likewise: "village"
    before_noun: tuple[str, ...] = ()  # "is a"
    after_noun: tuple[str, ...] = ()  # "in": they show that no other noun follows, as in "film director"
    not_modifiers: tuple[str, ...] = ()  # after these, a noun is not the subject's: "a guard who left school"
    unless_categories: tuple[str, ...] = ()  # these two outweigh all of the above
    unless_titles: tuple[str, ...] = ()


class Aspect(StrEnum):
    """What of a field an article restates."""

    DATE = "date"  # of a span, its start
    END = "end"  # of a closed span
    FIGURE = "figure"  # undated
    DATED_FIGURE = "dated_figure"


class KnownFact(NamedTuple):
    """The fields that hold one fact, and the cues to where an article restates it."""

    fields: tuple[str, ...] = ()
    aspect: str = Aspect.DATE
    firm: bool = False  # it has one date only, unlike a release or a founding
    first_sentence: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    field: tuple[str, ...] = ()
    argument: tuple[str, ...] = ()
    sentence: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    metadata: tuple[str, ...] = ()  # parameters of templates that readers do not see
    property: str = ""  # on Wikidata
    loose: bool = False  # the field may hold another fact, so it only takes sides when other places disagree
    private: bool = False  # of a living person, it needs a source
    overnight: bool = False  # it may happen in the night, so that sources give either day


class Ratio(NamedTuple):
    """Fields that hold one figure divided by another. Any that it `divides` may go with any of the `per`."""

    fields: tuple[str, ...] = ()
    divides: tuple[str, ...] = ()
    per: tuple[str, ...] = ()
    less: tuple[str, ...] = ()  # percentages of `per` that may be left out, as water is of an area


class Total(NamedTuple):
    """Fields that hold the sum of numbered others."""

    fields: tuple[str, ...] = ()
    adds: tuple[str, ...] = ()
    one_for_each: tuple[str, ...] = ()  # of these fields; else a part is missing, which the total may include


class Restated(NamedTuple):
    """The profile's section `mirrors`: how articles restate their infoboxes. See docs/profiles.md."""

    facts: dict[str, KnownFact]
    terms: dict[str, str]  # the field that starts a term, and the one that ends it
    posts: dict[str, str]  # the field that names a post, and the one that dates it
    titles: dict[str, str]  # a holder's field, and the one with their title
    ratios: dict[str, Ratio]
    totals: dict[str, Total]
    counts: tuple[str, ...] = ()  # fields that count what headings number
    counted: tuple[str, ...] = ()  # the words before such a number: "Series 3"
    running: tuple[str, ...] = ()  # besides a template's `spans`, fields that say "present" while it goes on
    members: tuple[str, ...] = ()  # fields that list a group's present members
    past_members: tuple[str, ...] = ()
    birth_names: tuple[str, ...] = ()
    spouses: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()  # fields that name a person's present team
    descriptions: tuple[str, ...] = ()  # templates whose first parameter sums the subject up
    never: tuple[str, ...] = ()  # fields that only seem to be restated, as a burial by the death
    others: tuple[str, ...] = ()  # words that show a date in the body to be another person's
    subjects: tuple[str, ...] = ()  # besides its name, all that may stand before "born" or "died" in the body
    lifelong: tuple[str, ...] = ()  # fields whose spans cannot outlast a person
    candidacies: tuple[
        str, ...
    ] = ()  # fields that make the start of a term with their number an election day
    until: tuple[str, ...] = ()  # words between a span's dates
    fillers: tuple[str, ...] = ()  # words that do not tell one post from another


class Country(NamedTuple):
    """A country's names, and when new figures for its places come out."""

    names: tuple[str, ...] = ()  # besides its own: its parts, and other spellings
    censuses: tuple[int, ...] = ()
    keeps: float = 0.0  # years, where figures for its places come out between censuses


def merged(base: Mapping[str, Any], override: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key and lists are extended. An empty list clears one."""
    result = dict(base)
    for name, value in override.items():
        below = base.get(name)
        if isinstance(value, Mapping) and isinstance(below, Mapping):
            result[name] = merged(below, value)
        elif value and isinstance(value, list) and isinstance(below, list):
            result[name] = value + [entry for entry in below if entry not in value]
        else:
            result[name] = value
    return result


def _frozen(layers: Iterable[Mapping[str, Any]], without: Iterable[str] = ()) -> dict[str, Any]:
    """The entries of some tables, each laid over the last, with tuples for lists."""
    tables = ({name: layer[name] for name in layer.keys() - without} for layer in layers)
    data: dict[str, Any] = reduce(merged, tables, {})
    return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}


class Profile:
    """All that is known of one wiki: its language, how its values read, and its templates."""

    def __init__(self, data: Mapping[str, Any] | None = None, language: str = "en") -> None:
        self.data: Mapping[str, Any] = data or {}
        self.language = Language(language, json.dumps(self.data.get("words", {}), sort_keys=True))
        self.reader = reader(self.language, self.data.get("formats"))
        self.endings = Endings(**_frozen([self.data.get("endings", {})]))
        self.things = Things(**_frozen([self.data.get("things", {})]))
        self._named: Mapping[str, Mapping[str, Any]] = self.data.get("templates") or {}
        # These are asked of every field of every page, so each profile remembers its answers.
        self.template, self.field = cache(self._template), cache(self._field)
        self._tables = cache(
            lambda family: [own["fields"] for own in self._layers(family) if "fields" in own]
        )

    @cached_property
    def restated(self) -> Restated:
        """Where articles restate their fields."""
        records = {"facts": KnownFact, "ratios": Ratio, "totals": Total}
        tables: dict[str, Any] = {name: {} for name in (*records, "terms", "posts", "titles")}
        data = _frozen([tables, self.data.get("mirrors", {})])
        for table, record in records.items():
            data[table] = {name: record(**_frozen([entry])) for name, entry in data[table].items()}
        return Restated(**data)

    @cached_property
    def countries(self) -> Mapping[str, Country]:
        """The countries that it knows, by ISO 3166 code."""
        found = self.data.get("countries", {}).items()
        return {code.upper(): Country(**_frozen([country])) for code, country in found}

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {alias: name for name, entry in self._named.items() for alias in entry.get("aliases", ())}

    def family(self, template: str) -> str:
        """The name, in lower case, that a template shares with its aliases."""
        name = self._aliases.get(key(template), key(template))
        return name.replace("_", " ") if name in self._named else template.lower()

    def _layers(self, family: str) -> list[Mapping[str, Any]]:
        own = self._named.get(key(family), {})
        like = self._named.get(key(self.family(own["like"])), {}) if "like" in own else {}
        return [self.data.get("common", {}), like, own]

    def _template(self, family: str) -> TemplateProfile:
        """What is known of a template. Of one that the profile does not name, what is common to all."""
        return TemplateProfile(**_frozen(self._layers(family), _NESTED))

    def _field(self, family: str, name: str) -> FieldProfile | None:
        """What is known of a template's field; None if nothing is."""
        tables = self._tables(family)
        if not (layers := [table[alias] for table in tables for alias in keys(name) if alias in table]):
            return None
        found = FieldProfile(**_frozen(layers))
        number = digits[0] if (digits := _DIGITS.search(name)) else ""
        return found._replace(
            dated_by=tuple(other.replace(NUMBER, number) for other in found.dated_by),
            settled_by=tuple(other.replace(NUMBER, number) for other in found.settled_by),
            references=tuple(other.replace(NUMBER, number) for other in found.references),
        )

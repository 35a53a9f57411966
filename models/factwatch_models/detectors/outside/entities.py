"""Reads an entity in Wikibase's JSON. A statement that breaks the format is left out."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from ...findings.outside_facts import NEVER, Name, OutsideDate, OutsideFigure, Statements, Term
from ...records import Citation
from ...wikitext.values import Date, Quantity, Span
from . import properties as wd
from .citations import MAX_TITLE, citation

# The latest of each property. Older ones only show which field holds it.
MAX_FIGURES, MAX_TERMS = 30, 8

T = TypeVar("T")
Json = Mapping[str, Any]

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_ITEM, _PROPERTY = re.compile(r"Q[1-9][0-9]{0,17}"), re.compile(r"P[1-9][0-9]{0,17}")
_TIME = re.compile(r"([+-]\d{1,16})(?:-(0\d|1[0-2]))?(?:-([0-2]\d|3[01]))?(?:T.*)?")
_MAX_CODE = 30  # characters
_YEAR, _MONTH, _DAY = 9, 10, 11  # precisions


def _table(parent: Json, key: str) -> Json:
    """Old dumps write an empty table as []."""
    return parent.get(key) or {}


def _values(snaks: Json, property_: str) -> list[Any]:
    return [snak["datavalue"]["value"] for snak in snaks.get(property_, ()) if "datavalue" in snak]


def _item(value: Json) -> str:
    id_: str = value.get("id") or f"Q{value['numeric-id']}"
    if not _ITEM.fullmatch(id_):
        raise ValueError(f"{id_!r} is no item")
    return id_


def _date(value: Json) -> Date | None:
    """None for a decade or anything coarser."""
    precision, parts = int(value["precision"]), _TIME.fullmatch(value["time"])
    if not parts or precision < _YEAR or not 0 < abs(int(parts[1])) < 10_000:
        return None
    month = int(parts[2] or 0) if precision >= _MONTH else 0
    return Date(int(parts[1]), month, int(parts[3] or 0) if month and precision >= _DAY else 0)


def _first_date(snaks: Json, *properties: str) -> Date | None:
    return next((_date(value) for id_ in properties for value in _values(snaks, id_)), None)


def _references(statement: Json) -> list[Json]:
    return [_table(reference, "snaks") for reference in statement.get("references", ())]


def _citation(statement: Json) -> Citation | None:
    for snaks in _references(statement):
        if wd.IMPORTED_FROM in snaks or wd.IMPORT_URL in snaks:
            continue
        dates = {"published": wd.PUBLISHED, "accessed": wd.RETRIEVED, "archived": wd.ARCHIVE_DATE}
        parts = {part: date.iso for part, id_ in dates.items() if (date := _first_date(snaks, id_))}
        parts["title"] = next((value["text"] for value in _values(snaks, wd.TITLE)), "")
        parts["archive"] = next(iter(_values(snaks, wd.ARCHIVE_URL)), "")
        for url in _values(snaks, wd.REFERENCE_URL):
            if found := citation(url, parts):
                return found
    return None


def _backing(statement: Json) -> dict[str, Any]:
    """Its rank and its sources, as both figures and terms hold them."""
    works = (_item(work) for snaks in _references(statement) for work in _values(snaks, wd.STATED_IN))
    is_preferred = statement.get("rank") == "preferred"
    return {"preferred": is_preferred, "citation": _citation(statement), "stated_in": next(works, "")}


def _qualifiers(statement: Json) -> Iterator[tuple[str, str]]:
    """Each qualifier's property, and its value if that is an item."""
    for property_, snaks in _table(statement, "qualifiers").items():
        for snak in snaks:
            value = _table(snak, "datavalue")
            yield property_, _item(value["value"]) if value.get("type") == "wikibase-entityid" else ""


def _figure(statement: Json) -> OutsideFigure | None:
    value = statement["mainsnak"]["datavalue"]
    if value["type"] != "quantity":
        return None
    amount, unit = Decimal(value["value"]["amount"]), wd.UNITS[value["value"]["unit"].rpartition("/")[2]]
    if not math.isfinite(amount):
        return None
    as_of = _first_date(_table(statement, "qualifiers"), wd.POINT_IN_TIME, wd.END, wd.START)
    precision = 10.0 ** int(amount.as_tuple().exponent)
    qualifiers = list(_qualifiers(statement))
    consulted = [_first_date(snaks, wd.RETRIEVED, wd.PUBLISHED) for snaks in _references(statement)]
    is_foretold = as_of and consulted and all(date and date.end < as_of.start for date in consulted)
    scope = {part for pair in qualifiers if pair[0] not in wd.NEUTRAL_QUALIFIERS for part in pair if part}
    start, end = (_first_date(_table(statement, "qualifiers"), edge) for edge in (wd.START, wd.END))
    items = {item for _, item in qualifiers}
    return OutsideFigure(
        quantity=Quantity(
            amount=float(amount), unit=unit, precision=precision, as_of=as_of, approximate=wd.CIRCA in items
        ),
        scope=tuple(sorted(scope | (items & wd.BOUNDS))),
        marks=tuple(wd.METHODS[item] for _, item in qualifiers if item in wd.METHODS),
        period=Span(start, end) if start and end else None,
        forecast=bool(is_foretold) or any(item == wd.EXPECTED for _, item in qualifiers),
        **_backing(statement),
    )


def _term(statement: Json) -> Term | None:
    snak, qualifiers = statement["mainsnak"], _table(statement, "qualifiers")
    if wd.PART in qualifiers:
        return None
    return Term(
        holder=_item(snak["datavalue"]["value"]) if "datavalue" in snak else "",
        start=_first_date(qualifiers, wd.START),
        end=_first_date(qualifiers, wd.END),
        ended=any(end.get("snaktype") != "novalue" for end in qualifiers.get(wd.END, ())),
        is_acting=any(item == wd.ACTING for _, item in _qualifiers(statement)),
        **_backing(statement),
    )


def _dated(statement: Json) -> OutsideDate | None:
    """A qualifier, such as "circa", puts a date in doubt."""
    date = _date(statement["mainsnak"]["datavalue"]["value"])
    if not date or _table(statement, "qualifiers").keys() - {wd.WHY_PREFERRED}:
        return None
    return OutsideDate(date, preferred=statement.get("rank") == "preferred", citation=_citation(statement))


def _code(statement: Json) -> str | None:
    value = statement["mainsnak"]["datavalue"]["value"]
    return value if isinstance(value, str) and len(value) <= _MAX_CODE else None


def _claims(entity: Json, property_: str, read: Callable[[Json], T | None]) -> list[T]:
    found = []
    for statement in _table(entity, "claims").get(property_, ()):
        with suppress(*MALFORMED):
            if statement.get("rank") != "deprecated" and (fact := read(statement)):
                found.append(fact)
    return found


def _statements(entity: Json) -> Statements:
    figures, terms, codes = {}, {}, {}
    for property_ in filter(_PROPERTY.fullmatch, _table(entity, "claims")):
        if property_ in wd.HOLDERS:
            if held := _claims(entity, property_, _term):
                held.sort(key=lambda term: (not term.ended, term.start or term.end or NEVER))
                terms[property_] = held[-MAX_TERMS:]
        elif (found := _claims(entity, property_, _figure)) and any(fact.quantity.as_of for fact in found):
            found.sort(key=lambda figure: figure.quantity.as_of or NEVER)
            figures[property_] = found[-MAX_FIGURES:]
        elif own := _claims(entity, property_, _code):
            codes[property_] = own[:MAX_TERMS]
    kinds = _claims(entity, wd.INSTANCE_OF, lambda claim: _item(claim["mainsnak"]["datavalue"]["value"]))
    dates = {id_: given[:MAX_TERMS] for id_ in wd.DATES if (given := _claims(entity, id_, _dated))}
    is_person = wd.HUMAN in kinds or not wd.OF_PEOPLE.isdisjoint(terms)
    return Statements(figures=figures, terms=terms, is_person=is_person, dates=dates, codes=codes)


class Entity(NamedTuple):
    """A Wikidata item, as far as the bot reads it."""

    id: str
    title: str  # of its page
    revision: int  # this and `timestamp` are 0 in dumps that do not give them
    timestamp: int
    sitelinks: Mapping[str, str]  # each wiki's title
    labels: Mapping[str, str]
    died: Date | None
    statements: Statements

    def name(self, wiki: str, language: str) -> Name:
        """What a wiki calls it. "mul" is Wikidata's label for all languages."""
        label = self.labels.get(language) or self.labels.get("mul", "")
        return Name(title=self.sitelinks.get(wiki, ""), label=label[:MAX_TITLE], died=self.died)


# Stands for an item that is missing.
NO_ITEM = Entity("", "", 0, 0, sitelinks={}, labels={}, died=None, statements=Statements({}, {}))


def read_entity(data: Json) -> Entity:
    """The item that the JSON holds. Raises one of `MALFORMED` if it is no item."""
    deaths = _claims(data, wd.DEATH, lambda statement: _date(statement["mainsnak"]["datavalue"]["value"]))
    return Entity(
        id=_item(data),
        title=str(data.get("title") or data["id"]),
        revision=int(data.get("lastrevid") or 0),
        timestamp=int(datetime.fromisoformat(data["modified"]).timestamp()) if data.get("modified") else 0,
        sitelinks={wiki: str(link["title"]) for wiki, link in _table(data, "sitelinks").items()},
        labels={language: str(label["value"]) for language, label in _table(data, "labels").items()},
        died=min(deaths, default=None),
        statements=_statements(data),
    )

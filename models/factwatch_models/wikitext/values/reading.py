"""Wikitext to a typed value."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from .. import dates, numbers, plain
from ..old_values import is_tagged, read_value
from .types import Date, FoundDate, FoundFigure, Kind, Quantity, Span, Value


def _quantity(number: numbers.Number, as_of: Date | None = None) -> Quantity:
    return Quantity(number.value, "", number.steps[0], as_of, False, (*number.readings, None)[1])


class ValueReader:
    def __init__(self, language: str, formats: Mapping[str, Any] | None = None) -> None:
        self.language = language
        self.read = lru_cache(maxsize=50_000)(self._read)

    def _read(self, wikitext: str) -> Value:
        old = read_value(wikitext)
        found = tuple(Date(*date) for date in old.dates)
        as_of = found[-1] if found and old.numbers and not old.date else None
        quantity = old.quantity and _quantity(old.quantity, as_of)
        is_open = re.search(r"present\W*$", old.text, re.I)
        span = Span(found[-1] if found else None) if is_open else None
        links = tuple(sorted(old.links))
        kind = Kind.DATE if old.date else Kind.QUANTITY if quantity else Kind.TEXT
        if kind is Kind.TEXT and len(links) == 1:
            kind = Kind.ENTITY
        return Value(
            (Kind.SPAN if span else kind) if old.readable else Kind.UNREAD,
            old.text,
            quantity=quantity,
            date=Date(*old.date) if old.date and not span else None,
            span=span,
            entity=links[0] if kind is Kind.ENTITY else "",
            as_of=as_of,
            figures=tuple(_quantity(number, as_of) for number in old.numbers),
            dates=found,
            links=links,
            sources=old.sources,
            filled_by_template=plain.UNKNOWN in old.text,
            tagged=is_tagged(wikitext),
            words=old.words,
        )

    def read_text(self, text: str) -> Value:
        return self._read(text)

    def dates_in(self, text: str) -> list[FoundDate]:
        matches = dates.DATE.finditer(numbers.ascii_digits(text))
        return [FoundDate(*match.span(), Date(*date)) for match in matches for date in dates.dates(match)]

    def figures_in(self, text: str) -> list[FoundFigure]:
        rest = dates.DATE.sub(lambda match: "|" * len(match[0]), numbers.ascii_digits(text))
        matches = numbers.NUMBER.finditer(rest)
        return [FoundFigure(*match.span(), _quantity(numbers.number(match))) for match in matches]


_shared = cache(ValueReader)


def reader(language: str, formats: Mapping[str, Any] | None = None) -> ValueReader:
    return ValueReader(language, formats) if formats else _shared(language)

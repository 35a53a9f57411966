"""Typed values: `reader(language).read(wikitext)` gives a `Value`; `compare` and `news` relate two."""

from .comparison import Comparison, News, agrees, closes, compare, compare_quantities, news, same_amount
from .reading import ValueReader, reader
from .types import Date, FoundDate, FoundFigure, Kind, Quantity, Span, Value
from .units import convert
from .wording import own_words

__all__ = [
    "Comparison",
    "Date",
    "FoundDate",
    "FoundFigure",
    "Kind",
    "News",
    "Quantity",
    "Span",
    "Value",
    "ValueReader",
    "agrees",
    "closes",
    "compare",
    "compare_quantities",
    "convert",
    "news",
    "own_words",
    "reader",
    "same_amount",
]

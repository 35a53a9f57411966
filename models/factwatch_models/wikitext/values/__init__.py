"""Typed values: `reader(language).read(wikitext)` gives a `Value`; `compare` and `news` relate two."""

from .comparison import Comparison, News, closes, compare, compare_quantities, news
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
    "closes",
    "compare",
    "compare_quantities",
    "convert",
    "news",
    "own_words",
    "reader",
]

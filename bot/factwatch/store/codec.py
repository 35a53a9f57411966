"""The models' records as the JSON that tables hold. A part that has its default is left out."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from factwatch_models.wikitext.values.types import Date

T = TypeVar("T")

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@cache
def _defaults(record: Any) -> Mapping[str, Any]:
    """Each part of a dataclass or named tuple, with its default."""
    if dataclasses.is_dataclass(record):
        return {part.name: part.default for part in dataclasses.fields(record)}
    return dict.fromkeys(record._fields, dataclasses.MISSING) | dict(record._field_defaults)


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float | NoneType):
        return value
    if isinstance(value, Date):
        return value.iso
    if isinstance(value, Mapping):
        return {name: _plain(part) for name, part in value.items()}
    if type(value) in (list, tuple):
        return list(map(_plain, value))
    parts = ((name, getattr(value, name), default) for name, default in _defaults(value.__class__).items())
    return {name: _plain(part) for name, part, default in parts if part != default}


def dumps(records: object) -> str:
    """A record, or a list of them, as JSON."""
    return _encode(_plain(records))


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """Makes a value of this type from JSON's data."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin:
        read = _reader(arguments[1] if origin in (dict, Mapping) else arguments[0])
        if NoneType in arguments:
            return lambda data: None if data is None else read(data)
        if origin in (dict, Mapping):
            return lambda data: {name: read(part) for name, part in data.items()}
        return lambda data: (tuple if origin is tuple else list)(map(read, data))
    if kind is Date:
        return Date.from_iso
    if issubclass(kind, str | int | float | Enum):
        return cast(Callable[[Any], Any], kind)
    hints = get_type_hints(kind).items()
    readers = {name: _reader(hint) for name, hint in hints if hint not in (str, int, float, bool)}

    def record(data: Any) -> Any:
        named = data if isinstance(data, dict) else dict(zip(_defaults(kind), data, strict=True))
        return kind(**named | {name: read(named[name]) for name, read in readers.items() if name in named})

    return record


def loads(kind: type[T], text: str) -> T:
    """The record, or the collection of records, that JSON holds."""
    return cast(T, _reader(cast(Any, kind))(json.loads(text)))

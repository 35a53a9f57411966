"""Outside facts as the JSON that their tables hold. A part that has its default is left out."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from factwatch_models.detectors.outside.facts import (
    BoxFigures,
    Name,
    OutsideFigure,
    Standing,
    Statements,
    Term,
)
from factwatch_models.records import Citation
from factwatch_models.wikitext.values import Date, Quantity

_READERS: dict[str, Callable[[Any], Any]] = {
    "quantity": Quantity.from_json,
    "citation": lambda parts: Citation(**parts),
    "standing": lambda parts: Standing(**parts),
    "scope": tuple,
    "start": Date.from_iso,
    "end": Date.from_iso,
    "died": Date.from_iso,
}


def _plain(value: Any) -> Any:
    if isinstance(value, Date):
        return value.iso
    if hasattr(value, "_asdict"):
        defaults = value._field_defaults
        parts = value._asdict().items()
        return {name: _plain(part) for name, part in parts if name not in defaults or part != defaults[name]}
    if isinstance(value, Mapping):
        return {name: _plain(part) for name, part in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def dumps(facts: Statements | Name | Sequence[BoxFigures]) -> str:
    return json.dumps(_plain(facts), separators=(",", ":"), sort_keys=True)


def _parts(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _READERS[name](part) if name in _READERS else part for name, part in data.items()}


def _figures(data: Mapping[str, Iterable[Mapping[str, Any]]]) -> dict[str, list[OutsideFigure]]:
    return {key: [OutsideFigure(**_parts(one)) for one in figures] for key, figures in data.items()}


def statements(text: str) -> Statements:
    data = json.loads(text)
    terms = {key: [Term(**_parts(one)) for one in terms] for key, terms in data["terms"].items()}
    return Statements(figures=_figures(data["figures"]), terms=terms)


def name(text: str) -> Name:
    return Name(**_parts(json.loads(text)))


def boxes(text: str) -> list[BoxFigures]:
    return [
        BoxFigures(
            template=box["template"],
            figures=_figures(box["figures"]),
            dates={field: Date.from_iso(iso) for field, iso in box["dates"].items()},
        )
        for box in json.loads(text)
    ]

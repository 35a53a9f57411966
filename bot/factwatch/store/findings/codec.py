"""Reasons and quotes as the JSON that the `findings` table holds."""

import dataclasses
import json
from typing import Any

from factwatch_models.records import Citation, Hold, Quote, Reason, Source, Tier

_REASON_KEYS = [field.name for field in dataclasses.fields(Reason)]
_encode = json.JSONEncoder(ensure_ascii=False).encode


def _quote_data(quote: Quote) -> dict[str, Any]:
    return quote._asdict() | {"source": quote.source._asdict()}


def _quote(data: dict[str, Any]) -> Quote:
    return Quote(**data)._replace(source=Source(**data["source"]))


def _reason_data(reason: Reason) -> dict[str, Any]:
    return {key: getattr(reason, key) for key in _REASON_KEYS} | {
        "quotes": {name: _quote_data(one) for name, one in reason.quotes.items()},
        "sources": [one._asdict() for one in reason.sources],
        "citation": reason.citation and reason.citation._asdict(),
    }


def _reason(data: dict[str, Any]) -> Reason:
    typed: dict[str, Any] = {
        "tier": Tier(data["tier"]),
        "quotes": {name: _quote(one) for name, one in data["quotes"].items()},
        "sources": tuple(Source(**one) for one in data["sources"]),
        "citation": data.get("citation") and Citation(**data["citation"]),
        "hold": data["hold"] and Hold(data["hold"]),
    }
    return Reason(**data | typed)


def dump_quote(quote: Quote) -> str:
    return _encode(_quote_data(quote))


def load_quote(text: str) -> Quote | None:
    return _quote(data) if (data := json.loads(text)) else None


def dump_reasons(reasons: tuple[Reason, ...]) -> str:
    return _encode(list(map(_reason_data, reasons)))


def load_reasons(text: str) -> tuple[Reason, ...]:
    return tuple(map(_reason, json.loads(text)))

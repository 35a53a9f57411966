"""What a made-up Wikidata, German wiki and register of companies say of the demo's towns and firms."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from .made_up import (
    FILER,
    FIRMS,
    PLACES,
    WIKI,
    YEARS,
    MadeUpEdit,
    accounts,
    export,
    infobox,
    population,
    revenue,
)

_SISTER = "erfundenwiki"
_WRITTEN = datetime(YEARS[-1], 6, 1, tzinfo=UTC)
_POPULATION, _POINT_IN_TIME, _REFERENCE_URL = "P1082", "P585", "P854"
_YEAR_PRECISION = 9
_TAGS = {"revenue": "Revenues", "net_income": "NetIncomeLoss", "assets": "Assets"}


def _snak(kind: str, value: object) -> dict[str, Any]:
    return {"snaktype": "value", "datavalue": {"type": kind, "value": value}}


def _count(town: int, year: int) -> dict[str, Any]:
    when = {"time": f"+{year}-00-00T00:00:00Z", "precision": _YEAR_PRECISION}
    return {
        "rank": "normal",
        "mainsnak": _snak("quantity", {"amount": f"+{population(town, year)}", "unit": "1"}),
        "qualifiers": {_POINT_IN_TIME: [_snak("time", when)]},
        "references": [{"snaks": {_REFERENCE_URL: [_snak("string", f"https://statistics.example/{year}")]}}],
    }


def _item(number: int, titles: dict[str, str], claims: dict[str, Any]) -> str:
    sitelinks = {wiki: {"site": wiki, "title": title} for wiki, title in titles.items()}
    head = {"type": "item", "id": f"Q{number}", "modified": f"{_WRITTEN:%Y-%m-%dT%H:%M:%SZ}"}
    return json.dumps({**head, "claims": claims, "sitelinks": sitelinks}) + "\n"


def items() -> Iterator[str]:
    """JSON Lines, for some of the towns and for the firms."""
    for town, name in enumerate(PLACES[:10]):
        yield _item(1 + town, {WIKI: name}, {_POPULATION: [_count(town, year - 1) for year in YEARS]})
    for firm, place in enumerate(FIRMS):
        yield _item(100 + firm, {WIKI: f"{place} Mills", _SISTER: f"Spinnerei {place}"}, {})


def filings() -> Iterator[str]:
    """One firm's annual reports, as the SEC would give them."""
    facts: dict[str, Any] = {tag: {"units": {"USD": []}} for tag in _TAGS.values()}
    for year in YEARS[:-1]:
        report = {"form": "10-K", "accn": f"0000000000-{year % 100 + 1}-000001", "filed": f"{year + 1}-02-20"}
        period = {"start": f"{year}-01-01", "end": f"{year}-12-31"}
        for field, millions in accounts(FIRMS.index(FILER), year).items():
            facts[_TAGS[field]]["units"]["USD"].append({**period, "val": millions * 10**6, **report})
    yield json.dumps({"cik": 0, "entityName": f"{FILER} Mills Inc.", "facts": {"us-gaap": facts}})


def sister() -> Iterator[str]:
    """A dump, in which every firm but the first and the last has its newest revenue."""
    year, pages = YEARS[-2], {}
    for firm, place in list(enumerate(FIRMS))[1:-1]:
        amount = f"{revenue(firm, year)} Mio. US-Dollar ({year})"
        cited = f"<ref>[https://mills.example/{year} Geschäftsbericht {year}]</ref>"
        box = infobox("Unternehmen", Name=place, Umsatz=f"{amount}{cited}")
        pages[f"Spinnerei {place}"] = [MadeUpEdit(_WRITTEN, "", box)]
    return export(pages, _SISTER, "de")

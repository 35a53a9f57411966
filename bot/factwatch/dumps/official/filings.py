"""The SEC's files: a company's facts, the list of tickers, and a day's list of filings."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import date

import msgspec

from factwatch_models.detectors.official.codes import code, name_code
from factwatch_models.findings.official_facts import OfficialFigure, Record
from factwatch_models.official_profile import Filings, OfficialSource
from factwatch_models.profile import key
from factwatch_models.wikitext.values import Date

from .release import Release, Unusable

_YEAR = range(340, 381)  # days
_FILING = re.compile(r"\d{10}-\d\d-\d{6}")
_INDEX_NAME = re.compile(r"master\.(\d{8})\.idx")
_INDEX_HEADER = "CIK|Company Name|Form Type|"


class NoFigures(Unusable):
    """A company's facts are sound, but it files other forms or in another currency."""


class _Fact(msgspec.Struct):
    """`fy`, `fp` and `frame` are left out: they describe the filing, not the fact."""

    end: date
    val: float | None
    accn: str
    form: str
    filed: date
    start: date | None = None


class _Concept(msgspec.Struct):
    units: dict[str, msgspec.Raw]


class _Company(msgspec.Struct):
    """Of its megabytes, only the wanted measures are ever decoded."""

    cik: int
    name: str = msgspec.field(name="entityName")
    facts: dict[str, dict[str, msgspec.Raw]]


class _Ticker(msgspec.Struct):
    cik_str: int
    ticker: str
    title: str


def _annual(concept: msgspec.Raw, source: OfficialSource, filings: Filings) -> list[_Fact]:
    """An annual report also holds quarters, and a quarterly one repeats the last year's balance."""
    unit = msgspec.json.decode(concept, type=_Concept).units.get(source.currency)
    return [
        fact
        for fact in (msgspec.json.decode(unit, type=list[_Fact]) if unit else ())
        if fact.form in filings.forms and fact.end <= fact.filed and _FILING.fullmatch(fact.accn)
        if not fact.start or (fact.end - fact.start).days in _YEAR
    ]


def _series(facts: Iterable[_Fact]) -> Iterator[OfficialFigure]:
    """Each figure with the first report that gave it."""
    last = None
    for fact in sorted(facts, key=lambda fact: (fact.end, fact.filed)):
        if fact.val is not None and (fact.end, fact.val) != last:
            last, folder = (fact.end, fact.val), fact.accn.replace("-", "")
            about = {"filing": fact.accn, "folder": folder, "form": fact.form, "published": str(fact.filed)}
            yield OfficialFigure(fact.val, Date(fact.end.year, fact.end.month, fact.end.day), about)


def company(text: str | bytes, name: str, source: OfficialSource, about: Mapping[str, str]) -> Release:
    """Raises msgspec.ValidationError if it is no company's facts, and NoFigures."""
    found, filings = msgspec.json.decode(text, type=_Company, strict=False), source.filings or Filings()
    concepts = found.facts.get(filings.taxonomy, {})
    wanted = {measure for how in source.fields.values() for measure in (*how.measures, *how.proof)}
    facts = {
        measure: _annual(concepts[measure], source, filings) for measure in sorted(wanted & concepts.keys())
    }
    # A balance is also given for other days, such as that on which a rule changed.
    closes = {fact.end for own in facts.values() for fact in own if fact.start}
    kept = {key(measure): [fact for fact in own if fact.end in closes] for measure, own in facts.items()}
    if not (series := {measure: figures for measure, own in kept.items() if (figures := list(_series(own)))}):
        raise NoFigures(f"{found.name} has no figures in {source.currency} from a form {filings.forms[0]}")
    own = str(found.cik)
    record = Record(own, found.name, series, {**about, "key": own}, (own, name_code(found.name, source)))
    filed = max(fact.filed for own in kept.values() for fact in own)
    return Release(name, str(filed), f"{source.publisher} ({name}): {found.name}, to {max(closes)}", [record])


def tickers(text: str | bytes, name: str, source: OfficialSource) -> Release:
    """Raises msgspec.ValidationError if it is no list of tickers."""
    found = msgspec.json.decode(text, type=dict[str, _Ticker], strict=False).values()
    if not found:
        raise msgspec.ValidationError("it is empty")
    codes = [
        (own, str(row.cik_str)) for row in found for own in (code(row.ticker), name_code(row.title, source))
    ]
    return Release(name, "", f"{source.publisher} ({name}): a list of {len(found):,} tickers", codes=codes)


def index_days(listing: str) -> dict[str, str]:
    """The daily lists that a folder's listing names, by their day as YYYYMMDD."""
    return {match[1]: match[0] for match in _INDEX_NAME.finditer(listing)}


def filers(index: str, forms: Container[str]) -> set[str]:
    """The keys of the companies that filed one of the forms. Raises Unusable for another layout."""
    if _INDEX_HEADER not in index:
        raise Unusable("it is no list of filings")
    rows = (line.split("|") for line in index.splitlines())
    return {code(row[0]) for row in rows if len(row) > 3 and row[-3] in forms}

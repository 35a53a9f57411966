"""The later figures that a proven subject's records have for an infobox."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...findings.official_facts import OfficialFigure, Record
from ...fixes.dependents import filled
from ...fixes.new_figure import as_rounded_as
from ...official_profile import FilledField, OfficialSource, filled_in
from ...profile import key
from ...records import YEAR
from ...wikitext.values import Date, Quantity
from ...wikitext.values.plausibility import BRISK, is_plausible
from ..outside.basis import is_census, marks_of
from .old_figures import absent_beside
from .proof import Fit, Match, Proof, names_for

_ONE_MEASURE = 0.005  # two names that give figures so close for one period are one measure
_MAX_SEASONS = 30  # fields that one fix adds


class Update(NamedTuple):
    """A new figure for a field."""

    name: str  # of the field, which may be absent so far
    match: Match  # of the figure that it replaces, or is added beside
    figure: OfficialFigure
    previous: OfficialFigure | None  # of the period before, with which an arrow compares
    record: Record
    as_of: Date  # as the page names periods
    or_into: str = ""  # the absent field in which it can be added, if no fix can replace the old figure

    @property
    def is_added(self) -> bool:
        """Whether the old figure stays."""
        return self.name != self.match.old.field.name

    @property
    def move(self) -> float:
        """The change since the period before; 0 if that is unknown."""
        return 0 if self.previous is None else self.figure.amount - self.previous.amount

    @property
    def quantity(self) -> Quantity:
        """The figure as the page would show it, before any scale that its field leaves unsaid."""
        old = self.match.old.figure
        return as_rounded_as(old, old._replace(amount=self.figure.amount, as_of=self.as_of, alternative=None))

    @property
    def in_field(self) -> Quantity:
        """The figure as its field would give it."""
        new, scale = self.quantity, self.match.old.how.scale
        return new._replace(amount=new.amount / scale, precision=new.precision / scale)


_Series = Mapping[Date, OfficialFigure]


def _series(record: Record, measure: str) -> _Series:
    """Each period's figure as it was last stated."""
    return {figure.end: figure for figure in record.series.get(key(measure), ())}


def _agree(a: OfficialFigure, b: OfficialFigure) -> bool:
    return abs(a.amount - b.amount) <= _ONE_MEASURE * abs(a.amount)


def _continued(record: Record, measure: str, others: Sequence[str]) -> _Series:
    """A measure's series, carried on under each name that agreed with it when both were last given."""
    series = dict(_series(record, measure))
    for other in (_series(record, name) for name in (*others, *others) if series):
        shared = max(series.keys() & other.keys(), default=None)
        if shared and _agree(series[shared], other[shared]):
            series |= {end: figure for end, figure in other.items() if end > max(series)}
    return series


def _own_series(match: Match, record: Record) -> _Series:
    """That of the measure which gave the old figure; empty if several may have, and they part."""
    allowed = list(map(key, match.old.how.measures))
    measures = [name for name in match.measures if name in allowed] or allowed[:1]
    found = list(filter(None, (_continued(record, name, allowed) for name in measures)))
    last = max(map(max, found), default=None)
    latest = [series for series in found if last in series]
    if not (last and latest):
        return {}
    is_told = match.fit is not Fit.UNKNOWN or all(_agree(latest[0][last], own[last]) for own in latest)
    return latest[0] if is_told else {}


def _named(end: Date, match: Match, proof: Proof) -> Date:
    """A period, under the name that the page would give it. A retailer's "2019" can end in 2020."""
    if (was := match.old.figure.as_of) and was.month and end.month:
        return end
    for model in match, *proof.matches:
        given, closed = model.old.figure.as_of, model.figure
        if model.fit is Fit.EQUAL and given and not given.month and closed and closed.end.month:
            year = given.year + round((end.start - closed.end.start) / YEAR)
            if given.year in names_for(closed.end) and year in names_for(end):
                return Date(year)
    return Date(names_for(end)[0])


def _update(
    name: str, match: Match, series: _Series, end: Date, record: Record, proof: Proof
) -> Update | None:
    """None unless the figure is later than the old one, and known or likely to follow from it."""
    before = max((earlier for earlier in series if earlier < end), default=None)
    previous = series[before] if before else None
    update = Update(name, match, series[end], previous, record, _named(end, match, proof))
    was, closed = match.old.figure.as_of, match.figure.end if match.figure else None
    dates = [(was, update.as_of)]
    if match.fit is Fit.EQUAL and closed:  # an edit may have given the old figure the new one's year
        dates = [(closed, end), *(pair for pair in dates if was and was.year > update.as_of.year)]
    if not any(old for old, _ in dates) or any(old and new.year <= old.year for old, new in dates):
        return None
    if match.fit is Fit.UNKNOWN:
        pace = 0 if match.old.field.profile and match.old.field.profile.census else BRISK
        return update if is_plausible(match.old.figure, update.quantity, pace) else None
    return update


def _newest(match: Match, proof: Proof) -> tuple[Record, _Series] | None:
    """The newest release that has an old figure's measure."""
    return next(((record, own) for record in proof.records if (own := _own_series(match, record))), None)


def _together(matches: Sequence[Match], proof: Proof) -> list[Update]:
    """Figures under one date get the latest period for which all of them have a result."""
    found = [(match, *newest) for match in matches if (newest := _newest(match, proof))]
    if not found or not (ends := set.intersection(*(set(series) for *_, series in found))):
        return []
    new = (
        _update(own.old.field.name, own, series, max(ends), record, proof) for own, record, series in found
    )
    return list(filter(None, new))


def _seasons(matches: Sequence[Match], proof: Proof) -> Iterator[Update]:
    """A field or a line for each season after the page's last."""
    last = max(matches, key=lambda match: match.old.figure.as_of or Date(0))
    (record, series), box = _newest(last, proof) or (proof.records[0], {}), last.old.field.box
    for end in list(series)[-_MAX_SEASONS:]:
        years = {"year": str(end.year), "from": str(end.year - 1)[2:], "to": str(end.year)[2:]}
        name = last.old.field.name if last.old.how.has_lines else filled_in(last.old.filled_as, years)
        if (last.old.how.has_lines or not filled(box, (name,))) and (
            update := _update(name, last, series, end, record, proof)
        ):
            # The first arrow stands right below the page's own figure, which the source may have revised.
            if last.figure and last.figure.end.year + 1 == end.year:
                update = update._replace(previous=last.figure._replace(amount=last.old.figure.amount))
            yield update


def _census_years(match: Match, source: OfficialSource) -> Sequence[int]:
    country = match.old.field.box.article.profile.countries.get(source.censuses_of.upper())
    return country.censuses if country and match.old.how.is_census else ()


def _is_superseded(update: Update, source: OfficialSource, proof: Proof) -> bool:
    """Whether it is a count, and the source's other figures reach a later census. It is stale on arrival."""
    last = max(own[-1].end.year for record in proof.records for own in record.series.values())
    return any(update.figure.end.year < year <= last for year in _census_years(update.match, source))


def _holds_estimate(match: Match, estimate: FilledField, source: OfficialSource) -> bool:
    """Whether the field for the count has an estimate: by the source's figures, or else by its year."""
    old, years = match.old, _census_years(match, source)
    if not (estimate.is_estimate and years):
        return False
    if match.fit is Fit.EQUAL:
        return set(match.measures) <= set(map(key, estimate.measures))
    said = (mark for name in {old.field.name, old.dated_in} for mark in marks_of(old.field.box.fields[name]))
    year = old.figure.as_of.year if old.figure.as_of else 0
    return year > min(years) and year not in years and not is_census(list(said))


def _estimates(source: OfficialSource, proof: Proof, others: Sequence[Update]) -> Iterator[Update]:
    """For the fields that the infobox lacks. Each is later than the figure beside it will be.

    An old estimate is not left beside a new one: unless a count takes its place, the new one does.
    """
    for match in proof.matches:
        counted = [other.as_of for other in others if other.match is match]
        for name, how in absent_beside(match.old, source):
            found = _together([match._replace(old=match.old._replace(how=how), measures=())], proof)
            into = match.old.field.name if not counted and _holds_estimate(match, how, source) else name
            later = (new for new in found if all(at < new.as_of for at in counted))
            yield from (new._replace(name=into, or_into=name) for new in later)


def updates(source: OfficialSource, proof: Proof) -> list[Update]:
    """In the order of the source's fields."""
    by_date = defaultdict(list)
    for match in proof.matches:
        by_date["" if match.old.is_yearly else match.old.dated_in].append(match)
    seasons = by_date.pop("", [])
    found = [update for matches in by_date.values() for update in _together(matches, proof)]
    found = [update for update in found if not _is_superseded(update, source, proof)]
    if source.filings:  # a line that the last report no longer has would be stale on arrival
        last = max(own[-1].end for record in proof.records for own in record.series.values())
        found = [update for update in found if update.figure.end == last]
    return [*found, *_estimates(source, proof, found), *(_seasons(seasons, proof) if seasons else ())]

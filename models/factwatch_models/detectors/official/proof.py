"""Whether a source's record is of the page's subject, and which of its measures gave each old figure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from math import inf
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ...document import Box
from ...findings.official_facts import OfficialFigure, Record
from ...fixes.dependents import filled
from ...official_profile import OfficialSource, pattern
from ...profile import key
from ...records import DAY
from ...wikitext.values import Date, Quantity
from ..outside.amounts import TELLING
from .codes import is_named
from .old_figures import Cites, OldFigure

_CONVINCING = TELLING + 1  # digits that do not agree by chance, though a source has many figures
_FEW = 2  # digits that are enough beside a name or a code, for a figure that cites nobody
_CLOSE = 0.005  # the share by which two editors' roundings of one figure can differ
_SAME_CLOSE = 20 * DAY  # a year of 52 weeks ends near the day that is usually given
_LATE_CLOSE = 3  # accounts that close by this month may be named after the year before


class Fit(IntEnum):
    """How a source's figure stands to the page's, the best first."""

    EQUAL = auto()
    SLIP = auto()  # they differ as by a typing error
    CLOSE = auto()
    REVISED = auto()  # they differ no more than the source's revisions do
    UNKNOWN = auto()  # the source has no figure for that period
    DIFFERENT = auto()


class Match(NamedTuple):
    """An old figure beside the source's."""

    old: OldFigure
    fit: Fit
    measures: tuple[str, ...] = ()  # that fit so well, in the profile's order
    figure: OfficialFigure | None = None  # of the first of them
    record: Record | None = None  # that holds it


def names_for(end: Date) -> tuple[int, ...]:
    """The years after which a period that ends then may be named, the usual one first."""
    if not 0 < end.month <= _LATE_CLOSE:
        return (end.year,)
    return (
        (end.year - 1, end.year)
        if Date.from_time(end.start - _SAME_CLOSE).year < end.year
        else (end.year, end.year - 1)
    )


def _is_for(figure: OfficialFigure, date: Date | None) -> bool:
    if date and date.month and figure.end.month:
        return date.start - _SAME_CLOSE <= figure.end.start <= date.end + _SAME_CLOSE
    return date is not None and date.year in names_for(figure.end)


def _is_shown_as(amount: float, shown: Quantity) -> bool:
    """Editors truncate as well as round."""
    beyond = (abs(amount) - abs(shown.amount)) / shown.precision
    return (amount < 0) == (shown.amount < 0) and -0.5 - 1e-6 <= beyond < 1 - 1e-6


def _is_slip(amount: float, old: OldFigure) -> bool:
    """A lost sign, a wrong scale word, or one digit that is wrong or changed places with the next."""
    shown = old.figure
    if old.digits >= TELLING and any(_is_shown_as(amount * factor, shown) for factor in (-1, 1e3, 1e-3)):
        return True
    typed, right = (str(round(number / shown.precision)) for number in (shown.amount, amount))
    is_beyond_rounding = abs(amount - shown.amount) > 2 * shown.precision
    is_one_key = len(typed) == len(right) and OSA.distance(typed, right) == 1
    return old.digits >= _CONVINCING and is_beyond_rounding and is_one_key


def _gap(amount: float, old: OldFigure) -> float:
    return abs(amount - old.figure.amount) / abs(amount) if amount else inf


def _fit(figure: OfficialFigure, measure: str, old: OldFigure, source: OfficialSource) -> Fit:
    date, is_equal = old.figure.as_of, _is_shown_as(figure.amount, old.figure)
    if not _is_for(figure, date):
        # A page may give no year, or the wrong one.
        is_near = not date or abs(date.year - figure.end.year) <= 1
        return Fit.EQUAL if is_equal and is_near and old.digits >= TELLING + bool(date) else Fit.UNKNOWN
    if is_equal:
        return Fit.EQUAL
    # Where a source revises, what looks like a slip may be what it once said.
    if any(pattern(kept).fullmatch(measure) for kept in source.keeps_past) and _is_slip(figure.amount, old):
        return Fit.SLIP
    gap = _gap(figure.amount, old)
    return Fit.CLOSE if gap <= _CLOSE else Fit.REVISED if gap <= source.revises else Fit.DIFFERENT


def _beside(old: OldFigure, records: Sequence[Record], source: OfficialSource) -> Iterator[Match]:
    for measure in map(key, (*old.how.measures, *old.how.proof)):
        for record in records:
            for figure in reversed(record.series.get(measure, ())):
                if (fit := _fit(figure, measure, old, source)) is not Fit.UNKNOWN:
                    yield Match(old, fit, (measure,), figure, record)


def _match(old: OldFigure, records: Sequence[Record], source: OfficialSource) -> Match:
    def rank(match: Match) -> tuple[Fit, bool, float]:
        figure = match.figure or OfficialFigure(0, Date(0))
        gap = 0 if match.fit is Fit.EQUAL else _gap(figure.amount, old)
        return match.fit, not _is_for(figure, old.figure.as_of), gap

    if not (found := sorted(_beside(old, records, source), key=rank)):
        return Match(old, Fit.UNKNOWN, tuple(map(key, old.how.measures)))
    best = (match.measures[0] for match in found if rank(match) == rank(found[0]))
    return found[0]._replace(measures=tuple(dict.fromkeys(best)))


class Proof(NamedTuple):
    """That a subject is the page's."""

    digits: int  # of the old figures that its records reproduce
    records: Sequence[Record]
    matches: Sequence[Match]  # of the old figures that are known to be the source's measures


def _true_dates(
    olds: Sequence[OldFigure], records: Sequence[Record], source: OfficialSource
) -> list[OldFigure]:
    """Under their own year, if an edit gave figures a later one and left them as they were."""
    digits = Counter[tuple[Date, int]]()
    for old in olds:
        if (given := old.figure.as_of) and old.digits >= _CONVINCING and not old.is_yearly:
            undated = _match(old._replace(figure=old.figure._replace(as_of=None)), records, source)
            is_earlier = (
                undated.fit is Fit.EQUAL and undated.figure and undated.figure.end.year < given.year - 1
            )
            if is_earlier and undated.figure and _match(old, records, source).fit is not Fit.EQUAL:
                digits[given, names_for(undated.figure.end)[0]] += old.digits
    # One such figure of four digits may be chance, among so many years.
    years = {given: Date(year) for (given, year), count in digits.items() if count > _CONVINCING}
    dates = (years.get(old.figure.as_of or Date(0), old.figure.as_of) for old in olds)
    return [
        old._replace(figure=old.figure._replace(as_of=date)) for old, date in zip(olds, dates, strict=True)
    ]


def _proof(
    box: Box, olds: Sequence[OldFigure], records: Sequence[Record], source: OfficialSource
) -> Proof | None:
    matches = [_match(old, records, source) for old in _true_dates(olds, records, source)]
    equal = [match.old for match in matches if match.fit is Fit.EQUAL]
    others = sum(match.fit in (Fit.REVISED, Fit.DIFFERENT) for match in matches)
    digits = sum(old.digits for old in equal)
    has_name = any(is_named(box, record, source) for record in records)
    # A figure that cites another publisher may be another measure, which happens to be as large.
    is_plain = source.reproduces == 1 and any(old.cites is not Cites.ANOTHER for old in equal)
    is_enough = has_name or (len(equal) >= source.reproduces and not filled(box, source.owner_in))
    is_reproduced = digits >= (_FEW if is_plain else _CONVINCING) and is_enough and len(equal) >= others

    def is_cited(match: Match) -> bool:
        is_close = source.reproduces == 1 and match.fit <= Fit.CLOSE
        return (
            match.old.cites is Cites.PUBLISHER
            and (has_name or is_reproduced or is_close)
            and match.fit < Fit.DIFFERENT
        )

    # Where each field has one measure, a revised figure without a source is that measure too.
    is_proven = is_reproduced or any(is_cited(match) and match.fit < Fit.UNKNOWN for match in matches)
    loosest = Fit.REVISED if source.reproduces == 1 else Fit.CLOSE

    def is_known(match: Match) -> bool:
        is_uncited = is_proven and match.old.cites is Cites.NOBODY and match.fit <= loosest
        return (is_reproduced and match.fit <= Fit.CLOSE) or is_cited(match) or is_uncited

    is_refuted = sum(match.fit is Fit.DIFFERENT for match in matches) > sum(map(is_known, matches))
    known = [] if is_refuted else list(filter(is_known, matches))
    return Proof(digits, records, known) if known else None


def proven(
    box: Box, olds: Sequence[OldFigure], subjects: Sequence[Sequence[Record]], source: OfficialSource
) -> Proof | None:
    """The one candidate that is proven, or proven better than all others; else None."""
    proofs = (_proof(box, olds, records, source) for records in subjects)
    best = sorted(filter(None, proofs), key=lambda proof: -proof.digits)
    return best[0] if best and all(other.digits < best[0].digits for other in best[1:]) else None

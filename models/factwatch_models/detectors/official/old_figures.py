"""The figures of an infobox that a source fills, each with its date and with whom it cites."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache
from math import floor, log10
from typing import NamedTuple

from ...document import Article, Box, Field
from ...findings.evidence import Context
from ...fixes.dependents import filled, how_to_fix
from ...languages import phrase_pattern
from ...official_profile import FilledField, OfficialSource, pattern
from ...profile import key
from ...records import year_of
from ...wikitext.references import footnotes_in
from ...wikitext.values import Date, Quantity
from ...wikitext.values.units import measures
from ..dating import dating, known
from ..outside.amounts import rounded
from ..outside.basis import may_be_other_dollars

_THOUSANDS = 1000  # fewer zeros at the end of an amount may be its own


class Cites(Enum):
    """Whom a page cites for a figure."""

    NOBODY = auto()
    PUBLISHER = auto()
    ANOTHER = auto()


class OldFigure(NamedTuple):
    """A figure on the page."""

    field: Field
    filled_as: str  # its entry in the source's `fields`
    how: FilledField
    figure: Quantity  # in the source's units
    dated_in: str  # the field that holds its date: its own, or another
    cites: Cites

    @property
    def digits(self) -> int:
        """How many digits it shows."""
        shown = abs(self.figure.amount) / self.figure.precision
        return floor(log10(shown) + 1e-9) + 1 if shown >= 1 else 0

    @property
    def is_yearly(self) -> bool:
        """Whether each year has a field or a line of its own."""
        return "{" in self.filled_as or (
            self.how.has_lines and self.field.raw.startswith("{{") and self.field.raw.endswith("}}")
        )


@lru_cache(maxsize=2)
def _named_references(article: Article) -> Mapping[str, str]:
    return {note.name: note.content for note in article.references if note.name and note.content}


def _cites(field: Field, source: OfficialSource, context: Context) -> Cites:
    """Its own references count before those in the fields that cite or date it, or the whole infobox."""
    box, how, profile = field.box, how_to_fix(field.box, field.name), known(field.box, field.name, context)
    beside = (*(profile.references + profile.dated_by if profile else ()), *how.cited_in, *how.backed_by)
    publisher = phrase_pattern((source.publisher, *source.cited_as))
    for names in [field.name], filled(box, beside):
        if cited := " ".join(box.fields[name].value.sources for name in names).strip():
            reused = (_named_references(box.article).get(note.name, "") for note in footnotes_in(cited))
            return Cites.PUBLISHER if publisher.search(" ".join([cited, *reused])) else Cites.ANOTHER
    return Cites.NOBODY


def _figure(field: Field, how: FilledField, source: OfficialSource) -> Quantity | None:
    """None if it is in another unit than the source's."""
    if field.value.filled_by_template or not (shown := field.value.quantity):
        return None
    if (shown.unit if shown.is_money or measures(shown.unit) else "") != (
        how.currency or source.currency
    ).upper():
        return None
    if may_be_other_dollars(field, shown):
        return None
    shown = rough if (rough := rounded(shown)).precision >= _THOUSANDS else shown
    return shown._replace(amount=shown.amount * how.scale, precision=shown.precision * how.scale)


def _seasons(box: Box, filled_as: str, context: Context) -> Iterator[tuple[str, Date]]:
    """The fields of a yearly series, each with the year in which its season ends."""
    latest = year_of(context.clock.now) + 1
    for name in box.filled:
        if match := pattern(filled_as).fullmatch(name):
            years = match.groupdict()
            end = int(years.get("year") or years.get("to") or int(years["from"]) + 1)
            yield name, Date(end if "year" in years else latest - (latest - end) % 100)


def _read(box: Box, source: OfficialSource, context: Context) -> Iterator[OldFigure]:
    for filled_as, how in source.fields.items():
        seasons = dict(_seasons(box, filled_as, context)) if "{" in filled_as else {}
        for name in seasons or box.named([key(filled_as)])[:1]:
            if figure := _figure(field := box.fields[name], how, source):
                date, dated_in = dating(box, name, context) or (None, name)
                figure = figure._replace(as_of=seasons.get(name, date))
                yield OldFigure(field, filled_as, how, figure, dated_in, _cites(field, source, context))


def old_figures(box: Box, source: OfficialSource, context: Context) -> list[OldFigure]:
    """In the order of the source's fields. Of figures under one date, one may cite for the others."""
    found = list(_read(box, source, context))
    cited = {old.dated_in: old.cites for old in found if old.cites is not Cites.NOBODY}
    found = [
        old._replace(cites=cited.get(old.dated_in, old.cites)) if old.cites is Cites.NOBODY else old
        for old in found
    ]
    return [old for old in found if old.cites is Cites.PUBLISHER or not old.how.only_if_cited]


def oldest_years(box: Box, source: OfficialSource, context: Context) -> dict[str, int]:
    """For each measure that the infobox could take, the year that a figure must be after; 0 for any."""
    years: dict[str, int] = {}
    for old in old_figures(box, source, context):
        year = old.figure.as_of.year if old.figure.as_of else 0
        added = (how for _, how in absent_beside(old, source))
        for measure in (key(name) for how in (old.how, *added) for name in how.measures):
            years[measure] = (max if old.is_yearly else min)(year, years.get(measure, year))
    return years


def absent_beside(old: OldFigure, source: OfficialSource) -> Iterator[tuple[str, FilledField]]:
    """The fields that the infobox lacks and that would stand beside a figure, as an estimate by a count."""
    for name, how in source.fields.items():
        if key(how.added_beside) == key(old.filled_as) and not filled(old.field.box, (name,)):
            yield name, how

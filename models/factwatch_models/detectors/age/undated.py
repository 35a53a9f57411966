"""A figure with no date in the infobox, dated by the text, by its reference or by the edit that wrote it."""

from collections.abc import Iterator, Sequence

from ...document import Box, Field
from ...document.figure_dates import date_in_text
from ...document.reference_dates import last_consulted
from ...findings.evidence import Context
from ...profile import FieldProfile
from ...records import YEAR, year_of
from ...wikitext.values import Date, Kind
from ..dating import dating, ending, latest_date, reference_field
from .dated_fields import Clue, DatedField, aging_fields, group_of, in_words

# Years at the least. Editors check a figure without changing it, and update it without its reference.
KEEPS = {Clue.EDIT: 3, Clue.REFERENCE: 5}
_MIN_COUNT = 50  # a smaller count can stay right for many years
_TOLD = {
    Clue.TEXT: "The text dates this figure to {as_of}",
    Clue.REFERENCE: "This figure has no date, and its reference is from {as_of}",
    Clue.EDIT: "This figure has no date, and has not changed since {as_of} or earlier",
}
_ENDINGS = {
    "aged": ". A newer one probably exists.",
    "aged-together": ". A newer one probably exists. Also old: {others}.",
    "aged-census": ". The country held a census in {census}.",
}


def message(clue: Clue, usual: str) -> str:
    """The name of the message that also says what dates the figure."""
    return f"{usual}-by-{clue.name.lower()}" if clue in _TOLD else usual


MESSAGES = {message(clue, name): _TOLD[clue] + rest for clue in _TOLD for name, rest in _ENDINGS.items()}


def told(old: DatedField) -> str:
    """What dates the figure, as the start of a sentence."""
    return _TOLD.get(old.clue, "It is for {as_of}").format(as_of=in_words(old.date))


def _is_undated(field: Field, profile: FieldProfile, context: Context) -> bool:
    """That a field was learned to vary does not show that it is current when it has no date."""
    if profile.stamp or not field.profile or dating(field.box, field.name, context):
        return False
    value, beside = field.value, field.box.named(profile.dated_by)
    is_filled_in = any(field.box.fields[name].value.filled_by_template for name in (field.name, *beside))
    if is_filled_in or value.kind is Kind.UNREAD or not value.quantity:
        return False
    return value.quantity.amount >= _MIN_COUNT or profile.keeps < 1


def _clue(field: Field, profile: FieldProfile, context: Context) -> tuple[Clue, Date]:
    """The best that is known of a figure's date."""
    written = Date(year_of(field.written_at or context.clock.end))
    # As in "23,492 (July–December 2010)", or in the field for its footnotes. A bare "1950" is the figure.
    shown = [field.box.fields[name].value for name in field.box.named(profile.references)]
    if own := next(
        filter(None, map(latest_date, shown if field.value.date else [field.value, *shown])), None
    ):
        return Clue.INFOBOX, own
    if said := date_in_text(field):
        return Clue.TEXT, said
    holder = field.box.fields[reference_field(field.box, field.name, context) or field.name]
    read = last_consulted(field.box.article, [holder.value.sources])
    # A figure that was updated may have outlived its reference.
    if not read or (field.updates and read.year < written.year):
        return Clue.EDIT, written
    bounds = (Clue.REFERENCE, Date(read.year)), (Clue.EDIT, written)
    return min(bounds, key=lambda bound: bound[1].year + KEEPS[bound[0]])  # whichever makes it due first


def figures(box: Box, dated: Sequence[DatedField], context: Context) -> Iterator[DatedField]:
    """The figures that are updated with none of the `dated` ones, each with the date that can be told."""
    taken = {group_of(old.field, old.profile) for old in dated}
    for field, profile in aging_fields(box, context).items():
        is_alone = group_of(field, profile) not in taken
        if is_alone and _is_undated(field, profile, context) and not ending(box, context):
            clue, date = _clue(field, profile, context)
            yield DatedField(field, profile, date, field, (context.clock.end - date.end) / YEAR, clue)

"""A new fact in an infobox: its value, its date and its source, each in the field where it belongs."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from ..document import Box
from ..fix_profile import field_fix, fix_words
from ..profile import FieldProfile, key
from ..wikitext.values import Date, Kind, Quantity, Value, own_words
from . import leftovers
from .applying import parameters
from .dependents import filled, following, how_to_fix
from .markup import inserted
from .new_holder import term_fields, with_holder
from .rewriting import rewritten
from .sources import has_mark, sources_in, without_notes

MAX_FIELD = 10_000  # characters of wikitext; a longer field gets no fix

_BARE = re.compile(r"[-−]?[\d\s.,'’]+")
_CODE = re.compile(r"[a-z]{1,3}\d+", re.I)  # an infobox's own short name for a source


class NoFix(Exception):
    """The whole fact cannot be written for sure."""


def _known(box: Box, name: str) -> FieldProfile:
    return box.article.profile.field(box.family, name) or FieldProfile()


def _dating(box: Box, name: str) -> tuple[str, ...]:
    return how_to_fix(box, name).dated_in + _known(box, name).dated_by


def _citing(box: Box, name: str) -> tuple[str, ...]:
    return how_to_fix(box, name).cited_in + _known(box, name).references


@lru_cache(maxsize=4)
def _served(box: Box) -> Mapping[str, set[str]]:
    """For each field that dates or cites figures, those figures."""
    served = defaultdict(set)
    for name, field in box.filled.items():
        dating, citing = (filled(box, names)[:1] for names in (_dating(box, name), _citing(box, name)))
        if (dating or citing) and (value := field.value).quantity:
            for other in dating * (not value.as_of) + citing * (not value.sources):
                served[other].add(name)
    return served


class BoxFix:
    """The new wikitext of an infobox's fields for some values that have one source.

    `values` are by field; a date for another field than the first says when the figures hold.
    `reference` is the source's wikitext, or "". Raises NoFix.
    """

    def __init__(
        self, box: Box, values: Mapping[str, Value], reference: str, reference_field: str, is_acting: bool
    ) -> None:
        self._box, self._reader, self._reference = box, box.article.reader, reference
        self._words = fix_words(box.article.profile)
        self._dates = {
            name: value.date for name, value in list(values.items())[1:] if value.kind is Kind.DATE
        }
        self._values = {name: value for name, value in values.items() if name not in self._dates}
        # A field with a date that is not to change was learned to date other figures too.
        is_dated = reference_field in box.filled and box.fields[reference_field].value.dates
        is_known = reference_field in self._dates or reference_field in _served(box)
        self._shared = reference_field if is_dated and not is_known else ""
        self.patch = {name: box.wikitexts.get(name, "") for name in self._values}
        self.figures: dict[str, tuple[Quantity, Quantity]] = {}  # old and new, each with its date
        self.old_sources: list[str] = []
        cited: dict[str, list[str]] = {}  # for each value, the other fields that may hold its sources
        if any(len(box.wikitexts.get(name, "")) > MAX_FIELD for name in (*values, reference_field)):
            raise NoFix
        for name, value in self._values.items():
            citing = [reference_field] if reference_field else filled(box, _citing(box, name))[:1]
            if value.quantity and self._reader.read(self._text(name)).quantity:
                citing += self._figure(name, value, value.quantity, citing)
            elif _known(box, name).holder and not (value.date or value.span):
                if not (text := with_holder(box.fields[name], value, is_acting)):
                    raise NoFix
                self.patch |= {name: text, **dict.fromkeys(term_fields(box.fields[name]), "")}
            else:
                self._write(name, self._text(name), value)
            cited[name] = list(dict.fromkeys(citing))
        others = following(box, self._values)
        if others is None or self.patch.items() <= box.wikitexts.items():
            raise NoFix
        ranks = {rank for name in cited for rank in filled(box, how_to_fix(box, name).drops)}
        for name in (name for name in cited if name not in ranks):
            self._cite(name, cited[name])
        self.patch |= others

    def _text(self, name: str) -> str:
        return self.patch.get(name, self._box.wikitexts.get(name, ""))

    def _write(self, name: str, wikitext: str, value: Value, keeps_trend: bool = True) -> None:
        reader = self._reader
        text = (
            rewritten(wikitext, value, reader, keeps_trend) if wikitext else own_words(value, reader.language)
        )
        if not text:
            raise NoFix
        self.patch[name] = leftovers.without_season(wikitext, text, self._reader, self._words)

    def _is_shared(self, name: str) -> bool:
        return name == self._shared or not _served(self._box).get(name, set()) <= self._values.keys()

    def _has_room(self, name: str) -> bool:
        """An infobox may calculate with a bare number, unless the profile knows better."""
        box = self._box
        how = field_fix(box.article.profile, box.family, name)
        takes_text = not how.is_number if how else box.article.profile.field(box.family, name) is not None
        return takes_text or not _BARE.fullmatch(box.wikitexts.get(name, ""))

    def _vacant(self, names: tuple[str, ...], addable: tuple[str, ...]) -> str:
        """The first of these fields that is there and empty; or else the one to add, or ""."""
        present = {key(name): name for name in parameters(self._box)} if names else {}
        found = (present[key(name)] for name in names if key(name) in present)
        return next((name for name in (*found, *addable[:1]) if name not in self._box.filled), "")

    def _figure(self, name: str, value: Value, new: Quantity, citing: list[str]) -> list[str]:
        """Writes a figure and its date, and returns the other fields that date it."""
        box, reader = self._box, self._reader
        text = leftovers.unhedged(leftovers.signed(self._text(name), reader), reader)
        old = reader.read(text)
        if not (was := old.quantity) or was.approximate or new.approximate or leftovers.is_part(old):
            raise NoFix
        if was.amount < 0 <= new.amount and leftovers.shows_loss(text, self._words):
            raise NoFix
        dating = filled(box, _dating(box, name))[:1]
        dating = [field for field in dating if field in self._dates] or list(self._dates) or dating
        dating += (field for field in citing if reader.read(self._text(field)).dates and field not in dating)
        dates = [date for field in dating for date in reader.read(box.wikitexts.get(field, "")).dates]
        as_of = new.as_of or next((self._dates[field] for field in dating if field in self._dates), None)
        was, new = was._replace(as_of=was.as_of or max(dates, default=None)), new._replace(as_of=as_of)
        dating = self._redate(name, dating, as_of, bool(old.as_of)) if as_of else []
        if dating and not old.as_of:
            value = value._replace(quantity=new._replace(as_of=None))
        elif as_of and not self._has_room(name):
            raise NoFix
        # An arrow compares with the year before, which after a gap is not the old figure's.
        self._write(name, text, value, not (was.as_of and as_of and as_of.year - was.as_of.year > 1))
        self.patch[name] = leftovers.with_years(text, self.patch[name], was, new, reader)
        self.figures[name] = was, new
        return dating

    def _redate(self, name: str, dating: list[str], as_of: Date, dates_itself: bool) -> list[str]:
        """Those of the dating fields that now give the date. One that also dates other figures cannot."""
        if not (dating or dates_itself):
            vacant = self._vacant(_dating(self._box, name), how_to_fix(self._box, name).dated_in)
            dating = [vacant] if vacant else []
        done = []
        for field in dating:
            old, date = self._reader.read(self._text(field)), self._dates.get(field) or as_of
            if old.date == date or (field in self.patch and old.dates and old.dates[0].agrees(date)):
                done.append(field)
            elif not self._is_shared(field):
                self._write(field, self._text(field), Value.of_date(date if old.text else Date(date.year)))
                done.append(field)
            elif old.date:  # it would stand right beside the new figure
                raise NoFix
        return done

    def _strip(self, name: str, is_for_sources: bool) -> tuple[int, list[str]]:
        """Takes a field's old sources out. Returns where the new one belongs, and them."""
        old, reader = self._box.wikitexts.get(name, ""), self._reader
        text, at = without_notes(old, self._text(name), reader)
        lost = [source for source in sources_in(old, reader) if source not in text]
        rest = reader.read(text)
        if has_mark(old) and not has_mark(text):
            raise NoFix
        if is_for_sources and (rest.filled_by_template or _CODE.fullmatch(text)):
            text, at, lost = "", 0, [*lost, text]
        elif is_for_sources and rest.words and not rest.date and name not in self._dates:
            raise NoFix  # it names the old source in words
        self.patch[name] = text
        return at, lost

    def _cite(self, name: str, beside: list[str]) -> None:
        """The new source goes where the old one was. A cited value never gives way to an uncited one."""
        box, how = self._box, how_to_fix(self._box, name)
        citing, places = filled(box, _citing(box, name)), {}
        kept = [field for field in beside if self._is_shared(field)]
        for field in (name, *(field for field in beside if field not in kept)):
            if field != name and self._reference and self._reference in self._text(field):
                places[field] = 0, [self._reference]  # another figure of this fix has cited it there
            else:
                places[field] = self._strip(field, field in citing)
        lost = [source for _, sources in places.values() for source in sources]
        self.old_sources += (source for source in lost if source != self._reference)
        if not self._reference:
            general = (name, *kept, *filled(box, how.backed_by))
            if lost or any(sources_in(self._text(field), self._reader) for field in general):
                raise NoFix
            return
        homes = [field for field, (_, sources) in places.items() if sources]
        homes += (field for field in citing if field in places)
        homes += filter(None, [self._vacant(_citing(box, name), () if citing else how.cited_in)])
        homes += [name] * self._has_room(name) + [field for field in kept if field in citing]
        for home in homes[:1]:
            if self._reference not in (text := self._text(home)):
                self.patch[home] = inserted(
                    text, places[home][0] if home in places else len(text), self._reference
                )
        if kept and not homes:
            raise NoFix

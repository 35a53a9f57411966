"""A new fact in an infobox: its value, its date and its source, each in the field where it belongs."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial

from ..document import Box, Field
from ..fix_profile import field_fix, fix_words
from ..profile import FieldProfile, key
from ..wikitext.values import Date, Kind, Quantity, Value, own_words
from . import leftovers
from .applying import parameters
from .dependents import filled, following, how_to_fix
from .footnote import footnoted
from .markup import as_text, inserted
from .new_date import recounted
from .new_fact import NoFix, Proposal, Refusal
from .new_figure import as_rounded_as, with_trend
from .new_holder import term_fields, with_holder
from .rewriting import Arrow, rewritten
from .sources import has_mark, sources_in, without_notes

MAX_FIELD = 10_000  # characters of wikitext; a longer field gets no fix

_BARE = re.compile(r"[-−]?[\d\s.,'’]+")
_CODE = re.compile(r"[a-z]{1,3}\d+", re.I)  # an infobox's own short name for a source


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

    `reference` is the source's wikitext, or "". Raises NoFix.
    """

    def __init__(self, part: Field, proposal: Proposal, reference: str) -> None:
        box, reference_field = part.box, proposal.reference_field
        values = {proposal.into or part.name: proposal.value, **proposal.others}
        self._box, self._reader, self._reference = box, box.article.reader, reference
        self._proposal = proposal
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
        if proposal.is_slip:
            self._correct(part, proposal.value)
            return
        for name, value in self._values.items():
            citing = [reference_field] if reference_field else filled(box, _citing(box, name))[:1]
            if value.quantity and self._reader.read(self._text(name)).quantity:
                citing += self._figure(name, value, value.quantity, citing)
            elif value.quantity and proposal.into and name not in box.filled:
                self._add(name, value.quantity, part)
            elif _known(box, name).holder and not (value.date or value.span):
                if not (text := with_holder(box.fields[name], value, proposal.is_acting)):
                    raise NoFix
                self.patch |= {name: text, **dict.fromkeys(term_fields(box.fields[name]), "")}
            else:
                self._write(name, self._text(name), value)
            cited[name] = list(dict.fromkeys(citing))
        others = following(box, self._values)
        if others is None:
            raise NoFix(Refusal.DEPENDENTS)
        if self.patch.items() <= box.wikitexts.items():
            raise NoFix
        ranks = {rank for name in cited for rank in filled(box, how_to_fix(box, name).drops)}
        footnote = footnoted(box, self.figures, reference, proposal.period_end)
        for name in (name for name in cited if name not in ranks and not footnote.has_cited):
            self._cite(name, cited[name])
        self.patch |= {**footnote.patch, **others} | {
            name: self._follow(name, new) for name, new in proposal.following.items()
        }

    def _text(self, name: str) -> str:
        return self.patch.get(name, self._box.wikitexts.get(name, ""))

    def _write(self, name: str, wikitext: str, value: Value, arrow: Arrow | None = None) -> None:
        reader = self._reader
        text = rewritten(wikitext, value, reader, arrow) if wikitext else own_words(value, reader.language)
        if not text:
            raise NoFix
        self.patch[name] = leftovers.without_season(
            wikitext, text, self._proposal.dated_as, reader, self._words
        )

    def _follow(self, name: str, value: Value) -> str:
        """A rank or a word in the old one's style. A rank that cannot be written so is dropped."""
        old = self._text(name)
        text = rewritten(old, value, self._reader) if value.quantity else as_text(value.text)
        return without_notes(old, text, self._reader)[0] if text else ""

    def _arrow(self, name: str, was: Quantity, new: Quantity) -> Arrow | None:
        """An arrow compares with the year before, which after a gap is not the old figure's."""
        if name in self._proposal.moves:
            return partial(with_trend, move=self._proposal.moves[name])
        is_after_gap = was.as_of and new.as_of and new.as_of.year - was.as_of.year > 1
        return partial(with_trend, move=None) if is_after_gap else None

    def _correct(self, field: Field, value: Value) -> None:
        """Writes a figure in place of a slip. All around it was meant for the right one."""
        if not ((was := field.value.quantity) and value.quantity):
            raise NoFix
        new = value.quantity._replace(as_of=was.as_of)
        self._write(field.name, field.raw, Value.of_quantity(new), lambda text, _: text)
        self.figures[field.name] = was, new

    def _add(self, name: str, new: Quantity, model: Field) -> None:
        """Writes a figure into a field that had none, in the style of another's."""
        if not (was := model.value.quantity):
            raise NoFix
        value, arrow = Value.of_quantity(new._replace(as_of=None)), self._arrow(name, was, new)
        self._write(name, leftovers.bare(model.raw, self._reader), value, arrow)
        dating = filled(self._box, _dating(self._box, name))[:1]
        if new.as_of and not self._redate(name, dating, new.as_of, dates_itself=False):
            raise NoFix(Refusal.SHARED_DATE)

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
        if was.is_money and was.unit == new.unit and 1 < was.precision > new.precision:
            new = max(new, as_rounded_as(was, new), key=lambda figure: figure.precision)
        if places := how_to_fix(box, name).decimals:
            new = new._replace(precision=10.0**-places)
        value = value._replace(quantity=new)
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
            raise NoFix(Refusal.SHARED_DATE)
        self._write(name, text, value, self._arrow(name, was, new))
        self.patch[name] = leftovers.with_years(text, self.patch[name], was, new, reader)
        if reader.remarks(reader.read(self.patch[name])):
            raise NoFix  # "unaudited" or "Europe only" may not hold for the new figure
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
                is_census = self._proposal.is_census
                if (
                    is_census
                    and old.date
                    and (text := recounted(self._text(field), old.date, date, self._reader))
                ):
                    self.patch[field] = text
                else:
                    self._write(
                        field, self._text(field), Value.of_date(date if old.text else Date(date.year))
                    )
                done.append(field)
            elif old.date:  # it would stand right beside the new figure
                raise NoFix(Refusal.SHARED_DATE)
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
            raise NoFix(Refusal.SOURCE)  # it names the old source in words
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
                raise NoFix(Refusal.SOURCE)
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

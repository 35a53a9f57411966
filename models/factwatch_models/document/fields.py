"""An article's infoboxes and their fields, each with its past."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from sys import intern
from typing import TYPE_CHECKING, NamedTuple

from ..history.tidying import Tidying
from ..history.timeline import Timeline
from ..profile import FieldProfile, keys
from ..records import Excerpt, FieldChange, Place, PlaceKind, Quote
from ..wikitext.plain import LINK, link_target
from ..wikitext.scanner import without
from ..wikitext.values import Date, Kind, Value, own_words
from ..wikitext.words import years_in

if TYPE_CHECKING:
    from .article import Article

# A template's fourth to sixth parameters, if they and the three before are dates.
_SECOND_DATE = re.compile(r"\| *\d{4} *\| *\d\d? *\| *\d\d? *\| *(\d{4} *\| *\d\d? *\| *\d\d?) *(?=[|}])")
_LEADING_NUMBER = re.compile(r"(?:\{\{[^{}\d]{1,20})?(\d(?:[.,\s]?\d){2,})")
_DASH_AFTER_YEAR = re.compile(r"\d\d\d\d[\]}]*\s*(?:[-–—]|&[mn]dash;|\{\{|to\b)(?!\s*\[*\d)")
_MAY_BE_UNREAD = re.compile(r"^<|\{\{|//|\.[A-Za-z]{3}")
_ADDRESS = re.compile(r"//\S+")


@lru_cache(maxsize=16_384)
def years_shown(wikitext: str) -> list[int]:
    """The numbers of four digits outside references and addresses. It is far cheaper than reading a value."""
    years = years_in(wikitext)
    return years_in(_ADDRESS.sub("", without(wikitext, "ref"))) if years and "/" in wikitext else years


class Argument(NamedTuple):
    """A date that a template in a field only computes with, as it does the birth for an age at death."""

    field: Field
    wikitext: str
    value: Value

    @property
    def excerpt(self) -> Excerpt:
        """The wikitext of its parameters."""
        return Excerpt(Place(PlaceKind.ARGUMENT, self.field.box.key, self.field.name, "4-6"), self.wikitext)

    @property
    def quote(self) -> Quote:
        """The date, with the revision that wrote its field."""
        return self.field.box.article.quote(self.field.spelling._replace(value=self.value))

    @property
    def written_at(self) -> int:
        """When its field was last edited."""
        return self.field.changes[-1].timestamp


class Field(Timeline):
    """One field of one infobox."""

    __slots__ = ("box", "name")
    box: Box
    name: str

    @property
    def excerpt(self) -> Excerpt:
        """Its wikitext."""
        return Excerpt(Place(PlaceKind.FIELD, self.box.key, self.name), self.raw)

    @property
    def quote(self) -> Quote:
        """Its value, with the revision that wrote it."""
        return self.box.article.quote(self.spelling)

    @property
    def written_at(self) -> int:
        """When it got its meaning. A respelling does not count."""
        return self.steps[-1].time if self.was_edited else self.changes[0].timestamp

    @property
    def profile(self) -> FieldProfile | None:
        """What the profile says of it, if anything."""
        return self.box.article.profile.field(self.box.family, self.name)

    @property
    def years(self) -> list[int]:
        """Its `years_shown`."""
        return years_shown(self.raw)

    @property
    def is_unread(self) -> bool:
        """Whether it is a picture, an address, a reference or what a template fills in."""
        return bool(_MAY_BE_UNREAD.search(self.raw)) and self.value.kind is Kind.UNREAD

    @property
    def digits(self) -> str:
        """The digits of the number that it starts with, if that has three or more."""
        return "".join(filter(str.isdigit, match[1])) if (match := _LEADING_NUMBER.match(self.raw)) else ""

    @property
    def is_open_span(self) -> bool:
        """Whether it holds years with no end. Only a value with a dash after a year is read."""
        return bool(_DASH_AFTER_YEAR.search(self.raw) and self.value.span and self.value.span.is_open)

    @property
    def link_targets(self) -> list[str]:
        """The pages that it links to, found without reading its value."""
        return [link_target(link[1]) for link in LINK.finditer(self.raw)]

    def arguments(self) -> Iterator[Argument]:
        """The dates in it that readers do not see."""
        for match in _SECOND_DATE.finditer(self.raw):
            date = Date(*map(int, match[1].split("|")))
            if 0 < date.month <= 12 and 0 < date.day <= 31:
                value = Value.of_date(date)
                yield Argument(self, match[1], value._replace(text=own_words(value)))


class Box:
    """One infobox. `fields` are all that it ever had, and `filled` those that hold a value now."""

    def __init__(self, article: Article, key: int, changes: Sequence[FieldChange]) -> None:
        self.article, self.key, self.template = article, key, changes[-1].template
        self.family = article.profile.family(self.template)  # the name that its aliases share
        self.was_edited = changes[0].revision != changes[-1].revision
        self.fields: dict[str, Field] = {}
        tidying = Tidying(changes, article.reader)
        for change in changes:
            # Detectors look every field up by name, which is quickest if all pages share one string.
            if field := self.fields.get(name := intern(change.field)):
                field.changes.append(change)
                field.raw = change.new
            elif name:
                field = self.fields[name] = Field(tidying, change)
                field.box, field.name = self, name
        self.filled = {name: field for name, field in self.fields.items() if field.raw}

    @cached_property
    def wikitexts(self) -> dict[str, str]:
        """The wikitext of each filled field."""
        return {name: field.raw for name, field in self.filled.items()}

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self.filled:
            for key in keys(name):
                names[key].append(name)
        return names

    def named(self, wanted: Iterable[str]) -> list[str]:
        """The filled fields that a profile means by these names, in their order."""
        by_key = self._by_key
        return [name for key in wanted if key in by_key for name in by_key[key]]

"""The values of an infobox that carry an old date, and whether their age can mean anything."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from ...document import Box, Field
from ...findings.evidence import Context
from ...profile import FieldProfile, key, keys
from ...records import YEAR, year_of
from ...wikitext.values import Date, Kind, Value, own_words
from ..dating import dating, known, known_fields, latest_date

# One year behind is no reason to act, and a year's figures take some months to come out.
GRACE = 1.25
MIN_AGE = 2  # years; no value is called old sooner, unless its profile says so
NEWER = 2  # years by which another figure must be newer to count
HISTORIC = 25  # years; a date that was this old when it was written is history
# A page's oldest known revision may be decades younger than its values. The censuses that were the
# latest when wikis began are no history, however long they have stood.
_WIKI_ERA = 1990


class Clue(StrEnum):
    """What dates a figure. It names the case of its evidence."""

    INFOBOX = ""
    TEXT = "dated by the text"
    REFERENCE = "dated by its reference"
    EDIT = "dated by its edit"

    @property
    def is_bound(self) -> bool:
        """Whether the figure may be older than that date."""
        return self in (Clue.REFERENCE, Clue.EDIT)


class DatedField(NamedTuple):
    """A field that varies, with the date that its value holds for."""

    field: Field
    profile: FieldProfile
    date: Date
    dated_by: Field  # itself, if it holds its own date
    age: float  # years from the end of that date to the end of the data
    clue: Clue = Clue.INFOBOX


def in_words(date: Date) -> str:
    """A date as the bot spells it."""
    return own_words(Value.of_date(date))


def _ages(field: FieldProfile | None) -> TypeGuard[FieldProfile]:
    return field is not None and bool(field.keeps or field.stamp) and field.varies and not field.record


def figure(field: Field, context: Context) -> DatedField | None:
    """The field with its date; None unless it varies and is dated."""
    if not _ages(profile := known(field.box, field.name, context)):
        return None
    box, value = field.box, field.value
    if value.filled_by_template or value.kind is Kind.UNREAD:
        return None
    has_figure = value.entity or any(map(str.isdigit, value.text))  # not "n/a"
    if not (has_figure and (found := dating(box, field.name, context))):
        return None
    # Of several years of its own, the last counts.
    date = latest_date(value) and max(*value.dates, found.date) if found.field == field.name else found.date
    if not date:
        return None
    return DatedField(field, profile, date, box.fields[found.field], (context.clock.end - date.end) / YEAR)


@lru_cache(maxsize=4)  # each detector of age asks for it
def aging_fields(box: Box, context: Context) -> dict[Field, FieldProfile]:
    """The infobox's fields that go out of date."""
    return {field: profile for field, profile in known_fields(box, context).items() if _ages(profile)}


def figures(box: Box, context: Context) -> Iterator[DatedField]:
    """Those of them that are dated."""
    return filter(None, (figure(field, context) for field in aging_fields(box, context)))


def group_of(field: Field, profile: FieldProfile) -> str:
    """The key of the field that leads those with which it is updated."""
    return profile.group or key(field.name)


def excuse(old: DatedField) -> str:
    """Why an old date is no fault even if the subject goes on, as a clause for editors; or ""."""
    if old.dated_by.value.tagged or old.field.value.tagged:
        return "an editor has tagged it for an update"
    if old.date.year < min(year_of(old.dated_by.changes[-1].timestamp) - HISTORIC, _WIKI_ERA):
        return "its date was long past when it was written, so it is a historical figure"
    if old.profile.active and not old.field.box.article.subject.is_active(old.field.box, old.profile.active):
        return "nothing in the infobox shows that it still changes"
    return ""


def doubt(old: DatedField, context: Context) -> str:
    """A reason to hold a finding back; or ""."""
    step = old.dated_by.steps[-1] if old.dated_by.was_edited else None
    if step and step.is_update and step.time > max(context.clock.end - YEAR, old.date.end + MIN_AGE * YEAR):
        return "an editor lately chose this old date, so there may be no newer figure"
    return ""


def old_groups(dated: Iterable[DatedField]) -> Iterator[list[DatedField]]:
    """Old figures with no excuse, in the groups that are updated together, each leader first."""
    groups = defaultdict(list)
    for old in dated:
        if old.age > min(MIN_AGE, (old.profile.keeps or MIN_AGE) + GRACE) and not excuse(old):
            groups[group_of(old.field, old.profile)].append(old)
    for leader, group in groups.items():
        yield sorted(group, key=lambda old: (leader not in keys(old.field.name), old.field.name))

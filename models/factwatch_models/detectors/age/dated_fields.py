"""The values of an infobox that carry an old date, and whether their age can mean anything."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

from ...document import Box, Field
from ...findings.evidence import Context
from ...profile import FieldProfile, key
from ...records import YEAR, year_of
from ...wikitext.values import Date, Kind, Value, own_words
from ..dating import dating, known, latest_date, learned

# One year behind is no reason to act, and a year's figures take some months to come out.
GRACE = 1.25
MIN_AGE = 2  # years; no value is called old sooner, unless its profile says so
NEWER = 2  # years by which another figure must be newer to count
HISTORIC = 25  # years; a date that was this old when it was written is history
# A page's oldest known revision may be decades younger than its values. The censuses that were the
# latest when wikis began are no history, however long they have stood.
_WIKI_ERA = 1990


class DatedField(NamedTuple):
    """A field that varies, with the date that its value holds for."""

    box: Box
    name: str
    profile: FieldProfile
    date: Date
    dated_by: str  # its own name, if it dates itself
    age: float  # years from the end of that date to the end of the data

    @property
    def premises(self) -> list[Field]:
        """The other field that dates it, if there is one."""
        return [self.box.fields[self.dated_by]] if self.dated_by != self.name else []


def in_words(date: Date) -> str:
    return own_words(Value.of_date(date))


def _ages(field: FieldProfile | None) -> TypeGuard[FieldProfile]:
    return field is not None and bool(field.keeps or field.stamp) and field.varies and not field.record


def figure(box: Box, name: str, context: Context) -> DatedField | None:
    """None unless the field varies and is dated."""
    profile = known(box, name, context)
    if not _ages(profile):
        return None
    value = box.fields[name].value
    if value.filled_by_template or value.kind is Kind.UNREAD or not (found := dating(box, name, context)):
        return None
    if not value.entity and not any(map(str.isdigit, value.text)):  # "n/a"
        return None
    date: Date | None = found.date
    if found.field == name:  # of several years, the last counts
        date = latest_date(value) and max(*value.dates, found.date)
    return date and DatedField(box, name, profile, date, found.field, (context.clock.end - date.end) / YEAR)


def figures(box: Box, context: Context) -> Iterator[DatedField]:
    given, found = box.article.profile.field, learned(box, context)
    for name in box.filled:
        if _ages(given(box.family, name) or found.get(name)) and (one := figure(box, name, context)):
            yield one


def excuse(old: DatedField) -> str:
    """Why an old date is no fault even if the subject goes on, as a clause for editors; or ""."""
    box, dating_field = old.box, old.box.fields[old.dated_by]
    if dating_field.value.tagged or box.fields[old.name].value.tagged:
        return "an editor has tagged it for an update"
    if old.date.year < min(year_of(dating_field.changes[-1].timestamp) - HISTORIC, _WIKI_ERA):
        return "its date was long past when it was written, so it is a historical figure"
    if old.profile.active and not box.article.subject.is_active(box, old.profile.active):
        return "nothing in the infobox shows that it still changes"
    return ""


def doubt(old: DatedField, context: Context) -> str:
    """A reason to hold a finding back; or ""."""
    field = old.box.fields[old.dated_by]
    step = field.steps[-1] if field.was_edited else None
    if (
        step
        and step.is_update
        and step.time > context.clock.end - YEAR
        and step.time - old.date.end > MIN_AGE * YEAR
    ):
        return "an editor lately chose this old date, so there may be no newer figure"
    return ""


def old_groups(box: Box, context: Context) -> list[list[DatedField]]:
    """Old figures with no excuse, in the groups that are updated together, each leader first."""
    groups = defaultdict(list)
    for one in figures(box, context):
        if one.age > min(MIN_AGE, (one.profile.keeps or MIN_AGE) + GRACE) and not excuse(one):
            groups[one.profile.group or key(one.name)].append(one)
    return [
        sorted(group, key=lambda one: (one.name not in box.named([leader]), one.name))
        for leader, group in groups.items()
    ]

"""Whether a field varies, and the date that its value holds for: by the profile, and by what was learned."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ..document import Box, Field
from ..document.subject import Ending
from ..findings.evidence import Context, Rulebook
from ..profile import FieldProfile, key
from ..wikitext.values import Date, Value

# The rules that `age.learning` makes, and their forms.
KIND = "aged"
LIVE, DATED, ENDS = "live", "dated", "ends"


class Dating(NamedTuple):
    """The date that a value holds for, and where the infobox gives it."""

    date: Date
    field: str  # that holds the date: the value's own, or another


@lru_cache(maxsize=4096)
def _learned(rules: Rulebook, family: str, count: int) -> Mapping[str, FieldProfile]:
    """`count` is there because a rulebook grows during training."""
    found = {rule.field: FieldProfile() for rule in rules.of(KIND, family) if rule.form == LIVE}
    for rule in rules.of(KIND, family):
        if rule.form == DATED:
            dated_by = (key(rule.trigger),) if rule.trigger else ()
            found[rule.field] = FieldProfile(dated_by=dated_by, **rule.terms)
    return found


def learned(box: Box, context: Context) -> Mapping[str, FieldProfile]:
    """What the wiki's own pages show of the fields of this template."""
    return _learned(context.rules, box.family, len(context.rules.of(KIND, box.family)))


def known(box: Box, name: str, context: Context) -> FieldProfile | None:
    """What is known of a field. The profile prevails, but a learned dating field adds to it."""
    given, found = box.article.profile.field(box.family, name), learned(box, context).get(name)
    return given._replace(dated_by=given.dated_by + found.dated_by) if given and found else given or found


@lru_cache(maxsize=4)  # each detector asks for it
def known_fields(box: Box, context: Context) -> Mapping[Field, FieldProfile]:
    """The infobox's filled fields of which something is `known`. They are few."""
    given, found, family = box.article.profile.field, learned(box, context), box.family
    names = [name for name in box.filled if name in found or given(family, name)]
    return {box.filled[name]: profile for name in names if (profile := known(box, name, context))}


def varies(box: Box, name: str, context: Context) -> bool:
    """Whether the field's true value is known to change while the subject goes on."""
    return (field := known(box, name, context)) is not None and field.varies


@lru_cache(maxsize=4)  # it is asked for each of an infobox's fields
def ending(box: Box, context: Context) -> Ending | None:
    """What shows that an infobox's subject has ended, also by the fields that were learned to end things."""
    last_dates = [rule.field for rule in context.rules.of(KIND, box.family) if rule.form == ENDS]
    return box.article.subject.ending(box, context.clock.end, last_dates)


def latest_date(value: Value) -> Date | None:
    """The last date in a value, unless a template supplies it or it begins a span that is still open."""
    if value.filled_by_template or (value.span and value.span.is_open):
        return None
    return max(value.dates, default=None)


def dating(box: Box, name: str, context: Context) -> Dating | None:
    """When a filled field's value held: as it says itself, or as a sibling field or a footnote says."""
    value, field = box.fields[name].value, known(box, name, context) or FieldProfile()
    if own := latest_date(value) if field.stamp else value.as_of:
        return Dating(own, name)
    for other in box.named(field.dated_by):
        if date := latest_date(box.fields[other].value):
            return Dating(date, other)
    return None


def reference_field(box: Box, name: str, context: Context) -> str:
    """The filled field that holds the references of a value that has none of its own, or ""."""
    if box.fields[name].value.sources or not (field := known(box, name, context)):
        return ""
    others = box.named(field.references + field.dated_by)
    return next((other for other in others if box.fields[other].value.sources), "")

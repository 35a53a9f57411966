"""Comparable pages, and the years of their figures. Each country has its own census."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from ...document import Box
from ...findings.evidence import MIN_PAGES, Context, Sample
from ...profile import Country, Profile
from ...records import YEAR, Rule
from ...wikitext.values import Date, Kind
from .dated_fields import GRACE, NEWER, DatedField, figures

KIND, YEARS = "laggard", "years"  # the kind and form of its rules
_MIN_GAIN = 0.05  # in pages that agree on the year, for a field to be worth splitting by
_MIN_NEWER = 1 / 4


class Cohort(NamedTuple):
    by: str  # the field in which its pages agree; "" for all the template's pages
    years: Mapping[int, int]  # how many pages have each

    @property
    def size(self) -> int:
        return sum(self.years.values())

    def since(self, year: int) -> int:
        """How many pages have that year or a later one."""
        return sum(count for other, count in self.years.items() if other >= year)

    def has_moved_on(self, old: DatedField) -> bool:
        """Whether so many pages are newer that the figure is not of their latest census, nor later than it.

        Estimates thin out with age. So a year that has long stayed a country's commonest is its census,
        until the next one is due.
        """
        year, commonest = old.date.year, max(self.years.values())
        is_outlived = old.age > old.profile.keeps + GRACE
        if (
            self.by
            and self.years.get(year) == commonest
            and old.age > old.profile.keeps / 2
            and not is_outlived
        ):
            return False
        needed = _MIN_NEWER * max(self.since(year), commonest)
        return self.since(year + NEWER) >= max(needed, 1 if is_outlived else MIN_PAGES)


@lru_cache(maxsize=16)
def _codes(profile: Profile, language: str) -> Mapping[str, str]:
    """The ISO codes of countries, by their names in the profile, in English and in the wiki's language."""
    codes = {name.casefold(): code for code, one in profile.countries.items() for name in one.names}
    for one in dict.fromkeys(("en", language)):
        try:
            names = Locale.parse(one, sep="-").territories
        except (UnknownLocaleError, ValueError):
            continue
        codes |= {name.casefold(): code for code, name in names.items() if code.isalpha()}
    return codes


def _code(box: Box, name: str) -> str:
    return _codes(box.article.profile, box.article.reader.language).get(name.strip().casefold(), "")


def _member(box: Box, name: str) -> str:
    """What a field names, the same for a flag template, a link and plain words."""
    if name not in box.filled:
        return ""
    value = box.fields[name].value
    if value.kind is Kind.UNREAD:  # an unknown template still tells its pages from others
        return box.fields[name].raw.casefold() if value.filled_by_template else ""
    said = "" if value.figures or value.dates else value.entity or " ".join(value.text.split())
    return _code(box, said) or _code(box, value.text) or said.casefold()


def _rules(box: Box, name: str, context: Context) -> list[Rule]:
    return [one for one in context.rules.of(KIND, box.family) if one.form == YEARS and one.field == name]


def cohort(old: DatedField, context: Context) -> Cohort | None:
    """None if too few pages are like this one."""
    for rule in _rules(old.box, old.name, context):
        if years := rule.terms["years"].get(_member(old.box, rule.trigger)):
            return Cohort(rule.trigger, dict(years))
    return None


def _country_code(old: DatedField, context: Context) -> str:
    box, profile = old.box, old.box.article.profile
    template = profile.template(box.family)
    stated = box.named(template.country)
    sorted_by = [rule.trigger for rule in _rules(box, old.name, context) if rule.trigger in box.filled]
    values = [box.fields[name].value for name in stated + sorted_by]
    names = [*(name for one in values for name in (one.entity, one.text, *one.links)), box.article.title]
    code = template.located or next(filter(None, (_code(box, name) for name in names)), "")
    if code or values:
        return code
    # Failing that, the only country that the infobox names. A lead may name a neighbour, so it counts
    # only in an infobox that the profile knows to be of a place.
    names = [field.value.entity or field.value.text for field in box.filled.values()]
    if profile.field(box.family, old.name):
        names += (target for _, target in box.article.opening.links)
    codes = {_code(box, name) for name in names} - {""}
    return codes.pop() if len(codes) == 1 else ""


def country(old: DatedField, context: Context) -> Country | None:
    """What the profile knows of the country that counts this figure."""
    return old.box.article.profile.countries.get(_country_code(old, context)) if old.profile.census else None


def later_census(old: DatedField, context: Context) -> int | None:
    """The year of a census that has superseded the figure, and has had time to be published."""
    counted = country(old, context)
    years = [year for year in counted.censuses if year >= old.date.year + NEWER] if counted else []
    return max((year for year in years if Date(year).end + GRACE * YEAR <= context.clock.end), default=None)


def is_latest_count(old: DatedField, context: Context) -> bool:
    """Whether the figure is of its country's last census."""
    counted = country(old, context)
    if not counted or later_census(old, context):
        return False
    slack = 0 if counted.keeps else NEWER - 1
    return any(abs(year - old.date.year) <= slack for year in counted.censuses)


def _split(found: Sequence[DatedField], by: str) -> dict[str, Counter[int]]:
    years: dict[str, Counter[int]] = defaultdict(Counter)
    for one in found:
        if (member := _member(one.box, by)) or not by:
            years[member][one.date.year] += 1
    return years


def _agreement(cohorts: Mapping[str, Counter[int]]) -> float:
    """How many pages have the year of another page of their cohort, drawn at random."""
    return sum(sum(n * (n - 1) for n in years.values()) / (years.total() + 2) for years in cohorts.values())


def _sorting_field(found: Sequence[DatedField]) -> str:
    """The field that names the country, or else the one that best explains the years, if any does."""
    first = found[0].box
    countries = first.article.profile.template(first.family).country
    stated = Counter(name for one in found for name in one.box.named(countries)[:1])
    if stated.total() >= len(found) / 2:
        return stated.most_common(1)[0][0]
    answers: dict[str, list[str]] = defaultdict(list)
    for one in found:
        for name, field in one.box.filled.items():
            answers[name].append(field.raw)
    shared = [name for name, raw in answers.items() if len(found) / 2 <= len(raw) >= 1.5 * len(set(raw))]
    scores = {name: _agreement(_split(found, name)) for name in sorted(shared)}
    scores[""] = _agreement(_split(found, "")) + _MIN_GAIN * len(found)
    return max(scores, key=scores.__getitem__)


def learn(sample: Sample) -> Iterator[Rule]:
    """A rule for each dated field, with the years of each of its cohorts."""
    fields = defaultdict(list)
    for box in sample.boxes if len(sample.boxes) >= MIN_PAGES else ():
        for one in figures(box, sample.context):
            if one.age > -1:  # no forecast
                fields[one.name].append(one)
    for name, found in sorted(fields.items()):
        by = _sorting_field(found) if found[0].profile.census or not found[0].profile.keeps else ""
        cohorts = sorted(
            (member, years) for member, years in _split(found, by).items() if years.total() >= MIN_PAGES
        )
        if cohorts:
            years = {member: sorted(map(list, counts.items())) for member, counts in cohorts}
            hits = sum(counts.total() for _, counts in cohorts)
            yield sample.rule(KIND, name, trigger=by, form=YEARS, hits=hits, trials=len(found), years=years)

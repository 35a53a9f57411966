"""Comparable pages, and the years of their figures. Each country has its own census."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from ...document import Box, Field
from ...findings.evidence import MIN_PAGES, Context, Sample
from ...profile import Country, Profile
from ...records import YEAR, Rule
from ...wikitext.values import Date, Kind
from .dated_fields import GRACE, NEWER, DatedField, figures

KIND, YEARS = "laggard", "years"  # the kind and form of its rules
_MIN_GAIN = 0.05  # in pages that agree on the year, for a field to be worth splitting by
_MIN_NEWER = 1 / 4


class Cohort(NamedTuple):
    """The pages that a figure's year is compared with."""

    by: str  # the field in which its pages agree; "" for all the template's pages
    years: Mapping[int, int]  # how many pages have each

    @property
    def size(self) -> int:
        """Its number of pages."""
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
        is_settled = self.years.get(year) == commonest and old.age > old.profile.keeps / 2
        if self.by and is_settled and not is_outlived:
            return False
        needed = _MIN_NEWER * max(self.since(year), commonest)
        return self.since(year + NEWER) >= max(needed, 1 if is_outlived else MIN_PAGES)


@lru_cache(maxsize=16)
def _codes(profile: Profile, language: str) -> Mapping[str, str]:
    """The ISO codes of countries, by their names in the profile, in English and in the wiki's language."""
    codes = {name.casefold(): code for code, land in profile.countries.items() for name in land.names}
    for locale in dict.fromkeys(("en", language)):
        try:
            names = Locale.parse(locale, sep="-").territories
        except (UnknownLocaleError, ValueError):
            continue
        codes |= {name.casefold(): code for code, name in names.items() if code.isalpha()}
    return codes


def _code(box: Box, name: str) -> str:
    return _codes(box.article.profile, box.article.reader.language).get(name.strip().casefold(), "")


def _member(box: Box, name: str) -> str:
    """What a field names, the same for a flag template, a link and plain words."""
    if not (field := box.filled.get(name)):
        return ""
    if (value := field.value).kind is Kind.UNREAD:  # an unknown template still tells its pages from others
        return field.raw.casefold() if value.filled_by_template else ""
    said = "" if value.figures or value.dates else value.entity or " ".join(value.text.split())
    return _code(box, said) or _code(box, value.text) or said.casefold()


def _rules(field: Field, context: Context) -> list[Rule]:
    return [rule for rule in context.rules.of(KIND, field.box.family, field.name) if rule.form == YEARS]


def cohort(old: DatedField, context: Context) -> Cohort | None:
    """The figure's comparable pages; None if there are too few."""
    for rule in _rules(old.field, context):
        if years := rule.terms["years"].get(_member(old.field.box, rule.trigger)):
            return Cohort(rule.trigger, dict(years))
    return None


@lru_cache(maxsize=4)
def _only_country(box: Box, with_lead: bool) -> str:
    names = [field.value.entity or field.value.text for field in box.filled.values()]
    names += [target for _, target in box.article.opening.links] if with_lead else []
    codes = {_code(box, name) for name in names} - {""}
    return codes.pop() if len(codes) == 1 else ""


def country(old: DatedField, context: Context) -> Country | None:
    """What the profile knows of the country whose census counts this figure."""
    if not old.profile.census:
        return None
    box, profile = old.field.box, old.field.box.article.profile
    template = profile.template(box.family)
    sorted_by = [rule.trigger for rule in _rules(old.field, context) if rule.trigger in box.filled]
    values = [box.fields[name].value for name in box.named(template.country) + sorted_by]
    names = [name for value in values for name in (value.entity, value.text, *value.links)]
    codes = (_code(box, name) for name in (*names, box.article.title))
    code = template.located or next(filter(None, codes), "")
    # Failing that, the only country that the infobox names. A lead may name a neighbour, so it counts
    # only in an infobox that the profile knows to be of a place.
    return profile.countries.get(code if code or values else _only_country(box, bool(old.field.profile)))


def later_census(old: DatedField, context: Context) -> int | None:
    """The year of a census that has superseded the figure, and has had time to be published."""
    counted = country(old, context)
    first = old.date.year + (1 if old.clue.is_bound else NEWER)
    years = [year for year in counted.censuses if year >= first] if counted else []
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
    for dated in found:
        if (member := _member(dated.field.box, by)) or not by:
            years[member][dated.date.year] += 1
    return years


def _agreement(cohorts: Mapping[str, Counter[int]]) -> float:
    """How many pages have the year of another page of their cohort, drawn at random."""
    return sum(sum(n * (n - 1) for n in years.values()) / (years.total() + 2) for years in cohorts.values())


def _sorting_fields(boxes: Sequence[Box]) -> list[str]:
    """The fields whose values recur among the infoboxes. Of those that sort them alike, only the first."""
    answers = defaultdict(list)
    for box in boxes:
        for name, field in box.filled.items():
            answers[name].append(field.raw)
    names: dict[tuple[int, ...], str] = {}
    for name, raw in sorted(answers.items()):
        if len(boxes) / 2 <= len(raw) >= 1.5 * len(set(raw)):
            numbers = {"": 0}
            groups = tuple(numbers.setdefault(_member(box, name), len(numbers)) for box in boxes)
            names.setdefault(groups, name)
    return list(names.values())


def _sorting_field(found: Sequence[DatedField], candidates: Callable[[Sequence[Box]], list[str]]) -> str:
    """The field that names the country, or else the one that best explains the years, if any does."""
    boxes = tuple(dated.field.box for dated in found)
    countries = boxes[0].article.profile.template(boxes[0].family).country
    stated = Counter(name for box in boxes for name in box.named(countries)[:1])
    if stated.total() >= len(found) / 2:
        return stated.most_common(1)[0][0]
    scores = {name: _agreement(_split(found, name)) for name in candidates(boxes)}
    scores[""] = _agreement(_split(found, "")) + _MIN_GAIN * len(found)
    return max(scores, key=scores.__getitem__)


def learn(sample: Sample) -> Iterator[Rule]:
    """A rule for each dated field, with the years of each of its cohorts."""
    fields, candidates = defaultdict(list), cache(_sorting_fields)
    for box in sample.boxes if len(sample.boxes) >= MIN_PAGES else ():
        for dated in figures(box, sample.context):
            if dated.age > -1:  # no forecast
                fields[dated.field.name].append(dated)
    for name, found in sorted(pair for pair in fields.items() if len(pair[1]) >= MIN_PAGES):
        profile = found[0].profile
        by = _sorting_field(found, candidates) if profile.census or not profile.keeps else ""
        if cohorts := sorted(pair for pair in _split(found, by).items() if pair[1].total() >= MIN_PAGES):
            years = {member: sorted(map(list, counts.items())) for member, counts in cohorts}
            hits = sum(counts.total() for _, counts in cohorts)
            yield sample.rule(KIND, name, trigger=by, form=YEARS, hits=hits, trials=len(found), years=years)

"""Learns from a template's own pages which figures change, what dates them, and which fields end a subject.

Current pages are enough. History, where there is any, proves what they can only suggest.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse, islice
from statistics import median
from typing import NamedTuple, TypeVar

from ...records import Rule
from ...wikitext.values import Date, News, Quantity, Value
from ..dating import DATED, ENDS, KIND, LIVE, latest_date
from ..detectors.base import MIN_PAGES, Rulebook, Sample, year_of
from ..facts import Box
from ..profile import FieldProfile, key
from ..timeline import Field
from .figures import figures

T = TypeVar("T")

_GLANCE = 6  # values that are read before a field is given up
_CLOSE_LOOK = 24  # pages whose text is read
_MAX_PAGES = 300  # that are read of one field
_MIN_WITHOUT_HISTORY = 5  # pages
_RECENT = 15  # years; editors write changing figures when they are fresh, but records and events at any time
_MOST = 0.8
_MIN_DATED = 1 / 4  # of the pages with a figure must date it in the same way
_USUAL_COUNT, _MAX_RANK = 100, 300  # head counts are mostly above the first, and ranks below the second
_STEM = 3  # letters that a figure's name may share with its date's
_YEARLY, _CENSUS = 1, 10  # years that figures keep
_FOUR_DIGITS = re.compile(r"(?<![\d.,])\d{4}(?!\d)")
_NAME_WORD = re.compile(r"[^\W\d_]{3,}")
_PARAMETER = re.compile(r"\|\s*([^=|{}\[\]\n]+?)\s*=")
_REFERENCE = re.compile(r"<ref.*?(?:/>|</ref>|$)|https?://\S+", re.S)


class Dated(NamedTuple):
    box: Box
    field: Field
    date: Date


def _spread(items: Sequence[T], count: int) -> Sequence[T]:
    return items[:: -(-len(items) // count) or 1]


def _share(items: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(bool(test(one)) for one in items) / len(items) if items else 0


def _own_date(value: Value) -> Date | None:
    """Of a figure that dates itself."""
    return value.as_of if value.quantity and not value.date else None


def _plain_date(value: Value) -> Date | None:
    """Of a date, or of a note that holds one date and no figure."""
    is_note = len(value.dates) == 1 and not value.quantity and not value.span
    return latest_date(value) if value.date or is_note else None


def _plain_number(value: Value) -> Quantity | None:
    """A figure that is no year, no money and no measure such as a height or a time."""
    found = value.quantity
    return found if found and not (value.date or found.is_money or "-" in found.unit) else None


def _moves(
    found: Sequence[Dated], date_of: Callable[[Value], Date | None]
) -> list[tuple[Box, int, News | None]]:
    """The updates that moved a field on to a later year, if nearly all did that moved it at all."""
    later, earlier = [], 0
    for box, field, _ in found:
        for step in field.updates:
            old, new = step.before and date_of(step.before), date_of(step.value)
            if old and new and new.year > old.year:
                later.append((box, step.revision, step.news))
            earlier += bool(old and new and new.year < old.year)
    is_habit = len({box for box, _, _ in later}) >= MIN_PAGES and len(later) >= _MOST * (len(later) + earlier)
    return later if is_habit else []


def _is_recent(found: Sequence[Dated]) -> bool:
    return (
        _share(found, lambda one: -1 <= year_of(one.field.changes[-1].timestamp) - one.date.year <= _RECENT)
        >= _MOST
    )


def _is_event(found: Sequence[Dated]) -> bool:
    """The year of a release or a founding is in the title, the categories or the first sentence."""

    def is_named(one: Dated) -> bool:
        page = one.box.page
        text = " ".join((page.title, *page.article.categories, page.article.first_sentence))
        return one.date.year in map(int, _FOUR_DIGITS.findall(text))

    return _share(_spread(found, _CLOSE_LOOK), is_named) > 1 / 2


def _gaps(first: Sequence[Dated], second: Sequence[Dated]) -> list[int]:
    """On each page that has both, by how many years the second is later."""
    years = {one.box: one.date.year for one in first}
    return [one.date.year - years[one.box] for one in second if one.box in years]


def _in_step(first: Sequence[Dated], second: Sequence[Dated]) -> bool:
    gaps = _gaps(first, second)
    return len(gaps) >= MIN_PAGES and _share(gaps, lambda gap: abs(gap) <= 1) >= 2 / 3


def _trails(first: Sequence[Dated], second: Sequence[Dated]) -> bool:
    """A best ranking stays behind the current one, and a census behind the estimate."""
    gaps = _gaps(first, second)
    return len(gaps) >= MIN_PAGES and median(gaps) >= 1 and _share(gaps, lambda gap: gap >= 0) >= _MOST


class _Template:
    """The fields of one template, sorted by what they hold."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.filled = {
            name: filled
            for name, found in sorted(sample.fields.items())
            if (filled := [(box, field) for box, field in found if field.raw])
        }
        self.figures: dict[str, list[Dated]] = {}  # that date themselves
        self.dates: dict[str, list[Dated]] = {}
        for name, filled in self.filled.items():
            if len(filled) >= MIN_PAGES and self._may_vary(name):
                self._sort(name, _spread(filled, _MAX_PAGES))

    def given(self, name: str) -> FieldProfile | None:
        return self.sample.boxes[0].page.profile.field(self.sample.template, name)

    def _may_vary(self, name: str) -> bool:
        given = self.given(name)
        return not given or (given.varies and not given.record and not given.stamp and not given.holder)

    def _sort(self, name: str, filled: Sequence[tuple[Box, Field]]) -> None:
        def has_recent_year(field: Field) -> bool:
            years = _FOUR_DIGITS.findall(_REFERENCE.sub("", field.raw))
            written = year_of(field.changes[-1].timestamp) if years else 0
            return any(written - _RECENT <= int(year) <= written + 1 for year in years)

        glance = [field for _, field in _spread(filled, 2 * _GLANCE) if has_recent_year(field)][:_GLANCE]
        if len(glance) < 2:
            return
        for kind, date_of, needed in (
            (self.figures, _own_date, _MIN_DATED),
            (self.dates, _plain_date, 2 / 3),
        ):
            if _share(glance, lambda field: date_of(field.value)) >= 1 / 2:  # noqa: B023
                found = [Dated(box, field, date) for box, field in filled if (date := date_of(field.value))]
                if len(found) >= max(MIN_PAGES, needed * len(filled)) and _is_recent(found):
                    kind[name] = found
                    return

    def _values(self, name: str) -> list[Value]:
        return [field.value for _, field in _spread(self.filled.get(name, ()), _CLOSE_LOOK)]

    def is_money(self, name: str) -> bool:
        return _share(self._values(name), lambda value: value.quantity and value.quantity.is_money) >= 1 / 3

    def is_count(self, name: str) -> bool:
        """Whether it holds whole numbers of some size, which are no measures and no years."""
        values = self._values(name)
        whole = [one.amount for one in filter(None, map(_plain_number, values)) if one.amount % 1 == 0]
        return len(whole) > 2 / 3 * len(values) and median(whole) >= _USUAL_COUNT and max(whole) > _MAX_RANK

    def is_sizeable(self, name: str) -> bool:
        return self.is_money(name) or self.is_count(name)

    def is_number(self, name: str) -> bool:
        """Whether it holds figures that are no measures and no years."""
        return _share(self._values(name), _plain_number) > 2 / 3

    def _is_small(self, name: str) -> bool:
        return self.is_number(name) and not self.is_count(name)

    @cached_property
    def money(self) -> list[str]:
        """The fields that hold sums of money. A revenue comes first: it is common, and never a loss."""

        def place(name: str) -> tuple[bool, int]:
            sums = (value.quantity.amount for value in self._values(name) if value.quantity)
            return min(sums) < 0, -len(self.filled[name])

        common = [
            name for name, found in self.filled.items() if len(found) >= MIN_PAGES and self._may_vary(name)
        ]
        return sorted(filter(self.is_money, common), key=place)

    def changed_with(self, name: str, moves: Sequence[tuple[Box, int, News | None]]) -> list[str]:
        """The figures that editors mostly change when they move this date on, the most regular first."""
        together = Counter(
            other
            for box, revision, _ in moves
            for other, field in box.fields.items()
            if other != name
            and any(one.revision == revision and one.old and one.new for one in field.changes)
        )
        needed = max(MIN_PAGES, len(moves) / 2)
        regular = [other for other, count in together.most_common() if count >= needed]
        return list(filter(self.is_sizeable, regular)) or list(filter(self.is_number, regular))

    def _neighbours(self, name: str) -> list[str]:
        """The fields that most pages write right before this one, or right after it under a like name."""
        near, boxes = Counter[str](), [one.box for one in _spread(self.dates[name], _CLOSE_LOOK)]
        for box in boxes:
            written = _PARAMETER.findall(box.page.article.wikitext.partition("\n==")[0])
            order = [other for other in dict.fromkeys(written) if other in box.filled]
            if name in order:
                place = order.index(name)
                near.update(other for other in order[place + 1 : place + 2] if other[:_STEM] == name[:_STEM])
                # A rank may stand between a figure and its date.
                near.update(islice(filterfalse(self._is_small, reversed(order[:place])), 1))
        return [other for other, count in near.most_common() if count > len(boxes) / 2]

    def beside(self, name: str) -> list[str]:
        """The figure that this date is named after, or written next to. Sums of money go together."""
        likeness = {
            other: (
                sum(len(word) for word in _NAME_WORD.findall(other.lower()) if word in name.lower()),
                len(found),
            )
            for other, found in self.filled.items()
            if other != name and len(found) >= len(self.dates[name]) / 2
        }
        if namesakes := [
            other for other, (shared, _) in likeness.items() if shared and self.is_sizeable(other)
        ]:
            return [max(namesakes, key=likeness.__getitem__)]
        found = list(filter(self.is_sizeable, self._neighbours(name)))[:1]
        return self.money if found and found[0] in self.money else found

    def under_note(self, name: str) -> list[str]:
        """The sums of money that a footnote dates: it has a set wording, or agrees with dated figures."""
        found = self.dates[name]
        [(wording, count)] = Counter(one.field.value.words for one in found).most_common(1)
        is_note = len(wording) > 1 and count >= len(found) / 2
        return self.money if is_note or any(_in_step(found, other) for other in self.figures.values()) else []


class _Lesson(NamedTuple):
    found: Sequence[Dated]
    dated_by: str = ""


def _dated_by_others(template: _Template) -> dict[str, _Lesson]:
    """Each figure that another field dates. A date that moves on, but with no figure, is there by itself."""
    lessons: dict[str, _Lesson] = {}
    for name, found in sorted(template.dates.items(), key=lambda item: -len(item[1])):
        moves = _moves(found, _plain_date)
        dated = template.changed_with(name, moves)
        if not dated and len(found) >= _MIN_WITHOUT_HISTORY and not _is_event(found):
            dated = template.under_note(name) or template.beside(name)
        for other in dated or ([name] if moves else []):
            if len(template.filled[name]) >= _MIN_DATED * len(template.filled[other]):
                lessons.setdefault(other, _Lesson(found, name))
    return lessons


def _self_dated(template: _Template) -> Iterator[tuple[str, _Lesson]]:
    for name, found in template.figures.items():
        directions = Counter(news for _, _, news in _moves(found, _own_date))
        # A best ranking or time only ever falls, and a best jump is a measure.
        rises = directions[News.ROSE] >= max(1, directions.total() / 5)
        is_likely = len(found) >= _MIN_WITHOUT_HISTORY or directions
        if (rises and template.is_number(name)) or (
            is_likely and template.is_sizeable(name) and not _is_event(found)
        ):
            yield name, _Lesson(found)


def _dating_rules(template: _Template) -> Iterator[Rule]:
    lessons = dict(_self_dated(template)) | _dated_by_others(template)
    money = [name for name in template.money if name in lessons] if lessons else []
    counts = [name for name in lessons if name not in money and template.is_count(name)]
    leaders: dict[str, str] = {}
    for name, (found, dated_by) in lessons.items():
        peers = next((kind for kind in (money, counts) if name in kind), ())
        if name in counts and any(_trails(found, lessons[other].found) for other in peers):
            continue
        terms: dict[str, object] = {"keeps": _YEARLY}
        if name == dated_by:
            dated_by, terms = "", {"stamp": True}
        elif name in money:
            terms["group"] = key(money[0])
        elif name in counts and not any(_in_step(found, lessons[other].found) for other in money):
            leader = leaders.setdefault(dated_by or name, name)
            terms = {"keeps": _CENSUS, "census": True, "group": key(leader)}
        trials = max(len(found), min(len(template.filled[name]), _MAX_PAGES))
        yield template.sample.rule(
            KIND, name, trigger=dated_by, form=DATED, hits=len(found), trials=trials, **terms
        )


def _ending_rules(template: _Template, rules: Sequence[Rule]) -> Iterator[Rule]:
    """A date that few pages have, and that no figure ever outlives, is when their subjects ended."""
    sample, dating = template.sample, {name for rule in rules for name in (rule.field, rule.trigger)}
    context = replace(sample.context, rules=Rulebook(rules))
    outcomes: Mapping[str, list[bool]] = defaultdict(list)
    for name, filled in template.filled.items():
        if name in dating or len(filled) > len(sample.boxes) / 2 or template.given(name):
            continue
        for box, field in _spread(filled, _CLOSE_LOOK):
            if _FOUR_DIGITS.search(_REFERENCE.sub("", field.raw)) and (date := field.value.date):
                years = [one.date.year for one in figures(box, context)]
                outcomes[name] += [max(years) <= date.year + 1] if years else []
    for name, held in outcomes.items():
        if _share(held, bool) >= _MOST:
            yield sample.rule(KIND, name, form=ENDS, hits=sum(held), trials=len(held))


def learn(sample: Sample) -> Iterator[Rule]:
    for name in sorted(sample.live):
        edited = sum(field.was_edited for _, field in sample.fields[name])
        yield sample.rule(KIND, name, form=LIVE, hits=edited, trials=len(sample.fields[name]))
    if len(sample.boxes) >= MIN_PAGES:
        template = _Template(sample)
        rules = list(_dating_rules(template))
        yield from rules
        if any(not template.given(rule.field) for rule in rules):
            yield from _ending_rules(template, rules)

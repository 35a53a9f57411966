"""Learns which fields hold the same measure, from the pages on which their figures agree.

Sisters are matched with each other too, so one that never agrees with us is found through a third.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain, product, starmap
from math import exp
from operator import itemgetter
from typing import NamedTuple

from ...findings.evidence import MIN_PAGES
from ...records import YEAR
from ...wikitext.values import Date, Quantity
from ...wikitext.values.plausibility import distance
from .amounts import NEAREST, TELLING, agree, digits, in_unit_of, is_near, sizes

HOME = ""  # the `wiki` of this wiki's own fields
_MIN_AGREEING = 0.4  # of the pages that give both for one year: a census and an estimate differ
_MIN_SHARE = 0.05  # of the pages that have both; fewer agree by chance
_MAX_FAR = 1 / 3  # of the pages that have both: with more, editors mean several things by a field
_MIN_DATED = 0.6
_MAX_DATES = 50  # fields of one infobox that are tried as the date of its figures
_ROUNDING, _PRICE_SWING = 0.06, 0.15  # as distances; the first is the most that two digits can hide


class Column(NamedTuple):
    """A field of a template of a wiki, or a property of Wikidata."""

    wiki: str
    template: str
    field: str


_Columns = tuple[Column, ...]
_Links = dict[_Columns, dict[_Columns, set[int]]]  # the pages on which two groups agree


class Subject(NamedTuple):
    """What all sources say of one subject."""

    figures: Mapping[Column, Sequence[Quantity]]
    dates: Mapping[Column, Date]
    past: Mapping[Column, Sequence[Quantity]]  # what our own fields once said


class Measure(NamedTuple):
    """One of our fields, and the outside ones that hold the same."""

    own: Column
    others: Sequence[Column]
    loose: Sequence[Column]  # those of them that hold the same only on some pages
    hits: int  # pages on which it agreed with one of them
    trials: int  # pages on which it should have


class Matches(NamedTuple):
    """What the pages of one template teach."""

    measures: Sequence[Measure]
    dated_by: Mapping[Column, str]  # the field that dates a figure with no date of its own
    subjects: Sequence[Subject]  # with those dates filled in


def _same_year(a: Quantity, b: Quantity) -> bool:
    return bool(a.as_of and b.as_of and a.as_of.year == b.as_of.year)


def _is_one_price(a: Quantity, b: Quantity) -> bool:
    """A market value differs from day to day, so that no two wikis have the very same one."""
    if not (a.is_money and a.unit == b.unit and a.as_of and b.as_of and a.as_of.month and b.as_of.month):
        return False
    return 0 < abs(a.as_of.start - b.as_of.start) <= YEAR and distance(a.amount, b.amount) <= _PRICE_SWING


def _match(a: Quantity, b: Quantity) -> bool:
    return (agree(a, b) and min(digits(a), digits(b)) >= TELLING - _same_year(a, b)) or _is_one_price(a, b)


def _agreements(subject: Subject) -> Iterator[tuple[Column, Quantity, Column, Quantity]]:
    """The figures of different wikis that agree more closely than chance would have it."""
    by_size = [
        (size, column, figure)
        for column, figures in (*subject.figures.items(), *subject.past.items())
        for figure in dict.fromkeys(figures)
        for size in sizes(figure)
    ]
    by_size.sort(key=itemgetter(0))
    for index, (small, left, a) in enumerate(by_size):
        limit = small * exp(_PRICE_SWING if a.is_money else _ROUNDING)
        end = min(bisect_right(by_size, limit, key=itemgetter(0)), index + 1 + NEAREST)
        for _, right, b in by_size[index + 1 : end]:
            if left.wiki != right.wiki and _match(a, b):
                yield left, a, right, b


def _without_years(subjects: Sequence[Subject]) -> list[Subject]:
    """Leaves out the figures of fields that mostly hold a year."""
    balance: Counter[Column] = Counter()
    for subject in subjects:
        balance.update({column: 1 if column in subject.dates else -1 for column in subject.figures})

    def kept(figures: Mapping[Column, Sequence[Quantity]]) -> dict[Column, Sequence[Quantity]]:
        return {column: found for column, found in figures.items() if balance[column] <= 0}

    return [subject._replace(figures=kept(subject.figures), past=kept(subject.past)) for subject in subjects]


def _dating_fields(subjects: Sequence[Subject]) -> dict[Column, str]:
    """A field dates a figure if it names the year that other wikis give for the same figure."""
    hits, trials = Counter[tuple[Column, str]](), Counter[tuple[Column, str]]()
    for subject in subjects:
        years, dates = defaultdict(set), defaultdict(list)
        for column, date in subject.dates.items():
            dates[column.wiki, column.template].append((column.field, date))
        for left, a, right, b in _agreements(subject._replace(past={})):
            for column, figure, other in ((left, a, b), (right, b, a)):
                if other.as_of and not figure.as_of:
                    years[column].add(other.as_of.year)
        for column in years:
            for field, date in dates[column.wiki, column.template][:_MAX_DATES]:
                if field != column.field:
                    trials[column, field] += 1
                    hits[column, field] += date.year in years[column]
    found: dict[Column, str] = {}
    for (column, field), count in hits.most_common():
        if count >= max(MIN_PAGES, _MIN_DATED * trials[column, field]):
            found.setdefault(column, field)
    return found


def _dated(subject: Subject, dated_by: Mapping[Column, str]) -> Subject:
    figures = dict(subject.figures)
    for column in figures.keys() & dated_by.keys():
        date = subject.dates.get(column._replace(field=dated_by[column]))
        figures[column] = [figure._replace(as_of=figure.as_of or date) for figure in figures[column]]
    return subject._replace(figures=figures)


class _Groups:
    """Columns that hold one measure. The two groups that agree on the most pages are joined first."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._subjects = subjects
        self._pages: dict[Column, set[int]] = defaultdict(set)
        self._agreeing: dict[Column, dict[Column, set[int]]] = defaultdict(lambda: defaultdict(set))
        for page, subject in enumerate(subjects):
            for column in subject.figures:
                self._pages[column].add(page)
            for left, _, right, _ in _agreements(subject):
                self._agreeing[left][right].add(page)
                self._agreeing[right][left].add(page)

    def _having(self, group: Iterable[Column]) -> set[int]:
        return {page for column in group for page in self._pages[column]}

    def _hits(self, left: Iterable[Column], right: Sequence[Column]) -> set[int]:
        return {page for a, b in product(left, right) for page in self._agreeing[a].get(b, ())}

    def counts(self, left: Sequence[Column], right: Sequence[Column]) -> tuple[int, int]:
        """On how many pages they agree, and on how many they do or give figures for one year."""
        hits = self._hits(left, right)
        misses = 0
        for page in (self._having(left) & self._having(right)) - hits:
            figures = self._subjects[page].figures
            sides = (chain(*(figures.get(column, ()) for column in side)) for side in (left, right))
            misses += any(_same_year(a, b) and in_unit_of(a, b) for a, b in product(*sides))
        return len(hits), len(hits) + misses

    def is_loose(self, own: Column, other: Column) -> bool:
        """Whether the two are often far apart, as all staff are from academic staff."""
        both = self._pages[own] & self._pages[other]
        unlike = (self._subjects[page].figures for page in both - self._hits([own], [other]))
        far = sum(not any(starmap(is_near, product(found[own], found[other]))) for found in unlike)
        return far > _MAX_FAR * len(both)

    def _belong_together(self, left: Sequence[Column], right: Sequence[Column]) -> bool:
        # Two fields of one wiki are the same only as aliases, which no page has both of.
        if any(a.wiki == b.wiki and self._pages[a] & self._pages[b] for a, b in product(left, right)):
            return False
        hits, trials = self.counts(left, right)
        return hits >= max(_MIN_AGREEING * trials, _MIN_SHARE * len(self._having(left) & self._having(right)))

    def joined(self) -> list[_Columns]:
        links: _Links = {(a,): {(b,): pages for b, pages in row.items()} for a, row in self._agreeing.items()}
        queue = sorted((-len(pages), a, b) for a, row in links.items() for b, pages in row.items() if a < b)
        while queue and -queue[0][0] >= MIN_PAGES:
            _, left, right = heappop(queue)
            if left not in links or right not in links or not self._belong_together(left, right):
                continue
            row: dict[_Columns, set[int]] = defaultdict(set)
            for part in (left, right):
                for other, pages in links.pop(part).items():
                    del links[other][part]
                    row[other] |= pages
            del row[right]
            links[left + right] = row
            for other, pages in row.items():
                links[other][left + right] = pages
                heappush(queue, (-len(pages), left + right, other))
        return list(links)


def match(subjects: Sequence[Subject]) -> Matches:
    """Which of our fields hold the same as which outside ones, and which fields date them."""
    subjects = _without_years(subjects)
    dated_by = _dating_fields(subjects)
    subjects = [_dated(subject, dated_by) for subject in subjects]
    groups, measures = _Groups(subjects), []
    for group in groups.joined():
        others = sorted(column for column in group if column.wiki != HOME)
        for own in (column for column in group if column.wiki == HOME and others):
            hits, trials = groups.counts([own], others)
            loose = [other for other in others if groups.is_loose(own, other)]
            measures.append(Measure(own=own, others=others, loose=loose, hits=hits, trials=trials))
    return Matches(measures=measures, dated_by=dated_by, subjects=subjects)

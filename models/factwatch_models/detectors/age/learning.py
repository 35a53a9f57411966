"""Learns from a template's own pages which figures change, what dates them, and which fields end a subject.

Current pages are enough. History, where there is any, proves what they can only suggest.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from statistics import median
from typing import NamedTuple

from ...findings.evidence import MIN_PAGES, Rulebook, Sample
from ...profile import key
from ...records import Rule
from ...wikitext.values import News
from ...wikitext.words import written_words
from ..dating import DATED, ENDS, KIND, LIVE
from .dated_fields import figures
from .survey import (
    CLOSE_LOOK,
    MAX_PAGES,
    MIN_DATED,
    MOST,
    Dated,
    Move,
    Survey,
    is_event,
    moves,
    own_date,
    plain_date,
    share,
    spread,
)

_MIN_WITHOUT_HISTORY = 5  # pages
_STEM = 3  # letters that a figure's name may share with its date's
_NO_DIGITS = str.maketrans("0123456789", " " * 10)
_YEARLY, _CENSUS = 1, 10  # years that figures keep


class _Lesson(NamedTuple):
    """How a field is dated: by another, by itself (""), or in being a date (its own name)."""

    found: Sequence[Dated]
    dated_by: str = ""


def _gaps(first: Sequence[Dated], second: Sequence[Dated]) -> list[int]:
    """On each page that has both, by how many years the second is later."""
    years = {one.box: one.date.year for one in first}
    return [one.date.year - years[one.box] for one in second if one.box in years]


def _in_step(first: Sequence[Dated], second: Sequence[Dated]) -> bool:
    gaps = _gaps(first, second)
    return len(gaps) >= MIN_PAGES and share(gaps, lambda gap: abs(gap) <= 1) >= 2 / 3


def _trails(first: Sequence[Dated], second: Sequence[Dated]) -> bool:
    """As a census stays behind the estimate."""
    gaps = _gaps(first, second)
    return len(gaps) >= MIN_PAGES and median(gaps) >= 1 and share(gaps, lambda gap: gap >= 0) >= MOST


def _changed_with(name: str, moved: Sequence[Move]) -> list[str]:
    """The fields that editors mostly change when they move this date on, the most regular first."""
    together = Counter(
        other
        for box, revision, _ in moved
        for other, field in box.fields.items()
        if other != name and any(one.revision == revision and one.old and one.new for one in field.changes)
    )
    return [other for other, count in together.most_common() if count >= max(MIN_PAGES, len(moved) / 2)]


def _under_note(survey: Survey, name: str) -> list[str]:
    """The sums of money that a footnote dates: it has a set wording, or agrees with dated figures."""
    found = survey.dates[name]
    [(wording, count)] = Counter(one.field.value.words for one in found).most_common(1)
    is_note = len(wording) > 1 and count >= len(found) / 2
    return survey.money if is_note or any(_in_step(found, other) for other in survey.figures.values()) else []


def _namesake(survey: Survey, name: str) -> list[str]:
    """The figure that a date is named after."""

    def likeness(other: str) -> tuple[int, int]:
        shared = (
            word
            for word in written_words(other.lower().translate(_NO_DIGITS))
            if word[2:] and word in name.lower()
        )
        return sum(map(len, shared)), len(survey.filled[other])

    usual = [other for other, filled in survey.filled.items() if len(filled) >= len(survey.dates[name]) / 2]
    alike = [other for other in usual if other != name and likeness(other)[0] and survey.is_sizeable(other)]
    return sorted(alike, key=likeness)[-1:]


def _neighbour(survey: Survey, name: str) -> list[str]:
    """The figure that most pages write just before a date, or after it under a like name; or all money."""

    def is_rank(other: str) -> bool:  # which may stand between the two
        return survey.is_number(other) and not survey.is_count(other)

    near, boxes = Counter[str](), [one.box for one in spread(survey.dates[name], CLOSE_LOOK)]
    for box in boxes:
        order = box.article.field_order(box)
        if name in order:
            place = order.index(name)
            near.update(other for other in order[place + 1 : place + 2] if other[:_STEM] == name[:_STEM])
            near.update(islice(filterfalse(is_rank, reversed(order[:place])), 1))
    found = [
        other for other, count in near.most_common() if count > len(boxes) / 2 and survey.is_sizeable(other)
    ]
    return survey.money if found and found[0] in survey.money else found[:1]


def _dated_by(survey: Survey, name: str) -> list[str]:
    """The figures that a date field dates. One that moves on alone stands for itself."""
    found = survey.dates[name]
    moved = moves(found, plain_date)
    partners = _changed_with(name, moved)
    dated = list(filter(survey.is_sizeable, partners)) or list(filter(survey.is_number, partners))
    if partners:  # a date that moves with a name is the start of a term
        return dated
    if len(found) >= _MIN_WITHOUT_HISTORY and not is_event(found):
        dated = _under_note(survey, name) or _namesake(survey, name) or _neighbour(survey, name)
    return dated or ([name] if moved else [])


def _changes(survey: Survey, name: str) -> bool:
    """Whether a figure that dates itself is a changing one, and no record."""
    found = survey.figures[name]
    directions = Counter(move.news for move in moves(found, own_date))
    # A best ranking or time only ever falls, and a best jump is a measure.
    if directions[News.ROSE] >= max(1, directions.total() / 5) and survey.is_number(name):
        return True
    is_common = len(found) >= _MIN_WITHOUT_HISTORY or bool(directions)
    return is_common and survey.is_sizeable(name) and not is_event(found)


def _lessons(survey: Survey) -> dict[str, _Lesson]:
    lessons: dict[str, _Lesson] = {}
    for name, found in sorted(survey.dates.items(), key=lambda item: -len(item[1])):
        for other in _dated_by(survey, name):
            if len(survey.filled[name]) >= MIN_DATED * len(survey.filled.get(other, ())) > 0:
                lessons.setdefault(other, _Lesson(found, name))
    return {
        name: _Lesson(found) for name, found in survey.figures.items() if _changes(survey, name)
    } | lessons


def _dating_rules(survey: Survey) -> Iterator[Rule]:
    lessons = _lessons(survey)
    money = [name for name in survey.money if name in lessons] if lessons else []
    counts = [name for name in lessons if name not in money and survey.is_count(name)]
    leaders: dict[str, str] = {}
    for name, (found, dated_by) in lessons.items():
        if name in counts and any(_trails(found, lessons[other].found) for other in counts):
            continue
        terms: dict[str, object] = {"keeps": _YEARLY}
        if name == dated_by:
            dated_by, terms = "", {"stamp": True}
        elif name in money:
            terms["group"] = key(money[0])
        elif name in counts and not any(_in_step(found, lessons[other].found) for other in money):
            terms = {
                "keeps": _CENSUS,
                "census": True,
                "group": key(leaders.setdefault(dated_by or name, name)),
            }
        elif dated_by:
            terms["group"] = key(leaders.setdefault(dated_by, name))
        trials = max(len(found), min(len(survey.filled[name]), MAX_PAGES))
        yield survey.sample.rule(
            KIND, name, trigger=dated_by, form=DATED, hits=len(found), trials=trials, **terms
        )


def _ending_rules(survey: Survey, rules: Sequence[Rule]) -> Iterator[Rule]:
    """A date that few pages have, and that their figures do not outlive, is when their subjects ended."""
    sample, dating = survey.sample, {name for rule in rules for name in (rule.field, rule.trigger)}
    context = replace(sample.context, rules=Rulebook(rules))
    for name, filled in survey.filled.items():
        if name in dating or len(filled) > len(sample.boxes) / 2 or survey.given(name):
            continue
        held = [
            max(years) <= date.year + 1
            for box, field in spread(filled, CLOSE_LOOK)
            if field.years and (date := field.value.date)
            if (years := [one.date.year for one in figures(box, context)])
        ]
        if share(held, bool) >= MOST:
            yield sample.rule(KIND, name, form=ENDS, hits=sum(held), trials=len(held))


def learn(sample: Sample) -> Iterator[Rule]:
    for name in sorted(sample.live):
        edited = sum(field.was_edited for _, field in sample.fields[name])
        yield sample.rule(KIND, name, form=LIVE, hits=edited, trials=len(sample.fields[name]))
    if len(sample.boxes) >= MIN_PAGES:
        survey = Survey(sample)
        rules = list(_dating_rules(survey))
        yield from rules
        if any(not survey.given(rule.field) for rule in rules):
            yield from _ending_rules(survey, rules)

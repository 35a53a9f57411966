"""Learns from a template's own pages which figures change, what dates them, and which fields end a subject.

Current pages are enough. History, where there is any, proves what they can only suggest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from statistics import median
from typing import Any

from ...document import Box
from ...findings.evidence import MIN_PAGES, Rulebook, Sample
from ...history.timeline import Step
from ...profile import key
from ...records import Rule
from ...wikitext.values import News
from ...wikitext.words import written_words
from ..dating import DATED, ENDS, KIND, LIVE
from .dated_fields import figures
from .survey import CLOSE_LOOK, MAX_PAGES, MIN_DATED, MOST, Survey, SurveyedField, share, spread

_MIN_WITHOUT_HISTORY = 5  # pages
_STEM = 3  # letters that a figure's name may share with its date's
_NO_DIGITS = str.maketrans("0123456789", " " * 10)
_YEARLY, _CENSUS = 1, 10  # years that figures keep

_Years = Mapping[Box, int]


def _gaps(first: _Years, second: _Years) -> list[int]:
    """On each page that has both, by how many years the second is later."""
    return [year - first[box] for box, year in second.items() if box in first]


def _in_step(first: _Years, second: _Years) -> bool:
    gaps = _gaps(first, second)
    return len(gaps) >= MIN_PAGES and share(gaps, lambda gap: abs(gap) <= 1) >= 2 / 3


def _trails(first: _Years, second: _Years) -> bool:
    """As a census stays behind the estimate."""
    gaps = _gaps(first, second)
    return len(gaps) >= MIN_PAGES and median(gaps) >= 1 and share(gaps, lambda gap: gap >= 0) >= MOST


def _distinct_years(fields: Iterable[SurveyedField]) -> list[_Years]:
    """Many fields have the same years on every page, and need be compared only once."""
    return list({tuple(field.years.items()): field.years for field in fields}.values())


def _changed_with(date: SurveyedField, moves: Sequence[tuple[Box, Step]]) -> list[str]:
    """The fields that editors mostly change when they move this date on, the most regular first."""
    together = Counter(
        name
        for box, step in moves
        for name, field in box.fields.items()
        if name != date.name and field.was_edited
        if any(change.revision == step.revision and change.old and change.new for change in field.changes)
    )
    return [name for name, count in together.most_common() if count >= max(MIN_PAGES, len(moves) / 2)]


def _under_note(survey: Survey, date: SurveyedField) -> list[SurveyedField]:
    """The sums of money that a footnote dates: it has a set wording, or agrees with dated figures."""
    [(wording, count)] = Counter(box.fields[date.name].value.words for box in date.years).most_common(1)
    is_note = len(wording) > 1 and count >= len(date.years) / 2
    agrees = (_in_step(date.years, figure.years) for figure in survey.figures)
    return survey.money() if is_note or any(agrees) else []


def _namesake(survey: Survey, date: SurveyedField) -> list[SurveyedField]:
    """The figure that a date is named after."""

    def likeness(field: SurveyedField) -> int:
        words = written_words(field.name.lower().translate(_NO_DIGITS))
        return sum(len(word) for word in words if word[2:] and word in date.name.lower())

    usual = (field for field in survey.fields.values() if len(field.filled) >= len(date.years) / 2)
    alike = (field for field in usual if field is not date and likeness(field) and field.is_sizeable)
    return sorted(alike, key=lambda field: (likeness(field), len(field.filled)))[-1:]


def _neighbour(survey: Survey, date: SurveyedField) -> list[SurveyedField]:
    """The figure that most pages write just before a date, or after it under a like name; or all money."""
    near, boxes = Counter[SurveyedField](), spread(list(date.years), CLOSE_LOOK)
    for box in boxes:
        if date in (order := [survey.fields[name] for name in box.article.field_order(box)]):
            place, stem = order.index(date), date.name[:_STEM]
            near.update(field for field in order[place + 1 : place + 2] if field.name[:_STEM] == stem)
            # A rank may stand between the two.
            before = (field for field in reversed(order[:place]) if field.is_count or not field.is_number)
            near.update(islice(before, 1))
    found = [field for field, count in near.most_common() if count > len(boxes) / 2 and field.is_sizeable]
    return survey.money() if survey.money(found[:1]) else found[:1]


def _dated_by(survey: Survey, date: SurveyedField) -> list[SurveyedField]:
    """The figures that a date field dates. One that moves on alone stands for itself."""
    moves, dated = date.moves(), []
    if partners := [survey.fields[name] for name in _changed_with(date, moves)]:
        # A date that moves with a name is the start of a term.
        dated = [field for field in partners if field.is_sizeable]
        return dated or [field for field in partners if field.is_number]
    if len(date.years) >= _MIN_WITHOUT_HISTORY and not date.is_event():
        dated = _under_note(survey, date) or _namesake(survey, date) or _neighbour(survey, date)
    return dated or ([date] if moves else [])


def _changes(figure: SurveyedField) -> bool:
    """Whether a figure that dates itself is a changing one, and no record."""
    directions = Counter(step.news for _, step in figure.moves())
    # A best ranking or time only ever falls, and a best jump is a measure.
    if directions[News.ROSE] >= max(1, directions.total() / 5) and figure.is_number:
        return True
    is_common = len(figure.years) >= _MIN_WITHOUT_HISTORY or bool(directions)
    return is_common and figure.is_sizeable and not figure.is_event()


def _dating_fields(survey: Survey) -> dict[SurveyedField, SurveyedField]:
    """Each changing field, with the one that holds its date. That may be itself."""
    dated: dict[SurveyedField, SurveyedField] = {}
    for date in survey.dates:
        for field in _dated_by(survey, date):
            if len(date.filled) >= MIN_DATED * len(field.filled) > 0:
                dated.setdefault(field, date)
    return {figure: figure for figure in survey.figures if _changes(figure)} | dated


def _dating_rules(sample: Sample, survey: Survey) -> Iterator[Rule]:
    if not (dates := _dating_fields(survey)):
        return
    money = {field: dates[field] for field in survey.money(dates)}
    counts = {field: date for field, date in dates.items() if field not in money and field.is_count}
    money_years, count_years = _distinct_years(money.values()), _distinct_years(counts.values())
    leaders: dict[SurveyedField, str] = {}
    for field, date in dates.items():
        if field in counts and any(_trails(date.years, other) for other in count_years):
            continue
        terms: dict[str, Any] = {"keeps": _YEARLY}
        if field is date and date.is_date:
            terms = {"stamp": True}
        elif field in money:
            terms["group"] = key(next(iter(money)).name)
        elif field in counts and not any(_in_step(date.years, other) for other in money_years):
            terms = {"keeps": _CENSUS, "census": True, "group": key(leaders.setdefault(date, field.name))}
        elif field is not date:
            terms["group"] = key(leaders.setdefault(date, field.name))
        hits, trigger = len(date.years), "" if field is date else date.name
        trials = max(hits, min(len(field.filled), MAX_PAGES))
        yield sample.rule(KIND, field.name, hits, trials, trigger=trigger, form=DATED, **terms)


def _ending_rules(sample: Sample, survey: Survey, rules: Sequence[Rule]) -> Iterator[Rule]:
    """A date that few pages have, and that their figures do not outlive, is when their subjects ended."""
    dating = {name for rule in rules for name in (rule.field, rule.trigger)}
    context = replace(sample.context, rules=Rulebook(rules))
    last_year = cache(lambda box: max((dated.date.year for dated in figures(box, context)), default=None))
    for name, surveyed in survey.fields.items():
        if name in dating or len(surveyed.filled) > len(sample.boxes) / 2 or surveyed.profile:
            continue
        held = [
            year <= date.year + 1
            for field in spread(surveyed.filled, CLOSE_LOOK)
            if field.years and (date := field.value.date) and (year := last_year(field.box)) is not None
        ]
        if share(held, bool) >= MOST:
            yield sample.rule(KIND, name, form=ENDS, hits=sum(held), trials=len(held))


def learn(sample: Sample) -> Iterator[Rule]:
    """The rules for a template's fields that vary, that are dated, and that end a subject."""
    for name in sorted(sample.live):
        edited = sum(field.was_edited for field in sample.fields[name])
        yield sample.rule(KIND, name, form=LIVE, hits=edited, trials=len(sample.fields[name]))
    if len(sample.boxes) >= MIN_PAGES:
        survey = Survey(sample)
        rules = list(_dating_rules(sample, survey))
        yield from rules
        if any(not survey.fields[rule.field].profile for rule in rules):
            yield from _ending_rules(sample, survey, rules)

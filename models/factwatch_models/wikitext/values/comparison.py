"""Whether two values say the same, and what is new if they do not."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from ..words import words_of
from .types import Date, Kind, Quantity, Span, Value
from .units import convert

T = TypeVar("T")

_MAX_ROUNDING = 0.05  # of the amount; nobody restates 1.4 billion as 1 billion
_NOISE = 1e-3  # of the last digit; binary fractions are not exact
_VERSION = re.compile(r"(\d{1,4})\.(\d{1,3})\b")
_MAX_VERSION_STEP = 3  # 3.9 to 3.12
_MIN_TYPO = 5  # letters; a slip in a shorter word makes another word
_LONG_WORD = 9  # letters; such a word may have two slips
_NUMBERING = re.compile(r".*\d.*|[ivxl]+")
_REMARK = re.compile(r"[(\n].*", re.S)
_QUALIFIER = re.compile(r" \(.*|, .*|#.*")  # of a title: "Paris, Texas"


class Comparison(StrEnum):
    """Whether two values say the same."""

    SAME = "same"
    DIFFERENT = "different"
    INCOMPARABLE = "incomparable"


class News(StrEnum):
    """How an update changed a value."""

    ROSE = "rose"
    FELL = "fell"
    LATER = "later"  # a newer date, or the same figure at a newer date
    EARLIER = "earlier"
    GREW = "grew"  # a list has more items
    REPLACED = "replaced"  # also for a span that was closed


class _Change(NamedTuple):
    news: News | None
    comparison: Comparison = Comparison.DIFFERENT


_SAME, _UNSURE = _Change(None, Comparison.SAME), _Change(None, Comparison.INCOMPARABLE)
_ROSE, _FELL, _LATER, _EARLIER = map(_Change, (News.ROSE, News.FELL, News.LATER, News.EARLIER))
_GREW, _REPLACED = _Change(News.GREW), _Change(News.REPLACED)
_PRESENT = Span(None)


def compare(a: Value, b: Value) -> Comparison:
    """SAME for a new reference or a respelling; DIFFERENT for the same figure at another date."""
    return _change(a, b).comparison


def news(old: Value, new: Value) -> News | None:
    """What an update tells; None if nothing, or if it cannot be told."""
    return _change(old, new).news


def closes(old: Value, new: Value) -> bool:
    """Whether an update gives an end to a span that was open."""
    if not (old.span and old.span.is_open):
        return False
    if not old.span.start:
        return bool(new.date)
    spans = [item.span for item in new.items or [new] if item.span and item.span.start]
    return any(span.end and span.start and span.start.agrees(old.span.start) for span in spans)


def compare_quantities(a: Quantity, b: Quantity) -> Comparison:
    """Compares the amounts, whatever their dates. Units are converted, and either may be rounded."""
    converted = convert(b, a.unit)
    if converted is None:
        return Comparison.INCOMPARABLE
    is_same = _is_within_rounding(a, converted, _step(a), _step(converted), a.unit != b.unit)
    return Comparison.SAME if is_same else Comparison.DIFFERENT


def _is_within_rounding(a: Quantity, b: Quantity, step: float, other_step: float, converted: bool) -> bool:
    """For figures in one unit, each rounded to its step."""
    fine, coarse = (step, other_step) if step < other_step else (other_step, step)
    # Two figures of the same precision are both as they were meant; but a conversion rounds twice.
    slack = 0.5 * (fine + coarse if converted else coarse * (fine != coarse))
    if abs(a.amount - b.amount) <= slack + _NOISE * fine:
        return True
    return b.alternative == a.amount or (a.alternative is not None and a.alternative in b.readings)


def agrees(value: Value, stated: Value) -> bool:
    """Whether other words, such as a sentence's, give a value: its date, its figure or its name.

    They may be more or less exact. A figure without a unit takes the other's, since a field's unit is
    often in its name.
    """
    if value.date and stated.date:
        return value.date.agrees(stated.date)
    if value.quantity and stated.quantity:
        return same_amount(value.quantity, stated.quantity)
    names = (words_of(_REMARK.sub("", side.text)) for side in (value, stated))
    return bool(value.text) and next(names) == next(names)


def same_amount(a: Quantity, b: Quantity) -> bool:
    """Whether two figures agree, give or take a unit that only one of them has."""
    if not (a.unit and b.unit):
        a, b = a._replace(unit=""), b._replace(unit="")
    return compare_quantities(a, b) is Comparison.SAME


def _step(quantity: Quantity) -> float:
    """The precision; that of "about 48,000" is a thousand."""
    step, amount = quantity.precision, abs(quantity.amount)
    while quantity.approximate and 0 < step * 10 < amount and amount % (step * 10) == 0:
        step *= 10
    return step


def _change(old: Value, new: Value) -> _Change:
    if old.kind is Kind.UNREAD or new.kind is Kind.UNREAD:
        return _UNSURE
    change = _SAME if old.text == new.text and old.links == new.links else _visible_change(old, new)
    return _UNSURE if old.unknown_templates != new.unknown_templates and change == _SAME else change


def _visible_change(old: Value, new: Value) -> _Change:
    kinds = old.kind, new.kind
    if old.span or new.span:
        if closes(old, new) or closes(new, old):
            return _REPLACED
        if _PRESENT in (old.span, new.span) and not (old.span and new.span) and Kind.LIST not in kinds:
            return _REPLACED  # a name in place of "incumbent"
    if old.date and new.date and not (old.quantity and new.quantity and Kind.QUANTITY in kinds):
        if redated := _readings_change(old.date_readings or [old.date], new.date_readings or [new.date]):
            return redated
        # Words beside the date may be a month that is not known, or a result.
        return _REPLACED if _words_change(old.words, new.words) == _REPLACED else _SAME
    if old.quantity and new.quantity:
        change = _figure_change(old, new, old.quantity, new.quantity)
        if change != _SAME or Kind.LIST not in kinds:
            return change
    if old.entity and new.entity:
        return _entity_change(old, new)
    return _parts_change(old, new)


def _date_change(old: Date | None, new: Date | None) -> _Change | None:
    if not old or not new or old.agrees(new):
        return None
    return _LATER if new > old else _EARLIER


def _readings_change(old: Sequence[Date], new: Sequence[Date]) -> _Change | None:
    """For dates that may each have two readings, in order: None if any of them agree."""
    if len(old) == len(new) == 1:
        return _date_change(old[0], new[0])
    if any(was.agrees(now) for was in old for now in new):
        return None
    earliest, latest = _date_change(old[0], new[0]), _date_change(old[-1], new[-1])
    return earliest if earliest == latest else _REPLACED


def _figure_change(old: Value, new: Value, was: Quantity, now: Quantity) -> _Change:
    converted = convert(now, was.unit)
    redated = _date_change(was.as_of, now.as_of)
    if converted is None:
        return redated or _UNSURE
    before, after = was.amount, converted.amount
    if was.alternative or now.alternative:  # of two readings, the ones nearest to each other are meant
        before, after = min(
            ((before, after) for before in was.readings for after in converted.readings),
            key=lambda pair: abs(pair[0] - pair[1]) / (abs(pair[0]) + abs(pair[1]) or 1),
        )
    # Each at its last digit, even if it is approximate.
    is_same = _is_within_rounding(was, converted, was.precision, converted.precision, was.unit != now.unit)
    if is_same and was.unit == now.unit and before != after:
        is_far = abs(after - before) > _MAX_ROUNDING * abs(before)
        is_same = not redated and not (is_far and not (was.as_of and now.as_of))
    if is_same:
        return redated or _SAME
    if _is_next_version(old.text, new.text):
        return _REPLACED
    return _ROSE if after > before else _FELL


def _is_next_version(old: str, new: str) -> bool:
    """As 3.10 is after 3.9."""
    if not ((was := _VERSION.match(old)) and (now := _VERSION.match(new))):
        return False
    if was[1] != now[1] or len(now[2]) <= len(was[2]) or now[2].startswith("0"):
        return False
    return 0 < int(now[2]) - int(was[2]) <= _MAX_VERSION_STEP


def _entity_change(old: Value, new: Value) -> _Change:
    titles = [_QUALIFIER.sub("", value.entity).casefold() for value in (old, new)]
    if old.entity != new.entity:
        words = _words_change(old.words, new.words)
        numbers = [re.findall(r"\d+", value.entity) for value in (old, new)]
        if all(numbers) and numbers[0] != numbers[1]:  # the page of another season
            return _REPLACED
        if titles[0] != titles[1] and sorted(old.words) != sorted(new.words):
            return _UNSURE if words == _SAME else words
        if titles[0] == titles[1] and all(_QUALIFIER.search(value.entity) for value in (old, new)):
            return words
    return _numbers_change(old, new) or _SAME


def _parts_change(old: Value, new: Value) -> _Change:
    """For lists and text, whose order does not matter."""
    if change := _numbers_change(old, new):
        return change
    are_links = all(item.entity for value in (old, new) for item in value.items or [value])
    if are_links and sorted(old.links) == sorted(new.links):
        return _SAME
    words = _words_change(old.words, new.words)
    has_as_many = (len(old.figures), len(old.dates)) == (len(new.figures), len(new.dates))
    if words.news or (words == _SAME and has_as_many):
        return words
    gone, come = _beyond(old.words, new.words), _beyond(new.words, old.words)
    if _count(new) > _count(old) and not gone:
        return _GREW
    return _Change(None) if _count(new) < _count(old) and not come else _UNSURE


def _beyond(these: Sequence[T], those: Sequence[T]) -> list[T]:
    """What is left of these when each of those has taken one like it."""
    counts: dict[T, int] = {}
    for part in those:
        counts[part] = counts.get(part, 0) + 1
    left = []
    for part in these:
        if counts.get(part):
            counts[part] -= 1
        else:
            left.append(part)
    return left


def _count(value: Value) -> int:
    """Its items, be they on lines or between commas."""
    return sum(item.text.count(", ") + 1 for item in value.items or [value])


def _numbers_change(old: Value, new: Value) -> _Change | None:
    """None if all figures and dates of one value are among the other's, and none of the dates is newer."""
    is_newer = old.dates and new.dates and max(new.dates).year > max(old.dates).year
    figures, dates = sorted((old.figures, new.figures), key=len), sorted((old.dates, new.dates), key=len)
    left = _beyond(figures[1], figures[0])
    for figure in _beyond(*figures):
        verdicts = [compare_quantities(figure, other) for other in left]
        if Comparison.SAME not in verdicts:
            is_respelled = any(figure.amount == other.amount for other in left)
            return _UNSURE if is_respelled else _REPLACED
        del left[verdicts.index(Comparison.SAME)]
    if not all(any(date.agrees(other) for other in dates[1]) for date in dates[0]):
        return _GREW if is_newer and len(new.dates) > len(old.dates) else _REPLACED
    if old.kind is new.kind is Kind.SPAN and all(dates) and _date_change(old.dates[0], new.dates[0]):
        return _REPLACED
    return _GREW if is_newer else None


def _words_change(old: Sequence[str], new: Sequence[str]) -> _Change:
    gone, come = _beyond(old, new), _beyond(new, old)
    if "".join(gone) == "".join(come) or (len(gone) == len(come) and all(map(_is_typo, gone, come))):
        return _SAME
    # A fuller name, or a translation, as when a page was copied from another wiki.
    if not gone or not come or _scripts(gone) != _scripts(come):
        return _UNSURE
    # Another transliteration. Two different names are seldom alike in each of their words.
    if len(gone) == len(come) > 1 and all(map(_is_alike, gone, come)):
        return _UNSURE
    return _REPLACED


def _is_typo(old: str, new: str) -> bool:
    if old[0] != new[0] or _NUMBERING.fullmatch(old) or _NUMBERING.fullmatch(new):
        return False
    length = min(len(old), len(new))
    if length < _MIN_TYPO:
        return length > 3 and sorted(old) == sorted(new) and OSA.distance(old, new) == 1
    return OSA.distance(old, new) <= 1 + (length >= _LONG_WORD)


def _is_alike(old: str, new: str) -> bool:
    return not _NUMBERING.fullmatch(old) and OSA.distance(old, new) * 2 <= min(len(old), len(new))


def _scripts(words: Iterable[str]) -> set[str]:
    scripts = {unicodedata.name(word[0], "").partition(" ")[0] for word in words if word[0].isalpha()}
    return scripts or {"LATIN"}

"""Ways to put another figure where a field's wikitext has one, in the same style. The best comes first."""

import re
from collections.abc import Iterator
from itertools import product
from math import copysign, floor, log10
from typing import NamedTuple

from ..languages import cldr
from ..wikitext.data import table
from ..wikitext.formats import format_name
from ..wikitext.values import Quantity, Value, ValueReader
from ..wikitext.values.figures import FigureMatch
from ..wikitext.values.numerals import normalized, numeral
from ..wikitext.values.wording import decimals
from .markup import Offsets, in_digits_of, replaced, searchable, templates_in

_MAX_DECIMALS = 3  # after a scale word, unless the page has more
_MAX_PLACES = 10
_MIN_DIGITS = 3  # of a rounded figure
_SPACE = r"(?:[ '’٬]|\0+|\{\{\w+\}\})"  # an entity is blanked
_MINUS = re.compile(r"(?:[-–−]|&minus;) ?(?=[^\s\d()]{0,30} ?\Z)")
_ORDINAL = re.compile(r"^(?:st|nd|rd|th)\b")
_CURRENCY = re.compile(r"(?:[A-Z]{0,3}[$€£¥₹₩] ?|\[\[[^\[\]]*\]\] ?|\{\{[^{}|]*(?:\||\}\} ?))?\Z")


class ShownFigure(NamedTuple):
    """A value's main figure as readers see it."""

    figure: FigureMatch
    line: str

    @property
    def digits(self) -> str:
        """The numeral, with its marks."""
        return self.line[slice(*self.figure.digits)]

    @property
    def scale_words(self) -> str:
        """What follows the numeral up to the unit, with any smaller parts, as in "억 9,000만"."""
        return self.line[self.figure.digits[1] : self.figure.unit_start]


def main_figure(value: Value, reader: ValueReader) -> ShownFigure | None:
    """Where a value's main figure stands in its plain text; None if it is not found there."""
    scanner, found = reader.scanner, []
    for item in value.items or [value]:
        line = normalized(item.text.replace("\n", " "))
        scan = scanner.scan(line)
        years = (scanner.figure_at(line, date.start) for date in scan.dates if date.is_bare)
        found += [ShownFigure(figure, line) for figure in (*scan.figures, *years) if figure]
    main = value.quantity
    alike = [shown for shown in found if main and abs(shown.figure.quantity.amount) == abs(main.amount)]
    return max(alike, key=lambda shown: shown.figure.quantity == main, default=None)


def as_rounded_as(old: Quantity, new: Quantity) -> Quantity:
    """An exact amount, rounded where the page rounds. It keeps at least three digits."""
    step, size = old.precision, abs(new.amount)
    if size:
        digits = floor(log10(size)) + 1
        scale = 10.0 ** ((digits - 1) // 3 * 3)
        if step > 1 and scale > abs(old.amount):  # it gets the next scale word
            step = max(step, scale / 10**_MAX_DECIMALS)
        if size % step:
            step = min(step, 10.0 ** (digits - _MIN_DIGITS))
    return new._replace(
        amount=round(copysign(floor(size / step + 0.5 + 1e-9) * step, new.amount), 10), precision=step
    )


def places(wikitext: str, old: ShownFigure, reader: ValueReader) -> list[Offsets]:
    """Where the figure's numeral may be in the wikitext."""
    runs = map(re.escape, re.findall(r"\d+", old.digits))
    digits = r"\.?" * old.digits.startswith(".") + rf"(?:[.,٫]|{_SPACE})".join(runs)
    matches = re.finditer(rf"(?<![\d.,]){digits}(?![.,]?\d)", searchable(wikitext, reader.formats))
    return [match.span() for match in matches][:_MAX_PLACES]


def refigured(
    wikitext: str, place: Offsets, old: ShownFigure, new: Quantity, reader: ValueReader
) -> Iterator[tuple[str, int]]:
    """The new wikitext, and where the new numeral ends in it."""
    model = wikitext[slice(*place)]
    head = wikitext[: place[0]]
    is_bare = model == wikitext or head.endswith(("|", ":", "="))  # a template may calculate with it
    if old.figure.quantity.amount < 0 <= new.amount:
        head = _MINUS.sub("", head)
    elif new.amount < 0 <= old.figure.quantity.amount:
        at = len(head) - len(match[0] if (match := _CURRENCY.search(head)) else "")
        head = f"{head[:at]}{'-' if is_bare and at == len(head) else '−'}{head[at:]}"
    for scale, tail in _scales(wikitext[place[1] :], old, abs(new.amount), reader):
        for text in _numerals(model, old, new, scale, "" if is_bare and head else reader.language, is_bare):
            yield head + text + _ORDINAL.sub(_ordinal_ending(round(new.amount)), tail), len(head + text)


def _ordinal_ending(number: int) -> str:
    return {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number % 100 not in (11, 12, 13) else 0, "th")


def _scales(tail: str, old: ShownFigure, amount: float, reader: ValueReader) -> Iterator[tuple[float, str]]:
    """Each scale that the new figure could have, and the wikitext after its numeral."""
    scale, word = old.figure.scale, old.scale_words.strip()
    is_usual = 1 <= abs(old.figure.quantity.amount) / scale < 1000  # else the page keeps to its scale word
    if smaller_parts := re.search(r" ?\d.*", word):
        tail = tail.replace(smaller_parts[0], "", 1)
    elif scale > 1 and not 1 <= amount / scale < 1000 and (is_usual or amount / scale < 0.1):
        fitting = scale * 1000 if amount > scale else scale / 1000
        other = reader.lexicon.scale_like(word, fitting)
        match = re.match(rf"(?:\s|&nbsp;|\{{\{{\w+\}}\}})*({re.escape(word)})", tail)
        if other and fitting >= 1e6 and match:
            yield fitting, replaced(tail, match.span(1), other)
    yield scale, tail


def _numerals(
    model: str, old: ShownFigure, new: Quantity, scale: float, language: str, is_bare: bool
) -> Iterator[str]:
    decimal, group = _marks(model, old)
    usual_decimal, usual_group = cldr.marks(language)
    was = abs(old.figure.quantity.amount) / old.figure.scale
    if not group and was < 1000 and not is_bare:  # the old figure was too small to tell
        group = usual_group.replace("\u202f", " ").replace("\xa0", " ")
    amount = abs(new.amount) / scale
    shown = decimals(old.figure.quantity.precision / old.figure.scale)
    given = decimals(new.precision / scale)
    # Zeros that only pad an exact amount are left out, and so are digits beyond the page's habit.
    needed = next((count for count in range(given) if abs(round(amount, count) - amount) < 1e-9), given)
    wanted = (
        given
        if given <= _MAX_DECIMALS and scale > 1 and (needed or shown)
        else max(needed, min(given, shown))
    )
    count = min(wanted, max(shown, _MAX_DECIMALS)) if scale > 1 else wanted
    is_indian = re.search(r"\d,\d\d,\d{3}", normalized(model))
    grouping = r"(?<=\d)(?=(?:\d\d)*\d{3}$)" if is_indian else r"(?<=\d)(?=(?:\d{3})+$)"
    marks = dict.fromkeys(mark for mark in (decimal, usual_decimal, ".", ",") if mark and mark != group)
    for digits in count, count + 1:  # one more, where "1.234" would be misread
        whole, *fraction = f"{amount:.{digits}f}".split(".")
        parts = re.sub(grouping, "\0", whole), *fraction
        for mark, between in product(marks, dict.fromkeys((group, ""))):
            yield in_digits_of(model, mark.join(parts)).replace("\0", between)


def _marks(model: str, old: ShownFigure) -> tuple[str, str]:
    """The decimal mark and the mark between groups in a numeral's wikitext; "" for one that it lacks."""
    marks = re.findall(r"(?:&#?\w+;|\D)+", model)
    parsed = numeral(old.digits)
    is_whole = not parsed or not parsed.fraction or old.figure.quantity.precision >= old.figure.scale
    decimal = "" if is_whole or re.search(r"\d", old.scale_words) or not marks else marks.pop()
    return decimal, marks[0] if marks else ""


def arrows_in(wikitext: str) -> list[tuple[int, str]]:
    """Each trend arrow's offset, and its sign or its template's name."""
    trends = table("formats")["trends"]
    arrows = [(match.start(), match[0]) for match in re.finditer("[▲▼▬]", wikitext)]
    arrows += [
        (wikitext.index(template.name, start), template.name)
        for start, template in templates_in(wikitext)
        if template.name in wikitext[start:]
    ]
    return sorted(arrow for arrow in arrows if any(format_name(arrow[1]) in names for names in trends))


def with_trend(wikitext: str, end: int, move: float | None) -> str:
    """Turns the last arrow before this offset, or else the next, to show a move. None removes it."""
    trends, arrows = table("formats")["trends"], arrows_in(wikitext)
    for start, name in [arrow for arrow in arrows if arrow[0] < end][-1:] or arrows[:1]:
        if move is None:
            sign = re.compile(rf"(?:\{{\{{\s*{re.escape(name)}[^{{}}]*\}}\}}|[▲▼▬])(?: |&nbsp;)*")
            arrow = next((found for found in sign.finditer(wikitext) if found.end() > start), None)
            return replaced(wikitext, arrow.span(), "").strip() if arrow else wikitext
        direction = 0 if move > 0 else 1 if move < 0 else 2
        turned = next(names for names in trends if format_name(name) in names)[direction]
        if turned != format_name(name):
            turned = turned.capitalize() if name[0].isupper() else turned
            return replaced(wikitext, (start, start + len(name)), turned)
    return wikitext

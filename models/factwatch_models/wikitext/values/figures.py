"""Figures in plain text with ASCII digits: a number with its sign, scale words, and unit or currency."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...languages import ENGLISH, cldr
from ..plain import UNKNOWN
from ..words import WORD_CHAR, tokens_of
from . import units
from .lexicon import Lexicon, lexicon
from .numerals import NUMERAL, Numeral, numeral
from .phrases import Phrases, is_letter
from .types import FoundFigure, Quantity, is_currency

_WORD_AFTER = re.compile(rf"(?: ?/ ?|[ -]?)((?!\d)(?:{WORD_CHAR}|[£¥\u20a0-\u20cf])+)")
_EXPONENT = re.compile(r"(?: ?[×x·] ?10\^|[eE](?=[-+−]?\d\d?\b))([-+−]?\d\d?)(?!\d)")
_FRACTION = re.compile(r"\+(\d{1,2})/([1-9]\d?)(?!\d)| ?([½¼¾])")
_FRACTIONS = {"½": 0.5, "¼": 0.25, "¾": 0.75}
_MINUS = re.compile(r"(?:(?<![\w)%\]/.,+-])(?<![\d%)] )[-–]|(?<![\d)%])−|^− )\Z")
_WORD_NEXT = re.compile(r" [\w\0]")
_SPELLED_PART = re.compile(rf"[ -]({WORD_CHAR}+)")
_LAST_PART = re.compile(r"\d\d(?:$| \()")
_MAX_PARTS = 4  # of "1조 2,820억 9,000만" or "1 h 2 min 3 s"


class FigureMatch(NamedTuple):
    """A figure with the offsets of its parts in a line."""

    start: int
    end: int
    quantity: Quantity
    digits: tuple[int, int]  # the offsets of its first numeral
    scale: float  # what the words after that numeral multiply it by
    unit_start: int  # where the numerals and scale words end
    is_marked: bool  # whether a sign, a scale word or a known unit shows that it is no year


def _exact(number: float) -> float:
    """Without the error of binary fractions: 1.1 lakh crore is a whole number."""
    return number if number.is_integer() and abs(number) < 1e15 else float(f"{number:.15g}")


class FigureFinder:
    """Finds the figures of one language."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._decimal, self._group = cldr.marks(lexicon.code)
        self._scales, self._letters = Phrases(lexicon.scale_words), Phrases(lexicon.mapped("letters"))
        self._currencies = Phrases(lexicon.currencies)
        self._gap = re.compile(rf"\.? ?(?:{lexicon.any_of('joins')} ?)?|-")
        self._ordinal = re.compile(rf"(?!(?<=[02-9])st|(?<=11)st){lexicon.any_of('ordinals')}(?!\w)")

    def find(self, text: str, position: int = 0) -> Iterator[FigureMatch]:
        """The figures from an offset on, in order."""
        floor = position
        while match := NUMERAL.search(text, position):
            position = match.end()
            if figure := self.at(text, match, floor):
                floor = position = figure.end
                yield figure

    def count(self, digits: str) -> Quantity | None:
        """A numeral with nothing beside it."""
        written = numeral(digits)
        return written and self._quantity(written, self._is_grouped(written, 1.0, ""), 1.0, "")

    def may_be_marked(self, text: str, start: int, end: int) -> bool:
        """False if no sign, scale or unit stands beside a number. It costs far less than `at`."""
        after = end + text.startswith((" ", "-"), end)
        if self._lexicon.units.after(text, after) or self._scales.after(text, after):
            return True
        has_ending = self._ordinal.match(text, end) or self._letters.after(text, after)
        return bool(has_ending) or self._before(text, start, 0)[0] < start

    def at(self, text: str, match: re.Match[str], floor: int = 0) -> FigureMatch | None:
        """The figure around a numeral, beginning no earlier than `floor`. None in a code such as "A380"."""
        written = numeral(match[0])
        start, sign, currency = self._before(text, match.start(), floor)
        is_code = not currency and _ends_word(text[max(floor, match.start() - 2) : match.start()])
        if written is None or is_code:
            return None
        if ordinal := self._ordinal.match(text, match.end()):
            rank = Quantity(written.as_grouped, self._unknown_word(text, ordinal.end()))
            return FigureMatch(match.start(), ordinal.end(), rank, match.span(), 1, match.end(), True)
        end, fraction, power = self._tail(text, match.end())
        if not currency and text.startswith(("$", "€", "£"), end):  # "15$ million"
            currency, end = self._unit(text, end) or ("", end)
        scale, end = self._scale(text, end, has_currency=bool(currency), is_decimal=bool(written.fraction))
        if scale > 1e9 and "." in match[0] and self._decimal == ",":
            # A French "billion" is 10^12, but a decimal point shows a figure copied from English.
            word = text[match.end() : end].strip().lower()
            scale = min(scale, lexicon(ENGLISH).scale_words.get(word, scale))
        rest, step, unit_start = self._smaller_parts(text, end, scale)
        unit, end, is_known = self._unit_after(text, unit_start, currency, after_scale=scale > 1)
        is_marked = bool(sign < 0 or currency or scale * power != 1 or is_known)
        if unit and not is_marked and text[end].isalpha() and any(map(str.isdigit, unit[:-1])):
            return None  # a code such as "7F01"
        is_grouped = bool(rest) or self._is_grouped(written, scale, unit)
        quantity = self._quantity(written, is_grouped, scale * power, unit)
        if fraction or rest or sign < 0:
            quantity = quantity._replace(
                amount=_exact(sign * (quantity.amount + fraction * scale + rest)),
                precision=step or quantity.precision / (4 if fraction else 1),
                alternative=None if rest or not quantity.alternative else sign * quantity.alternative,
            )
        quantity, end = self._smaller_units(text, end, quantity)
        if self._is_approximate(text, start, end):
            quantity = quantity._replace(approximate=True)
        return FigureMatch(start, end, quantity, match.span(), scale * power, unit_start, is_marked)

    def _before(self, text: str, start: int, floor: int) -> tuple[int, int, str]:
        """Where the figure starts, its sign, and the currency that stands before it."""
        if start == floor or text.endswith(("(", ", "), 0, start):
            return start, 1, ""
        minus = _MINUS.search(text, max(floor, start - 2), start)
        start, sign = (minus.start(), -1) if minus else (start, 1)
        gap = text[max(floor, start - 2) : start]
        end = start - len(gap) + len(gap.removesuffix(" ").removesuffix("."))
        found = self._currencies.before(text, end)
        if not found or found[1] < floor:
            return start, sign, UNKNOWN if UNKNOWN in gap else ""
        currency, start = found
        minus = _MINUS.search(text, max(floor, start - 2), start)
        return (minus.start(), -1, currency) if minus else (start, sign, currency)

    def _unit_after(self, text: str, start: int, currency: str, after_scale: bool) -> tuple[str, int, bool]:
        """Given the currency before the number: the unit, its end, and whether a known one follows."""
        found = self._unit(text, start, after_scale)
        if found and (not currency or is_currency(found[0])):
            unit, end = found
            return currency if currency and unit == "USD" else unit, end, True  # "CA$5 million dollars"
        word = "" if currency and after_scale else self._unknown_word(text, start)
        return f"{currency.lower()} {word}".strip() if word else currency, start, False

    @staticmethod
    def _tail(text: str, end: int) -> tuple[int, float, float]:
        """The end of a numeral with its fraction or exponent, the fraction, and the power of ten."""
        if exponent := _EXPONENT.match(text, end):
            return exponent.end(), 0, 10.0 ** int(exponent[1].replace("−", "-"))
        if fraction := _FRACTION.match(text, end):
            part = _FRACTIONS[fraction[3]] if fraction[3] else int(fraction[1]) / int(fraction[2])
            return fraction.end(), part, 1
        return end, 0, 1

    def _scale(self, text: str, end: int, has_currency: bool, is_decimal: bool) -> tuple[float, int]:
        """The product of the scale words, as in "lakh crore", and where they end."""
        scale = last = 1.0
        while found := self._scales.after(text, start := end + text.startswith((" ", "-"), end)):
            if found[0] <= last:
                break
            last, end = found
            scale *= last
        if scale == 1 and (letter := self._letters.after(text, start)):
            unit = self._unit(text, letter[1], after_scale=True)
            is_money = has_currency or (unit and is_currency(unit[0]))
            # A small "m" or "b" may be a unit or part of a code, but "5k" is always thousands.
            is_clear = is_decimal if text[start].isupper() else letter[0] == 1e3
            if is_money or (is_clear and start == end):
                return letter
        return scale, end

    def _smaller_parts(self, text: str, end: int, scale: float) -> tuple[float, float, int]:
        """What the "9,000만" of "1,282억 9,000만" adds, its precision, and where it ends."""
        total = step = 0.0
        for _ in range(_MAX_PARTS if scale > 1 else 0):
            match = NUMERAL.match(text, end + text.startswith(" ", end))
            if not (match and (written := numeral(match[0]))):
                break
            smaller, after = self._scale(text, match.end(), has_currency=False, is_decimal=False)
            part = self._quantity(written, True, smaller, "")
            # A last part without a scale word is plain only where words are written without spaces.
            if part.amount >= scale or (smaller == 1 and is_letter(text[end - 1])):
                break
            total, step, scale, end = total + part.amount, part.precision, smaller, after
        return total, step, end

    def _unit(self, text: str, end: int, after_scale: bool = False) -> tuple[str, int] | None:
        if end == len(text):
            return None
        start = end + text.startswith((" ", "-"), end)
        found = self._lexicon.units.after(text, start)
        if not found and (after_scale or text[end] == " ") and (gap := self._gap.match(text, end)):
            found = self._lexicon.units.after(text, start := gap.end())
        if not found:
            return None
        unit, after = found
        # As in "5 in 2010".
        is_filler = text[start:after] in self._lexicon.fillers and _WORD_NEXT.match(text, after)
        is_rate = text.startswith("/", after) and text[after + 1 : after + 2].isalpha()
        is_quote = text[start] in "'\"" and (start > end or text[after : after + 1].isalpha())
        return None if is_filler or is_rate or is_quote else (unit, after)

    def _unknown_word(self, text: str, end: int) -> str:
        match = _WORD_AFTER.match(text, end)
        word = match[1].lower() if match else ""
        if word in self._lexicon.fillers or self._lexicon.units.get(word) == "":
            return ""
        return f"/{word}" if match and "/" in match[0] else word

    def _is_grouped(self, written: Numeral, scale: float, unit: str) -> bool:
        """Whether "1.234" more likely means 1234. Editors often copy English figures as they are."""
        mark = written.doubtful_mark
        if not mark:
            return False
        if scale == 1:
            if mark != self._decimal or units.measures(unit) or self._lexicon.is_english:
                return mark != self._decimal
            return written.fraction.endswith("00") or (len(written.whole) > 1 and not self._lexicon.is_strict)
        if scale == 1e6 and self._lexicon.counts_billions_in_millions and is_currency(unit):
            return True
        if scale >= 1e9 and mark == "." and not self._lexicon.is_strict:
            return False
        return mark == self._group

    def _quantity(self, written: Numeral, is_grouped: bool, scale: float, unit: str) -> Quantity:
        grouped = _exact(written.as_grouped * scale) if written.doubtful_mark else None
        if grouped is not None and is_grouped:
            is_sure = self._lexicon.is_english and scale == 1
            decimal = None if is_sure else _exact(written.as_decimal * scale)
            return Quantity(grouped, unit, scale, alternative=decimal)
        precision = _exact(scale / 10 ** len(written.fraction))
        return Quantity(_exact(written.as_decimal * scale), unit, precision, alternative=grouped)

    def _smaller_units(self, text: str, end: int, quantity: Quantity) -> tuple[Quantity, int]:
        """Adds the "2 in" of "6 ft 2 in", and the "74" of "1 m 74"."""
        size, implied = units.size(quantity.unit), units.implied_after(quantity.unit)
        for _ in range(_MAX_PARTS if size else 0):
            match = NUMERAL.match(text, end + text.startswith(" ", end))
            if not (match and (written := numeral(match[0]))):
                break
            after, extra, _ = self._tail(text, match.end())
            unit, after = self._lexicon.units.after(text, after + text.startswith(" ", after)) or ("", after)
            if not unit and quantity.precision == 1 and _LAST_PART.match(text, match.start()):
                unit = implied
            part = units.convert(self._quantity(written, False, 1, unit), quantity.unit)
            if not (part and size and (smaller := units.size(unit)) and smaller * written.as_decimal < size):
                break
            amount = quantity.amount + part.amount + extra * part.precision
            quantity, size, end = quantity._replace(amount=amount, precision=part.precision), smaller, after
        return quantity, end

    def _is_approximate(self, text: str, start: int, end: int) -> bool:
        if text.startswith("+", end) and not text[end + 1 : end + 2].isdigit():
            return True
        after = self._lexicon.about.after(text, end + 1) if text.startswith(" ", end) else None
        is_last = after and not _WORD_NEXT.match(text, after[1])  # "5,000 approx.", but not "5 over par"
        return bool(is_last) or follows_about(self._lexicon, text, start)


def _ends_word(before: str) -> bool:
    """Whether a number after these characters is part of a code, such as "A380" or "B-52"."""
    if before.endswith(("-", "−")):
        return len(before) > 1 and is_letter(before[-2])
    return bool(before) and (is_letter(before[-1]) or before[-1].isdigit() or before[-1] == "_")


def follows_about(lexicon: Lexicon, text: str, start: int) -> bool:
    """Whether a word such as "c." or "over" stands before this offset."""
    before = text[max(0, start - 30) : start].rstrip(". ")
    return bool(before and lexicon.about.before(before, len(before)))


def spelled_figures(text: str, lexicon: Lexicon) -> Iterator[FoundFigure]:
    """The figures written in words, such as "twenty-five" and "two million", in order."""
    position = 0
    for word, start, end in tokens_of(text):
        amount: float | None = lexicon.number_words.get(word.lower())
        if amount is None or start < position:
            continue
        scale, position = 1.0, end
        while following := _SPELLED_PART.match(text, position):
            name = following[1].lower()
            takes_ones = scale == 1 and amount >= 20 and amount % 10 == 0
            if takes_ones and 0 < lexicon.number_words.get(name, 0) < 10:
                amount += lexicon.number_words[name]
            elif name in lexicon.scale_words:
                scale *= lexicon.scale_words[name]
            else:
                break
            position = following.end()
        unit, position = lexicon.units.after(text, position + 1) or ("", position)
        yield FoundFigure(start, position, Quantity(amount * scale, unit, scale))

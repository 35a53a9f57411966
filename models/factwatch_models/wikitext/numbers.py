"""Numbers in any language's digits and separators."""

import re
import unicodedata
from typing import NamedTuple

_SCALES = {"thousand": 1e3, "lakh": 1e5, "million": 1e6, "mln": 1e6, "crore": 1e7, "billion": 1e9, "bn": 1e9}
_SCALES |= {"mlrd": 1e9, "trillion": 1e12}
NUMBER = re.compile(
    r"(?P<sign>(?<![\w)%])[-−](?=\d))?"
    r"(?P<digits>\d{1,3}(?:[ '’٬]\d{3}(?!\d)){1,6}(?:[.,٫]\d{1,20})?|\d{1,20}(?:[.,٫]\d{1,20}){0,7})"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?",
    re.I,
)
_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
_SPACING = str.maketrans("٫", ".", " '’٬")


class Number(NamedTuple):
    """`1.234` has two readings, with the likelier first: 1234 and 1.234."""

    readings: tuple[float, ...]
    steps: tuple[float, ...]  # for each reading, one unit of its last digit

    @property
    def value(self) -> float:
        return self.readings[0]

    def equals(self, other: "Number") -> bool:
        return any(reading in other.readings for reading in self.readings)

    def rounds(self, other: "Number") -> bool:
        """Whether one is the other with fewer decimals."""
        return any(
            step != other_step and abs(mine - theirs) < 0.51 * max(step, other_step)
            for mine, step in zip(*self, strict=True)
            for theirs, other_step in zip(*other, strict=True)
        )


def ascii_digits(text: str) -> str:
    if text.isascii():
        return text
    return _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text)


def _spellings(digits: str) -> list[str]:
    """The ways to read the separators, each as Python spells it."""
    marks = re.findall("[.,]", digits)
    groups = re.split("[.,]", digits)
    grouped, decimal = "".join(groups), "".join(groups[:-1]) + "." + groups[-1]
    if not marks:
        return [digits]
    if len(marks) > 1:
        return [grouped if marks[-1] == marks[0] and len(groups[-1]) == 3 else decimal]
    if len(groups[1]) == 3 and len(groups[0]) <= 3 and not digits.startswith("0"):
        return [grouped, decimal]
    return [decimal]


def number(match: re.Match[str]) -> Number:
    """The number that NUMBER matched."""
    spellings = _spellings(ascii_digits(match["digits"]).translate(_SPACING))
    scale = _SCALES.get(match["scale"].casefold(), 1.0) if match["scale"] else 1.0
    if match["scale"]:
        spellings.reverse()  # 1.234 million
    sign = -1 if match["sign"] else 1
    return Number(
        tuple(round(sign * float(spelling) * scale, 9) for spelling in spellings),
        tuple(scale / 10 ** len(spelling.partition(".")[2]) for spelling in spellings),
    )

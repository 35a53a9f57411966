"""Digits and separators, in any script."""

import re
import unicodedata
from typing import NamedTuple

NUMERAL = re.compile(
    r"(?:\d{1,3}(?:[ '’٬]\d{3}(?!\d)){1,6}(?:[.,٫]\d{1,20})?|\d{1,20}(?:[.,٫]\d{1,20}){0,7}"
    r"|(?<![\w.)])\.\d{1,20})(?!\d)"
)
_LOOKALIKES = dict(zip("（）﹙﹚，،：；～\u00a0\u202f\u2009‑", "()(),,:;~   -", strict=True))
_FOREIGN = re.compile(rf"[{''.join(_LOOKALIKES)}\d](?<![0-9])")
_SPACING = str.maketrans("", "", " '’٬")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])(?:\d{2,3}\1)*\d{3})")
_MARK = re.compile("[.,٫]")


class Numeral(NamedTuple):
    """A number as it was written."""

    whole: str  # digits alone
    fraction: str = ""
    doubtful_mark: str = ""  # the "." of "1.234", which may as well stand between groups

    @property
    def as_decimal(self) -> float:
        """The number, if its last mark is a decimal mark."""
        return float(f"{self.whole or 0}.{self.fraction}")

    @property
    def as_grouped(self) -> float:
        """The number, if its last mark stands between groups of digits."""
        return float(self.whole + self.fraction)


def normalized(text: str) -> str:
    """The text at the same length, with ASCII digits, brackets and spaces."""
    if text.isascii():
        return text
    return _FOREIGN.sub(lambda char: _LOOKALIKES.get(char[0]) or str(unicodedata.decimal(char[0])), text)


def numeral(written: str) -> Numeral | None:
    """What NUMERAL matched; None for a version or an address such as "3.10.2"."""
    if written.isdecimal():
        return Numeral(written)
    digits = written.translate(_SPACING)
    marks = _MARK.findall(digits)
    if not marks:
        return Numeral(digits)
    whole, mark, fraction = digits.rpartition(marks[-1])
    if len(marks) == 1:
        is_doubtful = digits == written and _GROUPED.fullmatch(digits)
        return Numeral(whole, fraction, mark if is_doubtful else "")
    if _GROUPED.fullmatch(digits):
        return Numeral(digits.replace(mark, ""))
    is_mixed = mark != marks[0] and _GROUPED.fullmatch(whole)
    return Numeral(whole.replace(marks[0], ""), fraction) if is_mixed else None

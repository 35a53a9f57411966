"""Figures written in words, such as "twenty-five" and "two million"."""

import re
from collections.abc import Iterator

from .lexicon import Lexicon
from .types import FoundFigure, Quantity

_WORD = re.compile(r"[^\W\d]+")
_NEXT_WORD = re.compile(r"[ -]([^\W\d]+)")


def spelled_figures(text: str, lexicon: Lexicon) -> Iterator[FoundFigure]:
    position = 0
    while word := _WORD.search(text, position):
        position = word.end()
        amount: float | None = lexicon.number_words.get(word[0].lower())
        if amount is None:
            continue
        scale = 1.0
        while following := _NEXT_WORD.match(text, position):
            name = following[1].lower()
            if (
                scale == 1
                and amount >= 20
                and amount % 10 == 0
                and 0 < lexicon.number_words.get(name, 0) < 10
            ):
                amount += lexicon.number_words[name]
            elif name in lexicon.scale_words:
                scale *= lexicon.scale_words[name]
            else:
                break
            position = following.end()
        unit, position = lexicon.units.after(text, position + 1) or ("", position)
        yield FoundFigure(word.start(), position, Quantity(amount * scale, unit, scale))

"""Figures written in words, such as "twenty-five" and "two million"."""

import re
from collections.abc import Iterator

from ..words import WORD_CHAR, tokens_of
from .lexicon import Lexicon
from .types import FoundFigure, Quantity

_NEXT_WORD = re.compile(rf"[ -]({WORD_CHAR}+)")


def spelled_figures(text: str, lexicon: Lexicon) -> Iterator[FoundFigure]:
    position = 0
    for word, start, end in tokens_of(text):
        amount: float | None = lexicon.number_words.get(word.lower())
        if amount is None or start < position:
            continue
        scale, position = 1.0, end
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
        yield FoundFigure(start, position, Quantity(amount * scale, unit, scale))

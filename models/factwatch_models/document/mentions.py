"""Where a plain text states a value, however it is written there."""

from collections.abc import Iterator

from ..wikitext.values import Value, ValueReader, same_amount


def mentions(reader: ValueReader, text: str, value: Value) -> Iterator[tuple[int, int]]:
    """The start and end of each date that agrees with the value's, or else of its figure, or its words."""
    if value.date:
        dates = reader.dates_in(text, yearless=not value.date.year or bool(value.date.month))
        yield from ((start, end) for start, end, date in dates if date.agrees(value.date))
    elif value.quantity:
        figures = reader.figures_in(text, words=True)
        yield from ((start, end) for start, end, figure in figures if same_amount(value.quantity, figure))
    elif wanted := reader.normal.words(value.text):
        tokens = reader.normal.tokens(text)
        for index, first in enumerate(tokens):
            run = tokens[index : index + len(wanted)] if first.word == wanted[0] else []
            if tuple(token.word for token in run) == wanted:
                yield first.start, run[-1].end


def states(reader: ValueReader, text: str, value: Value) -> bool:
    """Whether the text has any such mention."""
    return any(mentions(reader, text, value))

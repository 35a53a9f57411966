"""A field that has a template for each year gets one more for each later year."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..document import Field
from ..wikitext.layout import Call, calls
from ..wikitext.values import Value
from ..wikitext.words import years_in
from .markup import inserted, replaced
from .new_fact import NoFix
from .new_figure import with_trend
from .rewriting import rewritten
from .sources import without_notes


def _last(field: Field) -> Call | None:
    """The template that shows the field's latest figure."""
    reader, found = field.box.article.reader, calls(field.raw)
    dated = (call for call in found if years_in(field.raw[call.start : call.end]))
    shows = (
        call
        for call in dated
        if reader.read(field.raw[call.start : call.end]).quantity == field.value.quantity
    )
    return next(shows, None)


def _only_changed(old: str, new: str) -> str:
    """Without the parameters that give further figures of the old year."""
    for name, at in reversed(calls(new)[0].parameters.items()):
        text, was = new[at.start : at.end], calls(old)[0].parameters[name]
        if text == old[was.start : was.end] and any(map(str.isdigit, text)):
            new = replaced(new, (at.pipe, at.end), "")
    return new


def _lines(model: str, field: Field, later: Sequence[tuple[Value, float]], reference: str) -> Iterator[str]:
    reader = field.box.article.reader
    for value, move in later:
        line = rewritten(model, value, reader, partial(with_trend, move=move))
        line = _only_changed(model, line) if line and line.endswith("}}") else ""
        if not line or not (figure := reader.read(line).quantity) or not value.quantity:
            raise NoFix
        if figure.as_of != value.quantity.as_of:
            raise NoFix
        parameters = calls(line)[0].parameters.values()
        at = next(
            at for at in parameters if (own := reader.read(line[at.start : at.end])).quantity and not own.span
        )
        yield inserted(line, len(line[: at.end].rstrip()), reference)


def with_lines(field: Field, later: Sequence[tuple[Value, float]], reference: str) -> str:
    """The field's wikitext with these figures added, each with its move in a year. Raises NoFix."""
    if not (last := _last(field)):
        raise NoFix
    model = field.raw[last.start : last.end]
    model = without_notes(model, model, field.box.article.reader)[0]
    between = "\n" if "\n" in field.raw or last.start == 0 else ""
    return inserted(
        field.raw, last.end, "".join(between + line for line in _lines(model, field, later, reference))
    )

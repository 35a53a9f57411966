"""A field's wikitext with a new value. Each way to write it is read back, and the first true one is taken."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from ..wikitext.plain import link_target
from ..wikitext.values import Date, Kind, Quantity, Value, ValueReader, convert
from ..wikitext.values.comparison import Comparison, compare, compare_quantities
from . import new_date, new_figure
from .markup import as_text, in_digits_of, inserted, notes, searchable, templates_in

Arrow = Callable[[str, int], str]  # given a wikitext, and where its new numeral ends

_MAX_TRIES = 200
_NOT_IN_TITLES = re.compile(r"[\[\]{}|<>\n]|~~~|''|&#?\w+;|^[:/.]")
_REMARK = re.compile(r" ?\([^()]*\)")


def rewritten(wikitext: str, new: Value, reader: ValueReader, arrow: Arrow | None = None) -> str | None:
    """The wikitext with the new value, and with its notes where they were; None if no way was found.

    `arrow` sees to the arrow beside a figure. By default that shows the move from the old one.
    """
    old = reader.read(wikitext)
    if old.kind is Kind.UNREAD or old.filled_by_template:
        return None
    end = new.span.end if new.span and new.kind is Kind.SPAN else new.date
    if old.span and old.span.is_open and end:
        return _closed(wikitext, old, end, reader)
    if old.date and new.date and not (Kind.QUANTITY is old.kind is new.kind):
        return _with_date(wikitext, old.date, new.date, reader)
    if new.kind is Kind.DATE and new.date and old.dates and not old.quantity:  # a footnote that dates figures
        date = new_date.as_precise_as(old.dates[0], new.date)
        ways = new_date.redated(wikitext, old.dates[0], date, reader)
        return next((text for text in ways if reader.read(text).dates[:1] == (date,)), None)
    if new.quantity:
        return _with_figure(wikitext, old, new.quantity, reader, arrow) if old.quantity else None
    if new.kind in (Kind.ENTITY, Kind.TEXT, Kind.DATE) and not old.quantity:
        return _with_name(wikitext, old, new, reader)
    return None


def _closed(wikitext: str, old: Value, end: Date, reader: ValueReader) -> str | None:
    start = old.span.start if old.span else None
    for text in new_date.closed(wikitext, end, start, reader):
        value = reader.read(text)
        if not (value.span and value.span.is_open) and any(end.agrees(date) for date in value.dates):
            return text
    return None


def _with_date(wikitext: str, old: Date, new: Date, reader: ValueReader) -> str | None:
    usual = new_date.as_precise_as(old, new)
    date = new if usual == old else usual
    plain = in_digits_of(wikitext, new_date.written(date, reader))
    ways = *new_date.redated(wikitext, old, date, reader), plain
    return next((text for text in ways if reader.read(text).date == date), None)


def _with_figure(
    wikitext: str, old: Value, given: Quantity, reader: ValueReader, arrow: Arrow | None
) -> str | None:
    was, written = old.quantity, new_figure.main_figure(old, reader)
    new = was and convert(given if given.unit else given._replace(unit=was.unit), was.unit)
    if not (was and written and new):
        return None
    as_of = new_date.as_precise_as(was.as_of or Date(1), new.as_of) if new.as_of else None
    if as_of and as_of == was.as_of:
        as_of = new.as_of
    new = new._replace(as_of=as_of, alternative=None, approximate=False)
    arrow = arrow or partial(new_figure.with_trend, move=new.amount - was.amount)
    ways = islice(_figure_ways(wikitext, old, written, new, reader, arrow), _MAX_TRIES)
    return next((text for text in ways if _says(reader.read(text), new)), None)


def _figure_ways(
    wikitext: str,
    old: Value,
    written: new_figure.ShownFigure,
    new: Quantity,
    reader: ValueReader,
    arrow: Arrow,
) -> Iterator[str]:
    was = old.quantity or written.figure.quantity
    others = list(old.figures)
    if own := next((figure for figure in (was, written.figure.quantity) if figure in others), None):
        others.remove(own)
    # A figure of another year or line can stay. A rank, a conversion or a change in per cent cannot.
    is_dated = all(item.as_of for item in old.items if item.figures)
    can_stay = all(is_dated and other.as_of and (other.as_of != was.as_of or old.items) for other in others)
    for keeps_rest in (True, False) if can_stay else (False,):
        for place in new_figure.places(wikitext, written, reader):
            for text, end in new_figure.refigured(wikitext, place, written, new, reader):
                turned = arrow(text, end)
                end += len(turned) - len(text) if turned[:end] != text[:end] else 0
                if not keeps_rest:
                    yield from _dated(_cut(turned, end, new, reader), new.as_of, reader)
                elif not was.as_of:
                    yield from _dated(turned, new.as_of, reader)
                elif new.as_of:
                    for after in (end, 0):
                        yield from new_date.redated(turned, was.as_of, new.as_of, reader, after)


def _dated(wikitext: str, as_of: Date | None, reader: ValueReader) -> Iterator[str]:
    """With the date in brackets, before any notes."""
    if as_of and wikitext:
        end = len(wikitext)
        for start, stop in reversed(notes(wikitext, reader.formats)):
            end = len(wikitext[:start].rstrip()) if not wikitext[stop:end].strip() else end
        yield inserted(wikitext, end, f" ({in_digits_of(wikitext[:end], new_date.written(as_of, reader))})")
    elif wikitext:
        yield wikitext


def _cut(wikitext: str, end: int, new: Quantity, reader: ValueReader) -> str:
    """The wikitext up to the end of the figure's scale word and unit; "" if no cut leaves the figure."""
    visible = searchable(wikitext, reader.formats)
    for match in re.compile(r" ?[(,;]|(?<!\0)\0| |$").finditer(visible, end):
        head = wikitext[: match.start()]
        is_whole = head.count("{{") == head.count("}}") and head.count("[[") == head.count("]]")
        if is_whole and head.count("</") == len(re.findall(r"<(?!/|br)[^<>]*(?<!/)>", head)):
            value = reader.read(head)
            if _says(value, new._replace(as_of=None)) and len(value.figures) <= 1:
                return head
    return ""


def _says(value: Value, new: Quantity) -> bool:
    said = value.quantity
    if not said or value.filled_by_template or said.as_of != new.as_of:
        return False
    if abs(said.amount - new.amount) > said.precision:  # "7 ft 6 in" agrees with 7 ft, but says more
        return False
    exact = said._replace(alternative=None, approximate=False)
    return said.unit == new.unit and compare_quantities(exact, new) is Comparison.SAME


def _with_name(wikitext: str, old: Value, new: Value, reader: ValueReader) -> str | None:
    """Remarks on the old name go with it. Of a list, there is no telling which name is meant."""
    if sum(item.kind in (Kind.ENTITY, Kind.TEXT) for item in old.items) > 1:
        return None
    for text in _name_ways(wikitext, old, new, reader):
        value = reader.read(text)
        if value.entity == link_target(new.entity) != "" or compare(value, new) is Comparison.SAME:
            return text
    return None


def _name_ways(wikitext: str, old: Value, new: Value, reader: ValueReader) -> Iterator[str]:
    if new.date:
        yield new_date.written(new.date, reader)
    elif not new.entity:
        yield as_text(new.text)
    elif not _NOT_IN_TITLES.search(new.entity):
        for start, template in templates_in(wikitext):  # such as {{flag|Peru}}
            if template.positional == [old.entity] and not template.named and "=" not in new.entity:
                yield wikitext[start : template.end].replace(f"|{old.entity}", f"|{new.entity}")
        label = as_text(_REMARK.sub("", new.text or new.entity))
        # The colon keeps a title from filing the page in a category, or showing a picture.
        target = f":{new.entity}" if ":" in new.entity else new.entity
        if not old.links and compare(reader.read(label), new) is Comparison.SAME:
            yield label  # the infobox may add the link itself
        yield f"[[{target}]]" if label == new.entity else f"[[{target}|{label}]]"

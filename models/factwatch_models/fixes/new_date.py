"""Ways to put another date where a field's wikitext has one, in the same format. The best comes first."""

import re
from collections.abc import Iterator

from ..wikitext.plain import LINK
from ..wikitext.values import Date, Value, ValueReader, own_words
from ..wikitext.values.numerals import normalized
from .markup import in_digits_of, inserted, replaced, searchable, templates_in

_PART = re.compile(r"(?P<number>\d+)(?P<ending>st|nd|rd|th|er)?\b|\d+|[^\W\d][^\s\d.,]*")
_CLOCK = re.compile(r"\d\d?:\d\d,? | \(UTC\)")


def as_precise_as(model: Date, date: Date) -> Date:
    """The date without the month or the day that `model` lacks."""
    return Date(date.year, date.month if model.month else 0, date.day if model.day else 0)


def written(date: Date, reader: ValueReader) -> str:
    """The date as the reader's language usually writes it."""
    return own_words(Value.of_date(date), reader.language)


def as_parameters(date: Date, model: str) -> str:
    """The date as a template's year, month and day, with leading zeros if `model` has one."""
    width = 2 if re.search(r"\| *0", model) else 1
    return "|".join(f"{part:0{width}}" for part in date)


def redated(wikitext: str, old: Date, new: Date, reader: ValueReader, after: int = 0) -> Iterator[str]:
    """Ways to change one mention of `old` to `new`, at or after an offset."""
    yield from _in_templates(wikitext, old, new, reader, after)
    head, tail = wikitext[:after], _without_old_claims(wikitext[after:], old, new, reader)
    visible = searchable(tail, reader.formats)
    scan = reader.scanner.scan(visible.replace("\0", "|"))
    for span in scan.spans:
        if span.is_season and span.span.end == old:
            yield head + replaced(tail, span[:2], _shifted(tail[span.start : span.end], new.year - old.year))
    # "1950" before a bracket, or beside a unit, may have been taken for a figure out of its context.
    places = [date[:2] for date in scan.dates if date.date == old]
    places += (match.span() for match in re.finditer(rf"(?<!\d){old.year}(?!\d)", visible) if not old.month)
    for start, end in dict.fromkeys(places):
        model = tail[start:end]
        if as_precise_as(old, new) == new and as_precise_as(new, old) == old:
            for day_first in (True, False):
                text = _in_format_of(_CLOCK.sub("", normalized(model)), old, new, reader, day_first)
                yield head + replaced(tail, (start, end), in_digits_of(model, text))
        if new.month and old.day and not new.day:  # the words for the year stay, as in "года"
            name, year = written(new, reader).partition(str(new.year))[0], model.find(str(old.year))
            if name and year > 0 and not reader.lexicon.is_english:
                yield head + replaced(tail, (start, end), f"{name}{new.year}{model[year + 4 :]}")
        yield head + replaced(tail, (start, end), in_digits_of(model, written(new, reader)))


def _without_old_claims(wikitext: str, old: Date, new: Date, reader: ValueReader) -> str:
    """Without a link to the old census and words such as "census", which may not hold for the new date."""

    def unlinked(link: re.Match[str]) -> str:
        label = link[2] or link[1]
        is_year_page = link[1] == str(old.year) and not (link[2] or old.month or new.month)
        has_month = old.month and reader.dates_in(label, yearless=True)
        is_of_date = str(old.year) in normalized(link[0]) or has_month
        return label if is_of_date and not is_year_page else link[0]

    wikitext = LINK.sub(unlinked, wikitext)
    method = reader.lexicon.any_of("methods")
    pattern = re.compile(rf"(?<=\d),? {method}\b\.?|\b{method}\.? (?:of )?(?=\d)", re.I)
    for match in reversed(list(pattern.finditer(searchable(wikitext, reader.formats)))):
        wikitext = replaced(wikitext, match.span(), "")
    return wikitext


def recounted(wikitext: str, old: Date, new: Date, reader: ValueReader) -> str:
    """With a later census in place of the one that it names, also in a link to that; "" if it names none."""
    method, visible = reader.lexicon.any_of("methods"), searchable(wikitext, reader.formats)
    links = [link for link in LINK.finditer(wikitext) if visible[link.start()] != "\0"]
    linked = [link.span() for link in links if str(old.year) in link[1] and re.search(method, link[1], re.I)]
    named = re.search(rf"{old.year}(?=(?: [\w.]+){{0,2}}? {method}\b)", visible, re.I)
    place = linked[0] if linked else named.span() if named else None
    if not place or old.month or new.month or re.search(reader.lexicon.any_of("estimates"), visible, re.I):
        return ""
    return replaced(wikitext, place, wikitext[slice(*place)].replace(str(old.year), str(new.year)))


def reestimated(wikitext: str, old: Date, new: Date, reader: ValueReader) -> str:
    """With another year, and all its words about estimates; "" unless a bare year stands there once."""
    places = [
        match.span()
        for match in re.finditer(rf"(?<!\d){old.year}(?!\d)", searchable(wikitext, reader.formats))
    ]
    is_linked = any(str(old.year) in link[1] for link in LINK.finditer(wikitext))
    return (
        replaced(wikitext, places[0], str(new.year))
        if len(places) == 1 and not (old.month or is_linked)
        else ""
    )


def _shifted(season: str, years: int) -> str:
    def shift(year: re.Match[str]) -> str:
        return in_digits_of(year[0], f"{(int(year[0]) + years) % 10 ** len(year[0]):0{len(year[0])}}")

    return re.sub(r"\d+", shift, season)


def _in_format_of(model: str, old: Date, new: Date, reader: ValueReader, day_first: bool) -> str:
    has_name = any(reader.month_of(part[0]) for part in _PART.finditer(model))
    left = [(old.day, new.day), *([] if has_name else [(old.month, new.month)])][:: 1 if day_first else -1]
    is_padded = bool(re.search(r"(?<!\d)0\d|\d{4}-", model)) or (not has_name and "." in model)

    def renewed(part: re.Match[str]) -> str:
        digits = part["number"] or part[0]
        if not digits.isdecimal():
            is_month = old.month and reader.month_of(part[0])
            return reader.lexicon.month_like(part[0], new.month) if is_month else part[0]
        if pair := next((pair for pair in left if pair[0] == int(digits) and len(digits) <= 2), None):
            left.remove(pair)
            return f"{pair[1]:0{1 + is_padded}}"
        years = new.year - old.year
        return _shifted(digits, years) if len(digits) == 2 else str(int(digits) + years)

    return _PART.sub(renewed, model)


def _in_templates(wikitext: str, old: Date, new: Date, reader: ValueReader, after: int) -> Iterator[str]:
    """For templates that take the year, the month and the day apart, in either order."""
    visible = searchable(wikitext, reader.formats)
    for start, template in templates_in(wikitext):
        source = wikitext[start : template.end]
        if start < after or visible[start] == "\0" or reader.read(source).dates[:1] != (old,):
            continue
        name, *parameters = source[2:-2].split("|")
        unnamed = [index for index, parameter in enumerate(parameters) if "=" not in parameter]
        given = [parameters[index].strip() for index in unnamed[:3]]
        if str(old.year) not in given:
            continue
        slots = unnamed[:3] if given[0] == str(old.year) else unnamed[given.index(str(old.year)) :: -1]
        is_padded = any(part.startswith("0") for part in given)
        for slot, was, now in zip(slots, old, new, strict=False):
            part = parameters[slot].strip()
            if was and not part.isdecimal() and now:
                parameters[slot] = reader.lexicon.month_like(part, now)
            elif was or (now and not part):
                parameters[slot] = f"{now:0{1 + is_padded}}" if now else ""
        while parameters and not parameters[-1]:
            parameters.pop()
        yield replaced(wikitext, (start, template.end), "{{" + "|".join([name, *parameters]) + "}}")


def closed(wikitext: str, end: Date, model: Date | None, reader: ValueReader) -> Iterator[str]:
    """Ways to end an open span, whose start is `model`."""
    text = in_digits_of(wikitext, written(as_precise_as(model, end) if model else end, reader))
    visible = searchable(wikitext, reader.formats)
    present = reader.lexicon.any_of("present")
    for match in reversed(list(re.finditer(rf"{present}(?!\w)", visible, re.I))):
        yield replaced(wikitext, match.span(), text)
    for match in reversed(list(re.finditer(r"(?:[-–—]|&[nm]dash;|\{\{\w*dash\}\})(?!\d)", wikitext))):
        yield inserted(wikitext, match.end(), text)
    if since := re.match(rf"{reader.lexicon.any_of('since')} ", visible, re.I):
        yield f"{wikitext[since.end() :]}–{text}"

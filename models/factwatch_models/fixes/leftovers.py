"""What a field's wikitext says of its old value only, and must not say of the new one."""

import re

from ..fix_profile import FixWords
from ..languages import alternatives, phrase_pattern
from ..wikitext.values import Quantity, Value, ValueReader
from ..wikitext.words import words_of
from .markup import replaced, searchable, templates_in

_IN_BRACKETS = re.compile(r"(?:\{\{[^{}|]*\}\}|[\s\0▲▼])*\(([^()]*)\)")
_BARE_TEMPLATE = re.compile(r"\{\{[^{}|:]*\}\} ?")
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
_YEAR_PARAMETER = re.compile(r"\|\s*\w+\s*=\s*(\d{4})\s*(?=[|}])")


def is_part(value: Value) -> bool:
    """Whether its main figure stands beside others that have labels of their own, as regions do."""
    items = [item for item in value.items if item.quantity]
    main = next((item for item in items if item.quantity == value.quantity), None)
    if not main or len({item.words for item in items}) < 2:
        return False
    return any(item.words and item.as_of in (None, main.as_of) for item in items)


def unhedged(wikitext: str, reader: ValueReader) -> str:
    """Without the "over", the "+" or the "(approx.)" that made its figure a rough one."""
    about, value = reader.lexicon.any_of("about"), reader.read(wikitext)
    before = rf"(?<!\w)(?:\{{\{{{about}\.?\}}\}}|{about}\.?)[ \0]*(?=\W{{0,3}}(?:[A-Z]{{1,3}}\W)?\d)"
    after = rf" ?\({about}\.?\)|(?<=\d) {about}\.?(?= ?(?:[(\0]|\Z))"
    hedges = [rf"{before}|(?<=\w)\+"] if value.quantity and value.quantity.approximate else []
    hedges += [after] if len(value.figures) == 1 else []
    for hedge in hedges:
        if match := re.search(hedge, searchable(wikitext, reader.formats), re.I):
            wikitext = replaced(wikitext, match.span(), "")
    return wikitext


def bare(wikitext: str, reader: ValueReader) -> str:
    """Only its first numeral, and an arrow before that: all else is about its own figure."""
    arrow, numeral = _BARE_TEMPLATE.match(wikitext), _NUMERAL.search(searchable(wikitext, reader.formats))
    return (arrow[0] if arrow else "") + (numeral[0] if numeral else "")


def signed(wikitext: str, reader: ValueReader) -> str:
    """With a minus sign for the brackets in which accounts put a loss."""
    if match := _IN_BRACKETS.match(searchable(wikitext, reader.formats)):
        inner = wikitext[slice(*match.span(1))]
        if (figure := reader.read(inner).quantity) and figure.is_money:
            sign = "−" * (figure.amount > 0)
            return replaced(wikitext, (match.start(1) - 1, match.end()), sign + inner)
    return wikitext


def shows_loss(wikitext: str, words: FixWords) -> bool:
    """Whether a word or a colour marks its figure as negative."""
    bare = wikitext.partition("<ref")[0]
    arrows = (found for _, found in templates_in(bare) if not (found.named or found.positional))
    for arrow in arrows:
        bare = bare.replace(f"{{{{{arrow.name}}}}}", "")
    return bool(phrase_pattern(words.losses).search(bare))


def with_years(old: str, new: str, was: Quantity, now: Quantity, reader: ValueReader) -> str:
    """With the year moved on that a template converts or inflates the new figure by."""
    if not (was.as_of and now.as_of):
        return new
    visible = searchable(new, reader.formats)
    for start, template in templates_in(new):
        match = _YEAR_PARAMETER.search(visible, start, template.end)
        if match and new[start : template.end] not in old and match[0] in old:
            year = int(match[1]) + now.as_of.year - was.as_of.year
            return replaced(new, match.span(1), str(year))
    return new


def without_season(old: str, new: str, dated_as: str, reader: ValueReader, words: FixWords) -> str:
    """Without the "Fall" before a year that changed, unless the source says so of the new one."""
    season = re.compile(rf"\b{alternatives(words.seasons)}[ -](?=(\d{{4}}))", re.I)
    before = season.findall(searchable(old, reader.formats))
    moved = (match for match in season.finditer(searchable(new, reader.formats)) if match[1] not in before)
    unsaid = (match for match in moved if words_of(match[0]) != words_of(dated_as)[:-1])
    return replaced(new, match.span(), "") if before and (match := next(unsaid, None)) else new

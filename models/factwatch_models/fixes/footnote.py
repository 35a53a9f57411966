"""The footnote under an infobox, which may date all of its accounts and cite one report for them."""

from collections.abc import Mapping
from typing import NamedTuple

from ..document import Box
from ..wikitext.values import Date, Quantity, Value
from .dependents import filled, how_to_fix
from .new_fact import NoFix, Refusal
from .rewriting import rewritten
from .sources import sources_in


class Footnoted(NamedTuple):
    """What new accounts change in the footnote, and in the other fields that it backs."""

    patch: Mapping[str, str] = {}
    has_cited: bool = False  # so the figures need no reference of their own


def _redated(box: Box, note: str, was: Date | None, closed: Date) -> str:
    text, dates = box.wikitexts[note], set(box.fields[note].value.dates)
    if not any(not was or abs(date.year - was.year) <= 1 for date in dates):
        return text
    if len(dates) > 1 or not (new := rewritten(text, Value.of_date(closed), box.article.reader)):
        raise NoFix(Refusal.SHARED_DATE)
    return new


def footnoted(
    box: Box, figures: Mapping[str, tuple[Quantity, Quantity]], reference: str, closed: Date | None
) -> Footnoted:
    """It follows if most of the accounts change. `figures` are old and new, by field. Raises NoFix."""
    accounts = [name for name, (_, new) in figures.items() if new.is_money]
    if not (accounts and (notes := filled(box, how_to_fix(box, accounts[0]).backed_by))):
        return Footnoted()
    note, reader, (was, new) = notes[0], box.article.reader, figures[accounts[0]]
    backed = [name for name in box.filled if note in filled(box, how_to_fix(box, name).backed_by)]
    staying = {name: box.fields[name].value for name in backed if name not in figures}
    old_accounts = [value for value in staying.values() if value.quantity and value.quantity.is_money]
    if len(old_accounts) >= len(accounts) or not new.as_of:
        return Footnoted()
    text = _redated(box, note, was.as_of, closed or new.as_of)
    is_redated, sources = text != box.wikitexts[note], sources_in(text, reader)
    if is_redated and not all(value.as_of for value in old_accounts):
        raise NoFix(Refusal.SHARED_DATE)
    cites_once = len(sources) == 1 and not any(box.fields[name].value.sources for name in accounts)
    if not (reference and cites_once and len(accounts) > 1):
        return Footnoted({note: text + reference} if is_redated else {})
    # The old report goes to the figures that still rest on it.
    moved = {name: box.wikitexts[name] + sources[0] for name, value in staying.items() if not value.sources}
    return Footnoted({**moved, note: text.replace(sources[0], reference)}, has_cited=True)

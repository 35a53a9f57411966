"""A new value, written into a sentence or a category."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from ..document import Category, Sentence
from ..document.mentions import mentions
from ..records import Replacement
from ..wikitext import plain
from ..wikitext.values import Value, ValueReader
from .markup import as_text, replaced, searchable
from .new_date import redated
from .rewriting import rewritten


def _ways(wikitext: str, was: str, now: str, old: Value, new: Value, reader: ValueReader) -> Iterator[str]:
    """`was` and `now` are the old and the new value as the sentence spells them."""
    unlinked = plain.LINK.sub(lambda link: " " * len(link[0]), searchable(wikitext, reader.formats))
    found = list(re.finditer(r"( |\0+)".join(map(re.escape, was.split(" "))), unlinked))
    if len(found) == 1:  # its no-break spaces stay
        spaces = (wikitext[slice(*found[0].span(group))] for group in range(1, was.count(" ") + 1))
        yield replaced(wikitext, found[0].span(), re.sub(" ", lambda _: next(spaces, " "), now))
    elif old.date and old.date.day and new.date:  # it is in a template, or in links
        yield from redated(wikitext, old.date, new.date, reader)


def in_text(part: Sentence | Category, old: Value, new: Value) -> tuple[Replacement, ...]:
    """Only where the old value stands once, and in plain words: a link would go on leading to it.

    A date that says more than the old one has none, since its day may go with the wrong year.
    """
    reader, (place, shown) = part.article.reader, part.excerpt
    wikitext, found = part.article.wikitext[part.span], list(mentions(reader, shown, old))
    if old.date and len(found) > 1:  # its year may be given for something else too
        found = [(start, end) for start, end, date in reader.dates_in(shown) if date == old.date]
    if len(found) != 1:
        return ()
    was = shown[slice(*found[0])]
    if old.date and [date for _, _, date in reader.dates_in(was, yearless=True)] != [old.date]:
        return ()
    now = rewritten(was, new, reader) if new.date or new.quantity else as_text(new.text)
    if now and was[0].isupper() and not found[0][0]:  # it opens the sentence
        now = now[0].upper() + now[1:]
    if isinstance(part, Category):
        fixed = wikitext.replace(shown, replaced(shown, found[0], now or was), 1)
        return (Replacement(place, wikitext, fixed),) if fixed != wikitext else ()
    wanted = replaced(shown, found[0], plain.read(now or was).text)
    for fixed in _ways(wikitext, was, now, old, new, reader) if now else ():
        before, after = (plain.read(text, reader.formats) for text in (wikitext, fixed))
        keeps_links = all(label in was for label, _ in set(before.links) - set(after.links))
        is_quoted = part.article.is_quoted(part.span.start + Prefix.similarity(wikitext, fixed))
        if after.text.replace("\n", " ") == wanted != shown and keeps_links and not is_quoted:
            return (Replacement(place, wikitext, fixed),)
    return ()

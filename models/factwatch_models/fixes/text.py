"""A new value, written into a sentence or a category."""

from ..document import Category, Sentence
from ..document.mentions import mentions
from ..records import Replacement
from ..wikitext import plain
from ..wikitext.values import Value
from .markup import as_text, replaced, searchable
from .rewriting import rewritten


def in_text(part: Sentence | Category, old: Value, new: Value) -> tuple[Replacement, ...]:
    """Only where the old value stands once, and in plain words: a link would go on leading to it.

    A date that says more than the old one has none, since its day may go with the wrong year.
    """
    reader, (place, shown) = part.article.reader, part.excerpt
    wikitext, found = part.article.wikitext[part.span], list(mentions(reader, shown, old))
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
    unlinked = plain.LINK.sub(lambda link: " " * len(link[0]), searchable(wikitext, reader.formats))
    if not now or unlinked.count(was) != 1:
        return ()
    fixed = replaced(wikitext, (start := unlinked.index(was), start + len(was)), now)
    if part.article.is_quoted(part.span.start + start):
        return ()
    says = plain.read(fixed, reader.formats).text.replace("\n", " ")
    wanted = replaced(shown, found[0], plain.read(now).text)
    return (Replacement(place, wikitext, fixed),) if says == wanted else ()

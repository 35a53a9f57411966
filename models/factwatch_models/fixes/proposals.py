"""A proposed value, and the replacements that write it into a part of an article."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..document import Argument, Category, Field, Part, Sentence
from ..document.mentions import mentions
from ..records import WITHHELD, Citation, Replacement, Source
from ..wikitext import plain
from ..wikitext.values import Value
from .fields import patch_fields
from .markup import as_text, replaced, searchable
from .rewriting import rewritten


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """What a part of an article should say."""

    value: Value
    source: Source  # the revision that says so
    replaces: Value | None = None  # in a sentence or a category, the value that is wrong
    others: Mapping[str, Value] = field(default_factory=dict)  # by field, such as the one that dates it
    reference_field: str = ""  # the field that holds the value's references, if it has none of its own
    url: str = ""  # of the source, if that is on another wiki
    citation: Citation | None = None  # what the source cites


def _in_fields(part: Field, proposal: Proposal) -> tuple[Replacement, ...]:
    box = part.box
    patch = patch_fields(
        box.wikitexts,
        part.name,
        proposal.value,
        box.article.reader,
        others=proposal.others,
        reference_field=proposal.reference_field,
        citation=proposal.citation,
        article=box.article.wikitext,
    )
    return tuple(Replacement(*box.fields[name].excerpt, new) for name, new in patch.items())


def _in_text(part: Sentence | Category, old: Value, new: Value) -> tuple[Replacement, ...]:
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


def fix_for(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    """The whole fix; none if the article's style cannot be kept for sure, or its source be named."""
    if proposal.citation == WITHHELD:
        return ()
    if isinstance(part, Field):
        return _in_fields(part, proposal)
    if isinstance(part, Argument) and (date := proposal.value.date) and date.day:
        return (Replacement(*part.excerpt, "|".join(map(str, date))),)
    if isinstance(part, Sentence | Category) and proposal.replaces:
        return _in_text(part, proposal.replaces, proposal.value)
    return ()

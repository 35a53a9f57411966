"""A proposed value, and the replacements that write it into a part of an article."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..document import Argument, Article, Category, Field, Part, Sentence
from ..records import WITHHELD, Citation, Place, PlaceKind, Replacement, Source
from ..wikitext.references import references_in
from ..wikitext.values import Value
from . import lead, new_date
from .applying import planned
from .citing import reference
from .dependents import filled, how_to_fix
from .fields import BoxFix, NoFix
from .references import reuse
from .text import in_text


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """What a part of an article should say."""

    value: Value
    source: Source  # the revision that says so
    replaces: Value | None = None  # in a sentence or a category, the value that is wrong
    alike: Sequence[Category] = ()  # further categories that give it
    others: Mapping[str, Value] = field(default_factory=dict)  # by field: its date, or further figures
    reference_field: str = ""  # the field that holds the value's references, if it has none of its own
    url: str = ""  # of the source, if that is on another wiki
    citation: Citation | None = None  # what the source cites
    is_acting: bool = False  # the new holder only stands in


def _reference(article: Article, proposal: Proposal) -> str:
    """What the source cites; of the article's own text, the references that stand behind the value there."""
    if proposal.citation:
        return reference(proposal.citation, article)
    is_own = not proposal.source.wiki and proposal.source.page_id == article.id
    own = [note for note in references_in(proposal.value.sources) if is_own and not note.group]
    return "".join(reuse(note.name) if note.name else f"<ref>{note.content}</ref>" for note in own)


def _in_fields(part: Field, proposal: Proposal) -> Iterator[Replacement]:
    box, article = part.box, part.box.article
    values, cited = {part.name: proposal.value, **proposal.others}, _reference(article, proposal)
    fix = BoxFix(box, values, cited, proposal.reference_field, proposal.is_acting)
    for name, new in fix.patch.items():
        if new != (old := box.wikitexts.get(name, "")):
            yield Replacement(Place(PlaceKind.FIELD, box.key, name), old, new)
    for name, (was, now) in fix.figures.items():
        yield from lead.in_lead(article, was, now, how_to_fix(box, name).called, cited, fix.old_sources)
    for name in filled(box, tuple(how_to_fix(box, part.name).per or ())):
        if name in fix.patch and (ratio := box.fields[name].value.quantity) and lead.repeats(article, ratio):
            raise NoFix
    if part.profile and part.profile.holder and lead.names(article, part.value):
        raise NoFix  # what it says of them may hold for the successor, or not


def _replacements(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    if isinstance(part, Field):
        with suppress(NoFix):
            return tuple(_in_fields(part, proposal))
    if isinstance(part, Argument) and (date := proposal.value.date) and date.day:
        return (Replacement(*part.excerpt, new_date.as_parameters(date, part.wikitext)),)
    if isinstance(part, Sentence | Category) and proposal.replaces:
        fixes = [in_text(own, proposal.replaces, proposal.value) for own in (part, *proposal.alike)]
        return sum(fixes, ()) if all(fixes) else ()
    return ()


def _article(part: Part) -> Article | None:
    if isinstance(part, Field | Argument):
        return (part if isinstance(part, Field) else part.field).box.article
    return part.article if isinstance(part, Sentence | Category) else None


def fix_for(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    """The replacements that state the whole new fact; none if any part of it cannot be written for sure.

    `edited` makes them, and sees to the references that they take out or add.
    """
    fix = _replacements(part, proposal) if proposal.citation != WITHHELD else ()
    return fix if fix and (article := _article(part)) and planned(article, [fix]) else ()

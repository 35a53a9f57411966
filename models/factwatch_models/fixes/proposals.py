"""The replacements that write a proposed value into a part of an article."""

from collections.abc import Iterator

from ..document import Argument, Article, Category, Field, Part, Sentence
from ..records import WITHHELD, Place, PlaceKind, Replacement
from ..wikitext.references import references_in
from . import lead, new_date
from .applying import planned
from .citing import reference
from .dependents import filled, how_to_fix
from .fields import BoxFix
from .moving import moved
from .new_fact import NoFix, Proposal, Refusal
from .new_holder import in_list
from .new_lines import with_lines
from .references import reuse
from .text import in_text


def _reference(article: Article, proposal: Proposal) -> str:
    """What the source cites; of the article's own text, the references that stand behind the value there."""
    if proposal.citation:
        return reference(proposal.citation, article)
    is_own = not proposal.source.wiki and proposal.source.page_id == article.id
    own = [note for note in references_in(proposal.value.sources) if is_own and not note.group]
    return "".join(reuse(note.name) if note.name else f"<ref>{note.content}</ref>" for note in own)


def _names(field: Field, title: str) -> bool:
    return title in field.value.links or title.partition(" (")[0] in field.value.text


def _in_fields(part: Field, proposal: Proposal) -> Iterator[Replacement]:
    box, article = part.box, part.box.article
    cited = "" if proposal.is_slip else _reference(article, proposal)
    if proposal.lines:
        yield Replacement(*part.excerpt, with_lines(part, proposal.lines, cited))
        return
    if proposal.replaces and proposal.value.entity:
        if lead.names(article, proposal.replaces):
            raise NoFix(Refusal.LEAD)
        yield Replacement(*part.excerpt, in_list(part, proposal.replaces, proposal.value, cited))
        return
    fix = BoxFix(part, proposal, cited)
    for name, new in fix.patch.items():
        if new != (old := box.wikitexts.get(name, "")):
            yield Replacement(Place(PlaceKind.FIELD, box.key, name), old, new)
    for name, (was, now) in fix.figures.items():
        called = how_to_fix(box, name).called
        alike = (
            own for own in box.filled if called and own != name and how_to_fix(box, own).called == called
        )
        others = [figure for own in alike if (figure := box.fields[own].value.quantity)]
        change = lead.Change(
            was, now, called, others, proposal.is_census, proposal.is_estimate, proposal.is_slip
        )
        yield from lead.in_lead(article, change, cited, fix.old_sources)
    for name in filled(box, tuple(how_to_fix(box, part.name).per or ())):
        if name in fix.patch and (ratio := box.fields[name].value.quantity) and lead.repeats(article, ratio):
            raise NoFix(Refusal.LEAD)
    posts = (
        other for other in box.filled.values() if other is not part and other.profile and other.profile.holder
    )
    if proposal.value.entity and any(_names(other, proposal.value.entity) for other in posts):
        raise NoFix(Refusal.DEPENDENTS)  # the deputy who moved up has left another post
    if part.profile and part.profile.holder and lead.names(article, part.value):
        raise NoFix(Refusal.LEAD)  # what it says of them may hold for the successor, or not


def _replacements(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    if isinstance(part, Field) and proposal.moves_to:
        return tuple(moved(part, proposal.moves_to))
    if isinstance(part, Field):
        return tuple(found for own in (proposal, *proposal.further) for found in _in_fields(part, own))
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


def whole_fix(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    """The replacements that state the whole new fact. Raises NoFix if any part cannot be written for sure.

    `edited` makes them, and sees to the references that they take out or add.
    """
    if proposal.refusal or proposal.citation == WITHHELD:
        raise NoFix(proposal.refusal or Refusal.SOURCE)
    fix = (own := _replacements(part, proposal)) and (*own, *proposal.beside)
    if not (fix and (article := _article(part)) and planned(article, [fix])):
        raise NoFix
    return fix


def fix_for(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    """The `whole_fix`, or no replacements."""
    try:
        return whole_fix(part, proposal)
    except NoFix:
        return ()

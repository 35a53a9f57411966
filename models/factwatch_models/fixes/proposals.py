"""A proposed value, and the replacements that write it into a part of an article."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..document import Argument, Category, Field, Part, Sentence
from ..records import WITHHELD, Citation, Replacement, Source
from ..wikitext.values import Value
from .fields import patch_fields
from .text import in_text


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """What a part of an article should say."""

    value: Value
    source: Source  # the revision that says so
    replaces: Value | None = None  # in a sentence or a category, the value that is wrong
    alike: Sequence[Category] = ()  # further categories that give it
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


def fix_for(part: Part, proposal: Proposal) -> tuple[Replacement, ...]:
    """The whole fix; none if the article's style cannot be kept for sure, or its source be named."""
    if proposal.citation == WITHHELD:
        return ()
    if isinstance(part, Field):
        return _in_fields(part, proposal)
    if isinstance(part, Argument) and (date := proposal.value.date) and date.day:
        return (Replacement(*part.excerpt, "|".join(map(str, date))),)
    if isinstance(part, Sentence | Category) and proposal.replaces:
        fixes = [in_text(own, proposal.replaces, proposal.value) for own in (part, *proposal.alike)]
        return sum(fixes, ()) if all(fixes) else ()
    return ()

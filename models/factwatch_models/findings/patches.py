"""A proposed value, as new wikitext for the fields of an infobox."""

from ..document.document import Box
from ..fixes import patch_fields
from .evidence import Proposal


def patch(box: Box, name: str, proposal: Proposal) -> dict[str, str]:
    """Each field's new wikitext; none if the page's style cannot be kept for sure."""
    return patch_fields(
        {other: field.raw for other, field in box.filled.items()},
        name,
        proposal.value,
        box.page.reader,
        others=proposal.others,
        reference_field=proposal.reference_field,
        citation=proposal.citation,
        article=box.page.article.wikitext,
    )

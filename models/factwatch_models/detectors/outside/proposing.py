"""From another wiki's later figure to what the infobox should say."""

from collections import defaultdict
from functools import cached_property
from urllib.parse import quote as percent_encode

from ...document import Box
from ...findings.evidence import Context
from ...fixes import Proposal
from ...records import Citation, Source
from ...wikitext.values import Value
from ..dating import dating, reference_field
from .amounts import rounded
from .basis import is_census
from .citations import repeatable
from .later import Choice


def page_url(source: Source) -> str:
    """The address of a page on another wiki."""
    return f"{source.wiki}?title={percent_encode(source.title.replace(' ', '_'), safe='/:,')}"


class Proposer:
    """Makes the proposals of one kind for one infobox."""

    def __init__(self, box: Box, kind: str, context: Context) -> None:
        self._box, self._kind, self._context = box, kind, context

    @cached_property
    def _dated_by(self) -> dict[str, list[str]]:
        """For each field, the other fields whose figures it dates."""
        rules = self._context.rules.of(self._kind, self._box.family)
        learned = {rule.field: rule.terms["dated_by"] for rule in rules if "dated_by" in rule.terms}
        found = defaultdict(list)
        for name, field in self._box.filled.items():
            if field.value.quantity and not field.value.as_of:
                dated = dating(self._box, name, self._context)
                for other in {learned.get(name, name), dated.field if dated else name} - {name}:
                    found[other].append(name)
        return found

    def proposal(self, name: str, dated_by: str, choice: Choice, citation: Citation | None) -> Proposal:
        """For the field `name`. `dated_by` is the other field that dates it, or ""."""
        # A new date in a field that dates several figures would misdate the rest.
        best, is_redated = choice.best, dated_by and len(self._dated_by[dated_by]) < 2
        return Proposal(
            value=Value.of_quantity(rounded(best.quantity)),
            source=best.source,
            others={dated_by: Value.of_date(best.as_of)} if is_redated else {},
            reference_field=reference_field(self._box, name, self._context),
            is_census=is_census(best.figure.marks),
            url=page_url(best.source),
            citation=repeatable(citation, best.figure.standing),
        )

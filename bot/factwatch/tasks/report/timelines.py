"""The timeline of a finding: its field, beside the fields that its reasons depend on."""

from collections.abc import Container, Iterator
from itertools import zip_longest
from typing import NamedTuple

from factwatch_models.document import Article, Box
from factwatch_models.records import Finding, Quote

from ...render.report.content import MAX_EVENTS

_MAX_PREMISES = 3


class Turn(NamedTuple):
    time: int
    revision: int
    quote: Quote | None  # None for a mistake that may not be repeated


def _changes(box: Box, name: str, until: int, withheld: Container[int]) -> Iterator[Turn]:
    steps = box.fields[name].steps[-MAX_EVENTS:]
    for step, following in zip_longest(steps, steps[1:]):
        if step.time <= until:
            is_withheld = following and any(
                edit.revision in withheld for edit in box.article.edits(following)
            )
            quote = None if is_withheld else box.article.quote(step.new)
            yield Turn(time=step.time, revision=step.revision, quote=quote)


def timeline(finding: Finding, page: Article, until: int, withheld: Container[int]) -> dict[str, list[Turn]]:
    """Each field's last changes up to a time. `withheld` has the revisions of unshown corrections."""
    if not (box := page.box(finding.place.box)):
        return {}
    names = dict.fromkeys(
        [finding.field, *(name for reason in finding.shown for name in finding.fields_beside(reason))]
    )
    shown = [name for name in names if name in box.fields][: 1 + _MAX_PREMISES]
    return {name: list(_changes(box, name, until, withheld)) for name in shown}

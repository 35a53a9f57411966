"""Which of an infobox's changes are no news, since their edit tidied up."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property

from ..records import FieldChange
from ..wikitext.values import ValueReader, news
from .renumbering import renumbered

_BULK = 6  # fields that one edit adds, removes or merely respells


class Tidying:
    """Judges the edits of one infobox, each when it is first asked about."""

    def __init__(self, changes: Sequence[FieldChange], reader: ValueReader) -> None:
        self._changes, self.reader = changes, reader
        self._tidied: dict[int, Container[str]] = {}

    @cached_property
    def _edits(self) -> dict[int, list[FieldChange]]:
        edits = defaultdict(list)
        for change in self._changes:
            edits[change.revision].append(change)
        return edits

    def _tidied_by(self, changes: Sequence[FieldChange]) -> Container[str]:
        """All of an edit's fields, if it renamed the template or mostly added, removed and respelled many;
        else those that it only renumbered.
        """
        read = self.reader.read
        size = len(changes) + (_BULK - 1) * any(not change.field for change in changes)
        updates = (change for change in changes if change.field and change.old and change.new)
        moved = size >= _BULK and sum(bool(news(read(change.old), read(change.new))) for change in updates)
        if size - moved >= max(_BULK, moved + 1):
            return {change.field for change in changes}
        return renumbered(changes, self.reader)

    def is_bulk(self, revision: int, name: str) -> bool:
        """Whether a revision's change of a field was part of a clean-up or a renumbering."""
        if revision not in self._tidied:
            self._tidied[revision] = self._tidied_by(self._edits[revision])
        return name in self._tidied[revision]

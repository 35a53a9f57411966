"""Whether an outside fact has settled. No history is read, so this is tracked between readings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...findings.outside_facts import BoxFigures, Name, OutsideDate, OutsideFigure, Standing, Statements, Term
from ...records import LONG

Fact = TypeVar("Fact", OutsideFigure, OutsideDate, Term, Name)
_ByKey = Mapping[str, Sequence[Fact]]


class Reading(NamedTuple):
    """One reading of an outside page, which gives each of its facts a `Standing`."""

    written: int  # the time of its newest revision; 0 if a file does not tell
    now: int
    settle: int  # how long a fact must be seen to have stood

    def facts(self, new: Iterable[Fact], old: Iterable[Fact]) -> list[Fact]:
        """The new facts with their standing. One that was there before keeps its age."""
        before = {fact._replace(standing=Standing()): fact.standing for fact in old}
        fresh = Standing(since=self.written or self.now, settled=not self.written)
        stamped = []
        for fact in new:
            since, settled, lasting = before.get(fact, fresh)
            stood = self.now - since
            standing = Standing(since, settled or stood >= self.settle, lasting or stood >= LONG)
            stamped.append(fact._replace(standing=standing))
        return stamped

    def _by_key(self, new: _ByKey[Fact], old: _ByKey[Fact]) -> _ByKey[Fact]:
        return {key: self.facts(facts, old.get(key, ())) for key, facts in new.items()}

    def statements(self, new: Statements, old: Statements) -> Statements:
        """An item's new statements, each with its standing."""
        figures, terms = self._by_key(new.figures, old.figures), self._by_key(new.terms, old.terms)
        return new._replace(figures=figures, terms=terms, dates=self._by_key(new.dates, old.dates))

    def boxes(self, new: Iterable[BoxFigures], old: Iterable[BoxFigures]) -> list[BoxFigures]:
        """A sister's new infoboxes, each figure with its standing."""
        before = {box.template: box for box in old}
        stamped = []
        for box in new:
            was = before.get(box.template)
            # Another field may date a figure, so a changed date makes the figures new as well.
            figures = was.figures if was and was.dates == box.dates else {}
            stamped.append(box._replace(figures=self._by_key(box.figures, figures)))
        return stamped

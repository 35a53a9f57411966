"""Whether an outside fact has settled. No history is read, so this is tracked between readings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...findings.outside_facts import BoxFigures, Name, OutsideFigure, Standing, Statements, Term

Fact = TypeVar("Fact", OutsideFigure, Term, Name)


class Sighting(NamedTuple):
    """One look at an outside page."""

    now: int
    written: int  # the time of its newest revision; 0 if a file does not tell
    settle: int  # how long a fact must be seen to have stood

    def facts(self, new: Iterable[Fact], old: Iterable[Fact]) -> list[Fact]:
        """The new facts with their standing. One that was there before keeps its age."""
        before = {one._replace(standing=Standing()): one.standing for one in old}
        fresh = Standing(since=self.written or self.now, settled=not self.written)
        stamped = []
        for fact in new:
            since, settled = before.get(fact, fresh)
            stamped.append(
                fact._replace(standing=Standing(since, settled or self.now - since >= self.settle))
            )
        return stamped

    def _by_key(
        self, new: Mapping[str, Sequence[Fact]], old: Mapping[str, Sequence[Fact]]
    ) -> dict[str, list[Fact]]:
        return {key: self.facts(facts, old.get(key, ())) for key, facts in new.items()}

    def statements(self, new: Statements, old: Statements) -> Statements:
        return Statements(
            figures=self._by_key(new.figures, old.figures), terms=self._by_key(new.terms, old.terms)
        )

    def boxes(self, new: Iterable[BoxFigures], old: Iterable[BoxFigures]) -> list[BoxFigures]:
        before = {box.template: box for box in old}
        stamped = []
        for box in new:
            was = before.get(box.template)
            # Another field may date a figure, so a changed date makes the figures new as well.
            figures = was.figures if was and was.dates == box.dates else {}
            stamped.append(box._replace(figures=self._by_key(box.figures, figures)))
        return stamped

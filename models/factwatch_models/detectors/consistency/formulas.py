"""Arithmetic between an infobox's fields: totals, ratios, equalities and unit conversions."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from ...wikitext.values import Quantity

MIN_CASES = 8
CLOSE = 0.01  # editors work from rounded inputs
_MAX_READINGS = 64
_FAR = 1 / 3  # the gap between a figure and its double


def readings(figure: Quantity) -> Iterator[tuple[float, float]]:
    """Each amount that the figure may mean, likeliest first, with one unit of its last digit."""
    for amount in figure.readings:
        yield amount, figure.precision * (amount / figure.amount if figure.amount else 1)


class Formula(NamedTuple):
    """`operator` is "sum", "ratio" (the first input by the second) or "copy"; the last two times `scale`."""

    field: str
    operator: str
    inputs: tuple[str, ...]
    scale: float = 1

    def results(self, figures: Mapping[str, Quantity]) -> list[float]:
        """The result by each reading of the inputs, likeliest first. A total's missing part counts as 0."""
        given = [figures[name].readings for name in self.inputs if name in figures]
        if not given or (self.operator != "sum" and len(given) < len(self.inputs)):
            return []
        choices = islice(product(*given), _MAX_READINGS)
        if self.operator == "ratio":
            return [self.scale * top / bottom for top, bottom in choices if bottom]
        return [self.scale * sum(parts) for parts in choices]

    def as_meant(self, figures: Mapping[str, Quantity]) -> dict[str, Quantity]:
        """Each figure in one reading. A less likely one counts only if the formula then nearly holds."""
        each = (
            [
                figure._replace(amount=amount, precision=step, alternative=None)
                for amount, step in readings(figure)
            ]
            for figure in figures.values()
        )
        choices = islice(product(*each), _MAX_READINGS)
        return min((dict(zip(figures, chosen, strict=True)) for chosen in choices), key=self._gap)

    def _gap(self, figures: Mapping[str, Quantity]) -> float:
        stated, result = figures[self.field].amount, self.results(figures)[0]
        return min(round(abs(result - stated) / (abs(result) + abs(stated) + 1e-9), 3), _FAR)

    def agrees(self, figures: Mapping[str, Quantity], slack: float = 1) -> bool | None:
        """Whether the field is the result; None if it does not apply. `slack` widens the rounding."""
        results = self.results(figures)
        if not results or self.field not in figures:
            return None
        exact = self.operator != "ratio" and self.scale == 1
        steps = (figures[name].precision for name in self.inputs if name in figures)
        rounding = sum(step for step in steps if step != 1)
        return any(
            abs(value - result) <= (step + rounding) * 0.51
            if exact
            else abs(value - result) <= max(step, slack * CLOSE * abs(result))
            for value, step in readings(figures[self.field])
            for result in results
        )

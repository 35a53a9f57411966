"""Finds the formulas that hold across a template's pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...wikitext.values import Quantity
from .formulas import CLOSE, MIN_CASES, Formula

Array = NDArray[Any]
MIN_SHARE = 0.4
_SCALES = (1, 100, 1000, 1_000_000)


def _is_pattern(holds: Array, applies: Array, values: Array) -> bool:
    """Often true, and not just because the same few numbers stand everywhere."""
    often = holds.sum() >= max(MIN_CASES, MIN_SHARE * applies.sum())
    return bool(often) and len(set(values[holds].tolist())) >= MIN_CASES * 3 // 4


def _near(values: Array, steps: Array, results: Array) -> Array:
    """Within rounding, where rounding leaves at least two digits to compare."""
    tolerance = np.maximum(np.minimum(steps, np.abs(values) / 20), CLOSE * np.abs(values))
    return np.asarray((np.abs(values - results) <= tolerance) & (values != 0))


def _copies(table: Array, steps: Array, target: int) -> Iterator[tuple[int, float]]:
    values = table[target]
    for other, source in enumerate(table):
        both = np.isfinite(values / source) & (values != 0)
        if other == target or both.sum() < MIN_CASES:
            continue
        if _is_pattern(values == source, both, values):
            yield other, 1
        elif abs(abs(scale := float(np.median(values[both] / source[both]))) - 1) > 0.1:
            low, high = np.percentile(np.abs(values[both]), [20, 80])
            if high > 1.2 * low and _is_pattern(_near(values, steps[target], scale * source), both, values):
                yield other, float(f"{scale:.4g}")


def _total(table: Array, target: int) -> list[int]:
    """The parts that most often add up to the target: the best pair, and whatever then helps."""
    rows = table[target] > 0
    values, parts = table[target, rows], np.nan_to_num(table[:, rows])
    is_small = (parts > values).sum(1) <= 0.1 * (parts > 0).sum(1)
    may_add = is_small & parts.any(1) & (parts >= 0).all(1)
    usable = [i for i in range(len(parts)) if may_add[i] and i != target]

    def holds(chosen: Sequence[int]) -> Array:
        return np.asarray(np.abs(parts[list(chosen)].sum(0) - values) <= 1e-6 * values)

    def merit(chosen: Sequence[int]) -> tuple[int, int]:
        return holds(chosen).sum(), -len(chosen)

    if len(usable) < 2:
        return []
    chosen = list(max(combinations(usable, 2), key=merit))
    for current in (chosen, usable):  # many small parts show only when all are counted
        while True:
            options = ([j for j in current if j != i] if i in current else [*current, i] for i in usable)
            if len(best := max(options, key=merit)) < 2 or merit(best) <= merit(current):
                break
            current = best
        chosen = max(chosen, current, key=lambda option: holds(option).sum())
    several = (parts[chosen] > 0).sum(0) >= 2
    return sorted(chosen) if _is_pattern(holds(chosen) & several, several, values) else []


def _ratios(table: Array, steps: Array, target: int) -> Iterator[tuple[float, int, int, float]]:
    """Each with the share of its cases in which the target is just the rounded result."""
    rows = np.isfinite(table[target])
    values, step, inputs = table[target, rows], steps[target, rows], table[:, rows]
    for top, dividend in enumerate(inputs):
        quotients = dividend / inputs
        for scale in _SCALES if top != target else ():
            near = _near(values, step, scale * quotients)
            for bottom in np.flatnonzero(near.sum(1) >= MIN_CASES).tolist():
                applies, holds = np.isfinite(quotients[bottom]), near[bottom]
                if bottom not in (top, target) and all(
                    _is_pattern(holds, applies, column) for column in (values, dividend, inputs[bottom])
                ):
                    exact = np.abs(values - scale * quotients[bottom]) <= 0.51 * step
                    yield float(exact.sum() / holds.sum()), top, bottom, scale


def discover(pages: Sequence[Mapping[str, Quantity]], updates: Mapping[str, int]) -> Iterator[Formula]:
    """The formulas among the fields whose numbers of updates are given."""
    names = list(updates)
    missing = Quantity(np.nan, precision=np.nan)
    table = np.array([[page.get(name, missing).amount for page in pages] for name in names])
    steps = np.array([[page.get(name, missing).precision for page in pages] for name in names])
    ratios: dict[frozenset[int], tuple[tuple[bool, bool, float], Formula]] = {}
    for target, name in enumerate(names):
        with np.errstate(all="ignore"):
            found = [Formula(name, "copy", (names[i],), scale) for i, scale in _copies(table, steps, target)]
            if parts := _total(table, target):
                found.append(Formula(name, "sum", tuple(names[i] for i in parts)))
            for exact, top, bottom, scale in _ratios(table, steps, target):
                key = frozenset((target, top, bottom))
                # The area is also the population by the density, but the result is the one that moves.
                moves = exact >= 0.5 and 2 * updates[name] >= updates[names[bottom]]
                score = moves, bool(scale != 1 and np.nanmax(table[target]) <= scale), exact
                if key not in ratios or score > ratios[key][0]:
                    ratios[key] = score, Formula(name, "ratio", (names[top], names[bottom]), scale)
        yield from found
    yield from (formula for _, formula in ratios.values())

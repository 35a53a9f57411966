"""A broken total, ratio or equality.

A formula has two rules: how often it holds on pages at rest, and how often editors keep it true on a
page where it held. The second serves totals that some pages rightly count another way.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...records import Rule
from ...wikitext.numbers import Number
from ..timeline import Box
from .base import FOLLOW, LEAD, MIN_PAGES, SETTLE, Clock, Evidence, Sample
from .formulas import MIN_CASES, Formula, discover

NAME = "relation"
THRESHOLD = 0.8
KEPT = ", kept"
_BROKEN = 5  # times what rounding may explain
_DRIFTED = 2  # the same, on a page where the formula once held
_MAX_FIELDS = 30
_MAX_PAGES = 500  # to find formulas in; they are then counted on all


def _numbers(box: Box, formula: Formula, time: int) -> dict[str, Number]:
    """None at all if one of the fields holds something else than a number."""
    numbers = {}
    for name in (formula.field, *formula.inputs):
        if name in box.fields and (value := box.fields[name].at(time)):
            if not value.quantity or not value.readable:
                return {}
            numbers[name] = value.quantity
    return numbers


def _moves(box: Box, formula: Formula) -> list[tuple[int, int, str]]:
    """Time, revision and field of each step of the formula's fields, oldest first."""
    names = [name for name in (formula.field, *formula.inputs) if name in box.fields]
    return sorted((step.time, step.revision, name) for name in names for step in box.fields[name].steps)


def _count(sample: Sample, formula: Formula) -> Iterator[Rule]:
    at_rest, kept, pages = [], [], set()
    for box, _ in sample.fields[formula.field]:
        times = sorted({time for time, _, _ in _moves(box, formula)})
        if times[-1] + LEAD <= sample.end:
            at_rest.append(formula.agrees(_numbers(box, formula, sample.end), _BROKEN))
        for time in times[1:]:
            if time + FOLLOW <= sample.end and formula.agrees(_numbers(box, formula, time - 1)):
                # The next update may come, and be unfinished, before the weeks are over.
                later = [moment for moment in times if time <= moment <= time + FOLLOW]
                verdicts = {formula.agrees(_numbers(box, formula, moment)) for moment in later}
                kept.append(True if True in verdicts else False if False in verdicts else None)
                pages.add(box.page.id)
    form = formula.operator + ("" if formula.scale == 1 else f" {formula.scale:g}")
    for suffix, outcomes in (("", at_rest), (KEPT, kept if len(pages) >= MIN_PAGES else [])):
        hits = outcomes.count(True)
        if hits >= MIN_CASES:
            yield sample.rule(
                NAME,
                formula.field,
                " | ".join(formula.inputs),
                form + suffix,
                hits,
                hits + outcomes.count(False),
            )


def learn(sample: Sample) -> Iterator[Rule]:
    if not sample.live:
        return
    step = len(sample.boxes) // _MAX_PAGES + 1
    pages = [
        {name: f.value.quantity for name, f in box.filled().items() if f.value.quantity and f.value.readable}
        for box in sample.boxes[::step]
    ]
    counts = Counter(name for page in pages for name in page)
    updates = {name: sum(len(field.updates) for _, field in sample.fields[name]) for name in counts}
    names = sorted(
        (name for name in counts if counts[name] >= MIN_CASES), key=lambda n: (-updates[n], -counts[n], n)
    )
    if len(names) >= 2:
        for formula in discover(pages, {name: updates[name] for name in names[:_MAX_FIELDS]}):
            if sample.live.intersection((formula.field, *formula.inputs)):
                yield from _count(sample, formula)


def _formula(rule: Rule) -> Formula:
    operator, _, scale = rule.form.removesuffix(KEPT).partition(" ")
    return Formula(rule.field, operator, tuple(rule.trigger.split(" | ")), float(scale or 1))


def _spell(formula: Formula, box: Box) -> str:
    filled = box.filled()
    terms = [
        f"“{name}” ({filled[name].value.text.partition('(')[0].strip()})"
        for name in formula.inputs
        if name in filled
    ]
    spelled = (" ÷ " if formula.operator == "ratio" else " + ").join(terms)
    return spelled if formula.scale == 1 else f"{spelled} × {formula.scale:g}"


def _result(formula: Formula, numbers: dict[str, Number]) -> str:
    """By the likeliest readings that come nearest to each other, and as exact as the stated value."""
    result, _, step = min(
        (
            (result, *stated)
            for stated in zip(*numbers[formula.field], strict=True)
            for result in formula.results(numbers)
        ),
        key=lambda one: round(abs(one[0] - one[1]) / (abs(one[0]) + abs(one[1]) + 1e-9), 3),
    )
    decimals = len(f"{step:.6f}".rstrip("0").partition(".")[2])
    return f"{result:.{decimals}f}" if abs(result) >= 10 or result == int(result) else f"{result:.3g}"


def confirmed(box: Box, rules: Sequence[Rule], clock: Clock) -> set[str]:
    """The fields that agree with a proven formula."""
    formulas = {_formula(rule) for rule in rules if rule.support >= THRESHOLD}
    return {formula.field for formula in formulas if formula.agrees(_numbers(box, formula, clock.now))}


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    states = [(rule, formula := _formula(rule), _numbers(box, formula, clock.now)) for rule in rules]
    for rule, formula, numbers in states:
        slack = _DRIFTED if rule.form.endswith(KEPT) else _BROKEN
        # A density may rightly follow the land area on some pages, and the whole area on others.
        rivals = (other.agrees(given, slack) for _, other, given in states if other[:2] == formula[:2])
        if formula.agrees(numbers) is None or any(rivals):
            continue
        moves = _moves(box, formula)
        # Not counting the moments in which an editor was halfway through.
        rests = (time for (time, *_), (later, *_) in pairwise(moves) if later - time >= SETTLE)
        held = max((time for time in rests if formula.agrees(_numbers(box, formula, time))), default=None)
        since = [move for move in moves if held is None or move[0] > held]
        sides = {name != formula.field for _, _, name in since}
        inputs_moved = True in sides
        # If both sides were edited, a total that no longer adds up may count overlapping parts.
        deliberate = len(sides) == 2 and formula.operator == "sum"
        if not since or (rule.form.endswith(KEPT) and (held is None or deliberate)):
            continue
        if formula.operator == "copy" and (not inputs_moved or moves[-1][2] == formula.field):
            continue  # the mirrored rule reports the side that was left behind
        result = _result(formula, numbers)
        facts = {"formula": _spell(formula, box), "result": result}
        time, revision, _ = since[-1 if held is None else 0]
        premises = numbers.keys()
        if inputs_moved:
            yield Evidence(rule, "relation", facts, time, [revision, since[-1][1]], result, premises)
        else:
            yield Evidence(rule, "relation-part", facts, since[-1][0], [since[-1][1]], "", premises)

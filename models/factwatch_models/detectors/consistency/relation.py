"""A broken total, ratio or equality.

A formula has two rules: how often it holds on pages at rest, and how often editors keep it true on a
page where it held. The second serves totals that some pages rightly count another way.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

from ...document import Article, Box, Field
from ...findings.evidence import FOLLOW, LEAD, LEAPT, MIN_PAGES, Context, Detector, Evidence, Measured, Sample
from ...fixes import Proposal
from ...history.timeline import SITTING
from ...records import YEAR, Rule, Tier, day
from ...wikitext.values import Quantity, Value, own_words
from ...wikitext.values.plausibility import BRISK, is_leap
from . import known_formulas
from .formulas import MIN_CASES, Formula

KIND = "relation"
_THRESHOLD = 0.8
_BROKEN = 5  # times what rounding may explain
_DRIFTED = 2  # the same, on a page where the formula once held
_MAX_FIELDS = 30
_DIGIT = re.compile(r"\d")
_MAX_PAGES = 300  # to find formulas in; they are then counted on all
_TOTAL = "Its parts add up to {result} ({parts}). Any of these figures may be the wrong one."
_APART = "{formula} gives {result}. Any of these figures may be the wrong one."
_ALSO = " Also check {others}."


class _Move(NamedTuple):
    time: int
    revision: int
    field: str


def _figures(box: Box, formula: Formula, time: int) -> dict[str, Quantity]:
    """None at all if one of the fields holds something else than a figure."""
    figures = {}
    for name in (formula.field, *formula.inputs):
        if name in box.fields and (value := box.fields[name].at(time)):
            if not value.quantity:
                return {}
            figures[name] = value.quantity
    return figures


def _moves(box: Box, formula: Formula) -> list[_Move]:
    """Each step of the formula's fields, oldest first."""
    names = [name for name in (formula.field, *formula.inputs) if name in box.fields]
    return sorted(_Move(step.time, step.revision, name) for name in names for step in box.fields[name].steps)


def _count(sample: Sample, formula: Formula) -> Iterator[Rule]:
    at_rest, kept, pages = [], [], set()
    units: dict[str, set[str]] = {name: {""} for name in (formula.field, *formula.inputs)}
    for box in (field.box for field in sample.fields[formula.field]):
        times = sorted({move.time for move in _moves(box, formula)})
        states = [_figures(box, formula, time) for time in times]
        verdicts = list(map(formula.agrees, states))
        if times[-1] + LEAD <= sample.end:
            at_rest.append(formula.agrees(_figures(box, formula, sample.end), _BROKEN))
        for name, figure in states[-1].items() if verdicts[-1] else ():
            units[name].add(figure.unit)
        for index, time in enumerate(times[1:], 1):
            if time + FOLLOW <= sample.end and verdicts[index - 1]:
                # The next update may come, and be unfinished, before the weeks are over.
                later = set(verdicts[index : bisect_right(times, time + FOLLOW)])
                kept.append(True if True in later else False if False in later else None)
                pages.add(box.article.id)
    form = formula.operator + ("" if formula.scale == 1 else f" {formula.scale:g}")
    for is_kept, outcomes in ((False, at_rest), (True, kept if len(pages) >= MIN_PAGES else [])):
        if (hits := outcomes.count(True)) >= MIN_CASES:
            yield sample.rule(
                KIND,
                formula.field,
                trigger=" | ".join(formula.inputs),
                form=f"{form}, kept" if is_kept else form,
                hits=hits,
                trials=hits + outcomes.count(False),
                operator=formula.operator,
                inputs=list(formula.inputs),
                scale=formula.scale,
                kept=is_kept,
                units={name: sorted(seen) for name, seen in units.items()},
            )


def _learn(sample: Sample) -> Iterator[Rule]:
    if not sample.live or len(sample.boxes) < MIN_CASES:
        return
    from ._formula_search import discover  # NumPy is slow to load

    pages = []
    for box in sample.boxes[:: len(sample.boxes) // _MAX_PAGES + 1]:
        numeric = (field for field in box.filled.values() if _DIGIT.search(field.raw))
        pages.append({field.name: figure for field in numeric if (figure := field.value.quantity)})
    counts = Counter(name for page in pages for name in page)
    usual = [name for name, count in counts.items() if count >= MIN_CASES]
    updates = {name: sum(len(field.updates) for field in sample.fields[name]) for name in usual}
    names = sorted(usual, key=lambda name: (-updates[name], -counts[name], name))[:_MAX_FIELDS]
    for formula in discover(pages, {name: updates[name] for name in names}) if names[1:] else ():
        if sample.live.intersection((formula.field, *formula.inputs)):
            yield from _count(sample, formula)


def _formula(rule: Rule) -> Formula:
    return Formula(rule.field, rule.terms["operator"], tuple(rule.terms["inputs"]), rule.terms["scale"])


def _spelled(formula: Formula, figures: Mapping[str, Quantity], language: str) -> str:
    words = {name: own_words(Value.of_quantity(figure), language) for name, figure in figures.items()}
    terms = (f"“{name}” ({words[name]})" for name in formula.inputs if name in words)
    spelled = (" ÷ " if formula.operator == "ratio" else " + ").join(terms)
    return spelled if formula.scale == 1 else f"{spelled} × {formula.scale:.10g}"


def _result(formula: Formula, figures: Mapping[str, Quantity]) -> Value:
    """As exact as the stated value."""
    stated = figures[formula.field]
    result, step = formula.results(figures)[0], stated.precision
    if result and result != int(result):  # at least two digits
        step = min(step, 10.0 ** (floor(log10(abs(result))) - 1))
    step = min(step, 1) if formula.operator == "sum" else step
    amount = round(round(result / step) * step, 9)
    return Value.of_quantity(Quantity(amount, stated.unit, precision=step, as_of=stated.as_of))


def adds_up(field: Field, context: Context) -> bool:
    """Whether a field is a result that agrees with its inputs. Then these are the better triggers."""
    rules = context.rules.of(KIND, field.box.family, field.name)
    formulas = (_formula(rule) for rule in rules if rule.support >= _THRESHOLD)
    return any(formula.agrees(_figures(field.box, formula, context.clock.now)) for formula in formulas)


def _broken(box: Box, rule: Rule, figures: Mapping[str, Quantity]) -> Iterator[Evidence]:
    """History tells which side was left behind only if the formula once held, and one side moved since."""
    formula = _formula(rule)
    moves = _moves(box, formula)
    # Not counting the moments in which an editor was halfway through.
    rests = (move.time for move, later in pairwise(moves) if later.time - move.time >= SITTING)
    held_at = max((time for time in rests if formula.agrees(_figures(box, formula, time))), default=None)
    since = [move for move in moves if held_at is None or move.time > held_at]
    moved = {move.field for move in since}
    both = formula.field in moved and len(moved) > 1
    # If both sides were edited, a total that no longer adds up may count overlapping parts.
    if rule.terms["kept"] and (held_at is None or (both and formula.operator == "sum")):
        return
    last = since[-1]
    last_own = max((move.time for move in since if move.field == formula.field), default=0)
    behind = held_at is not None and last_own < last.time - SITTING
    if formula.operator == "copy" and not behind and (held_at is not None or rule.field > formula.inputs[0]):
        return  # the reverse rule reports the side that was left behind
    edit, result = box.article.source(last.revision, last.time), _result(formula, figures)
    message = "relation" if behind else "relation-apart" if both or held_at is None else "relation-part"
    language = box.article.reader.language
    facts = {"formula": _spelled(formula, figures, language), "result": own_words(result, language)}
    steps = (step for name in figures if name != formula.field for step in box.fields[name].steps)
    has_leapt = any(step.is_leap for step in steps if step.time > (held_at or last.time - SITTING))
    stated = box.fields[formula.field]
    is_census = any(known.census for name in figures if (known := box.fields[name].profile))
    years = (last.time - stated.written_at) // YEAR
    has_leapt |= behind and is_leap(stated.value, result, years, pace=0 if is_census else BRISK)
    yield Evidence(
        part=stated,
        rule=rule,
        message=message,
        facts=facts | {"date": day(last.time), "trigger": last.field},
        since=last.time if held_at is None else since[0].time,
        sources=[] if message == "relation-apart" else [edit],
        premises=[box.fields[name] for name in figures],
        proposal=Proposal(value=result, source=edit) if behind else None,
        doubt=LEAPT if has_leapt else "",
    )


def _of_known(box: Box, broken: known_formulas.Broken) -> Evidence:
    (formula, figures, also), language = broken, box.article.reader.language
    figures = formula.as_meant(figures)
    facts = {
        "formula": _spelled(formula, figures, language),
        "result": own_words(_result(formula, figures), language),
        "parts": " + ".join(f"{figures[name].amount:g}" for name in formula.inputs),
        "others": ", ".join(f"“{name}”" for name in also),
    }
    return Evidence(
        part=box.fields[formula.field],
        case=f"known {formula.operator}",
        confidence=_THRESHOLD,  # so that a learned formula prevails, which can tell the side to mend
        message=("relation-total" if formula.operator == "sum" else "relation-apart") + "-also" * bool(also),
        facts=facts,
        since=max(box.fields[name].written_at for name in figures),
        premises=[box.fields[name] for name in figures],
    )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes:
        yield from (_of_known(box, found) for found in known_formulas.broken(box))
    for field, rule in context.fields_with_rules(article.boxes, KIND):
        box, formula, now = field.box, _formula(rule), context.clock.now
        figures, slack = _figures(box, formula, now), _DRIFTED if rule.terms["kept"] else _BROKEN
        # A density may rightly follow the land area on some pages, and the whole area on others.
        formulas = map(_formula, context.rules.of(KIND, box.family, field.name))
        rivals = (other for other in formulas if other.operator == formula.operator)
        is_right = any(other.agrees(_figures(box, other, now), slack) for other in rivals)
        comparable = all(figure.unit in rule.terms["units"][name] for name, figure in figures.items())
        if comparable and not is_right and formula.agrees(figures) is not None:
            yield from _broken(box, rule, formula.as_meant(figures))


DETECTOR = Detector(
    kind=KIND,
    description="A figure no longer follows from the fields that it is worked out from.",
    measured=Measured(true=26, judged=26, by_replay=True),
    tier=Tier.STALE,
    order=40,
    threshold=_THRESHOLD,
    learn=_learn,
    check=_check,
    messages={
        "relation-total": _TOTAL,
        "relation-total-also": _TOTAL + _ALSO,
        "relation": "“{trigger}” changed on {date}, so {formula} now gives {expected}.",
        "relation-part": "It changed on {date}, but {formula} still gives {result}.",
        "relation-apart": _APART,
        "relation-apart-also": _APART + _ALSO,
    },
)

"""Which side of a disagreement changed last. Without history that shows it, neither is blamed."""

from collections.abc import Callable

from ...document.document import Box
from ...history.timeline import Field, Step
from ...records import Swap
from ...wikitext.values import Comparison, Value
from . import figure_conflicts
from .known import Aspect
from .restatements import Conflict, Form


def _sameness(conflict: Conflict) -> Callable[[Value, Value], bool]:
    if conflict.mirror.aspect in (Aspect.DATE, Aspect.END):
        return lambda one, other: any(a.agrees(b) for a in one.dates for b in other.dates)
    return lambda one, other: bool(
        one.quantity
        and other.quantity
        and figure_conflicts.compare(one.quantity, other.quantity) is Comparison.SAME
    )


def _parting(field: Field, other: Value, conflict: Conflict) -> Step | None:
    """The field's last step, if until then it agreed with the other side."""
    step = field.steps[-1]
    return step if step.before and _sameness(conflict)(step.before, other) else None


def text_edit(box: Box, conflict: Conflict) -> Swap | None:
    """The edit that made the text leave the field's value, if the field has stood since."""
    field, same = box.filled[conflict.field], _sameness(conflict)
    if conflict.statement.form not in (Form.FIRST_SENTENCE, Form.SENTENCE):
        return None
    for swap in reversed(box.page.history.swaps):
        if swap.timestamp <= field.steps[-1].time:
            break
        # A swap may hold just a date's day, so its sentences are compared.
        if (
            conflict.statement.value.text in swap.new_sentence
            and conflict.statement.value.text not in swap.old_sentence
        ):
            before = swap.old_sentence
            stated = [
                *(Value.of_date(one.date) for one in box.page.reader.dates_in(before)),
                *(Value.of_quantity(one.quantity) for one in box.page.reader.figures_in(before)),
            ]
            if any(same(field.value, one) for one in stated):
                return swap
    return None


def other_field_edit(box: Box, conflict: Conflict) -> Step | None:
    """The step by which the other field left this one's value, if this one has stood since."""
    if conflict.statement.form is not Form.FIELD:
        return None
    field = box.filled[conflict.field]
    step = _parting(box.filled[conflict.statement.field], field.value, conflict)
    return step if step and step.time > field.steps[-1].time else None


def own_edit(box: Box, conflict: Conflict) -> Step | None:
    """The step by which the field left what the other side says."""
    return _parting(box.filled[conflict.field], conflict.statement.value, conflict)

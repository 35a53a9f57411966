"""Which side of a disagreement changed last. Without history that shows it, neither is blamed."""

from ...document import Field
from ...document.mentions import states
from ...history.timeline import Step
from ...profile import Aspect
from ...records import Swap
from ...wikitext.values import Value, agrees
from .restatements import Conflict, Form


def _restated(value: Value, conflict: Conflict) -> list[Value]:
    """A value's dates, or its figure: what the conflict is about."""
    if conflict.restatement.aspect in (Aspect.DATE, Aspect.END):
        return list(map(Value.of_date, value.dates))
    return [Value.of_quantity(value.quantity)] if value.quantity else []


def parting(field: Field, other: Value, conflict: Conflict) -> Step | None:
    """The field's last step, if until then it agreed with the other side."""
    step = field.steps[-1]
    before = _restated(step.before, conflict) if step.before else []
    return step if any(agrees(was, said) for was in before for said in _restated(other, conflict)) else None


def text_edit(conflict: Conflict) -> Swap | None:
    """The edit that made the text leave the field's value, if the field has stood since."""
    field, said, article = conflict.field, conflict.statement.value.text, conflict.field.box.article
    if conflict.statement.form not in (Form.FIRST_SENTENCE, Form.SENTENCE):
        return None
    for swap in reversed(article.history.swaps):
        if swap.timestamp <= field.written_at:
            break
        # A swap may hold just a date's day, so its sentences are compared.
        is_new = said in swap.new_sentence and said not in swap.old_sentence
        if is_new and any(
            states(article.reader, swap.old_sentence, own) for own in _restated(field.value, conflict)
        ):
            return swap
    return None


def other_field_edit(conflict: Conflict) -> Step | None:
    """The step by which the other field left this one's value, if this one has stood since."""
    other = conflict.statement.field if conflict.statement.form is Form.FIELD else None
    step = other and parting(other, conflict.field.value, conflict)
    return step if step and step.time > conflict.field.written_at else None

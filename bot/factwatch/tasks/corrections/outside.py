"""What `compare` has read of a page's subject, as evidence on its corrections."""

from factwatch_models.corrections.elsewhere import Elsewhere
from factwatch_models.wikitext.values import Value

from ...store.database import Database
from ...store.facts import outside


def of_page(db: Database, page_id: int) -> Elsewhere:
    if not (facts := outside.of_page(db, page_id)):
        return Elsewhere()
    current: list[Value] = []
    former: list[Value] = []
    boxes = [box for sister in facts.sisters for box in sister.boxes]
    tables = facts.statements.figures, *(box.figures for box in boxes)
    for figures in (one for table in tables for one in table.values()):
        for figure in figures:
            is_succeeded = any(other.quantity.is_later_than(figure.quantity) for other in figures)
            (former if is_succeeded else current).append(Value.of_quantity(figure.quantity))
    for term in (one for terms in facts.statements.terms.values() for one in terms):
        if name := facts.names.get(term.holder):
            (former if term.ended else current).append(Value.of_entity(name.title or name.label))
    current += (Value.of_date(date) for box in boxes for date in box.dates.values())
    return Elsewhere(current=current, former=former)

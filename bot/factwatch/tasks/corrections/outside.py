"""What `compare` has read of a page's subject, as evidence on its corrections."""

from factwatch_models.akb.elsewhere import Elsewhere
from factwatch_models.stale.outside.facts import Item, Statement
from factwatch_models.wikitext.values import Value, reader

from ...store.database import Database
from ...store.facts import outside


def _value(statement: Statement, item: Item) -> Value:
    if statement.quantity:
        return Value.of_quantity(statement.quantity)
    name = item.names.get(statement.holder)
    return Value.of_entity(name.title or name.label if name else "")


def _is_succeeded(statement: Statement, item: Item) -> bool:
    if not (as_of := statement.quantity and statement.quantity.as_of):
        return statement.ended
    figures = (other.quantity for other in item.statements if other.property == statement.property)
    return any(figure and figure.as_of and figure.as_of > as_of for figure in figures)


def of_page(db: Database, page_id: int) -> Elsewhere:
    if not (facts := outside.of_page(db, page_id)):
        return Elsewhere()
    current: list[Value] = []
    former: list[Value] = []
    for statement in facts.item.statements:
        (former if _is_succeeded(statement, facts.item) else current).append(_value(statement, facts.item))
    for sister in facts.sisters:
        read = reader(sister.language).read
        current += (read(wikitext) for box in sister.infoboxes for wikitext in box.fields.values())
    return Elsewhere(current=current, former=former)

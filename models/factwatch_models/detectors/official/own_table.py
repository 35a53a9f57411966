"""A project's own table names the page and the field, so that only the value and its date are to check."""

from collections.abc import Iterator

from ...document import Article, Field
from ...findings.evidence import Context, Evidence
from ...findings.official_facts import OfficialFigure
from ...fixes import Proposal, fix_for
from ...official_profile import OWN_TABLE
from ...profile import key
from ...records import Citation
from ...wikitext.values import Comparison, Kind, Quantity, Value, compare
from ...wikitext.values.plausibility import MAX_DISTANCE, distance
from ..age.dated_fields import in_words
from ..dating import dating
from ..outside.amounts import in_unit_of
from .proposing import published
from .telling import ranks_removed

MESSAGES = {
    "official-table": "This is for {was}; the project's table has a value for {as_of}.",
    "official-table-undated": "The project's table has another value, for {as_of}.",
}
_UNLIKE = "the table's figure is in another unit, or too far from the page's to be the same measure"


def _in_units_of(old: Quantity, given: Quantity) -> Quantity | None:
    """A bare number is in the field's unit. Of "1.234", the reading nearer to the old figure is meant."""
    if not (new := in_unit_of(given if given.unit else given._replace(unit=old.unit), old)):
        return None
    amount = min(new.readings, key=lambda amount: distance(amount, old.amount))
    precision = new.precision if amount == new.amount else 1 if amount == round(amount) else 0.001
    is_near = distance(amount, old.amount) <= MAX_DISTANCE or not (amount and old.amount)
    return new._replace(amount=amount, precision=precision, alternative=None) if is_near else None


def _evidence(field: Field, row: OfficialFigure, context: Context) -> Evidence | None:
    old, value, about = field.value, field.box.article.reader.read(row.about["value"]), row.about
    dated = dating(field.box, field.name, context)
    if dated and dated.date.end >= row.end.start:
        return None
    if not dated and field.was_edited and field.written_at > row.end.end:
        return None  # an editor may know better
    doubt = ""
    if old.quantity and value.quantity and not (old.date and value.date):
        new = _in_units_of(old.quantity, value.quantity)
        value, doubt = (
            Value.of_quantity((new or value.quantity)._replace(as_of=row.end)),
            "" if new else _UNLIKE,
        )
    elif bool(old.quantity or old.date) != bool(value.quantity or value.date):
        doubt = "the table and the page do not both give a figure or a date"
    if value.kind is Kind.UNREAD or (not dated and compare(value, old) is Comparison.SAME):
        return None
    cited = Citation(url=about["url"], title=about["title"], publisher=about.get("publisher", ""))
    offer = Proposal(
        value=value, source=published(cited), url=cited.url, citation=cited, dated_as=about.get("date", "")
    )
    return Evidence(
        part=field,
        message="official-table" if dated else "official-table-undated",
        case=OWN_TABLE,
        facts={"as_of": in_words(row.end)} | ({"was": in_words(dated.date)} if dated else {}),
        since=min(row.end.end, context.clock.now),
        sources=[published(cited)],
        premises=[field.box.fields[dated.field]] if dated else [],
        proposal=offer,
        remarks=() if doubt else ranks_removed(field.box, fix_for(field, offer)),
        doubt=doubt,
    )


def from_own_tables(article: Article, context: Context) -> Iterator[Evidence]:
    """For each field of the first infobox that has it, the latest of the tables' rows."""
    rows: dict[str, OfficialFigure] = {}
    for record in context.library.official(OWN_TABLE, [article.title]):
        for name, series in record.series.items():
            rows[name] = max(rows.get(name, series[-1]), series[-1], key=lambda row: row.end)
    for name, row in rows.items():
        field = next((field for field in article.fields if key(field.name) == name), None)
        if field and (evidence := _evidence(field, row, context)):
            yield evidence

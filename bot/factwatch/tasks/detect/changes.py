"""The infoboxes' updates as rows, each with its news."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from factwatch_models.history.renumbering import renumbered
from factwatch_models.records import FieldChange
from factwatch_models.wikitext.values import news

from ...render.cells import iso
from ...rows import ChangeRow
from ...store import meta
from ...store.database import Database
from ...store.history.history import StandingChange, standing_changes
from ...titles import normal_title
from .library import StoredLibrary

_AS_FIELD_CHANGE = attrgetter(*FieldChange._fields)


def _field_change(one: StandingChange) -> FieldChange:
    return FieldChange._make(_AS_FIELD_CHANGE(one))


def change_rows(db: Database, page: str | None, *, everything: bool) -> Iterator[ChangeRow]:
    """Without `everything`, only those that replaced a value."""
    reader = StoredLibrary(db, meta.end_of_data(db)).knowledge().reader
    changes = standing_changes(db, title=page and normal_title(page, meta.title_rule(db)), everything=True)
    for _, group in groupby(changes, attrgetter("page", "revision", "box")):
        edit = list(group)
        timestamp = iso(edit[0].timestamp)
        shifted = renumbered([_field_change(one) for one in edit], reader)
        for one in edit:
            if everything or (one.old and one.new):
                old = shifted.get(one.field, one.old)
                moved = news(reader.read(old), reader.read(one.new)) if old and one.new else None
                yield ChangeRow(
                    page=one.page,
                    template=one.template,
                    field=one.field,
                    old=one.old,
                    new=one.new,
                    revision=one.revision,
                    timestamp=timestamp,
                    box=one.box,
                    news=moved.value if moved else None,
                )

"""The infoboxes' updates as rows, each with its news."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from factwatch_models.history.renumbering import renumbered
from factwatch_models.records import FieldChange
from factwatch_models.wikitext.values import news

from ... import faults
from ...render.cells import iso
from ...rows import ChangeRow
from ...store import meta
from ...store.database import Database
from ...store.history.history import standing_changes
from ...titles import normal_title
from .library import StoredLibrary

_AS_FIELD_CHANGE = attrgetter(*FieldChange._fields)


def change_rows(db: Database, page: str | None, *, everything: bool) -> Iterator[ChangeRow]:
    """Without `everything`, only those that replaced a value."""
    reader = StoredLibrary(db, meta.end_of_data(db)).profile().reader
    changes = standing_changes(db, title=page and normal_title(page, meta.title_rule(db)), everything=True)
    for _, group in groupby(changes, attrgetter("page", "revision", "box")):
        edit = list(group)
        with faults.of_page(edit[0].page):
            shifted = renumbered([FieldChange._make(_AS_FIELD_CHANGE(change)) for change in edit], reader)
            timestamp = iso(edit[0].timestamp)
            for change in (change for change in edit if everything or (change.old and change.new)):
                old = shifted.get(change.field, change.old)
                moved = news(reader.read(old), reader.read(change.new)) if old and change.new else None
                columns: dict[str, Any] = change._asdict() | {"timestamp": timestamp}
                yield ChangeRow(**columns, news=moved and moved.value)

"""The infoboxes' updates as rows, each with its news."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from factwatch_models.history.renumbering import renumbered
from factwatch_models.records import FieldChange
from factwatch_models.wikitext.values import ValueReader, news

from ... import faults
from ...render.cells import iso
from ...rows import ChangeRow
from ...store import meta
from ...store.database import Database
from ...store.history.history import standing_changes
from ...titles import normal_title
from .library import StoredLibrary

_EDIT = attrgetter("revision", "box")


def _rows(title: str, edit: list[FieldChange], reader: ValueReader, everything: bool) -> Iterator[ChangeRow]:
    """Of one edit to one infobox."""
    shifted, timestamp, read = renumbered(edit, reader), iso(edit[0].timestamp), reader.read
    for revision, _, box, template, field, old, new in edit:
        if everything or (old and new):
            before = shifted.get(field, old)
            moved = news(read(before), read(new)) if before and new else None
            yield ChangeRow(
                page=title,
                template=template,
                field=field,
                old=old,
                new=new,
                revision=revision,
                timestamp=timestamp,
                box=box,
                news=moved and str(moved),
            )


def change_rows(db: Database, page: str | None, *, everything: bool) -> Iterator[ChangeRow]:
    """Without `everything`, only those that replaced a value."""
    reader = StoredLibrary(db, meta.end_of_data(db)).profile().reader
    for title, changes in standing_changes(db, page and normal_title(page, meta.title_rule(db))):
        for _, edit in groupby(changes, _EDIT):
            with faults.of_page(title):
                yield from _rows(title, list(edit), reader, everything)

"""The change cube, as arrays of a few bytes for each change."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from ....records import PageHistory
from ..arrays import Array, pack
from ..daily import REMOVED, UPDATED, daily_changes


class Updates(NamedTuple):
    """Changes of fields, sorted by field and day. A page's fields have neighbouring numbers."""

    field: Array
    day: Array
    prop: Array  # the template at that time, and the field's name

    def where(self, keep: Array | slice) -> "Updates":
        """The changes that a mask or slice selects."""
        return Updates(self.field[keep], self.day[keep], self.prop[keep])


@dataclass
class Cube:
    """The daily changes of all pages. Fields, infoboxes, templates and names are numbered."""

    events: Updates  # additions and removals too
    kind: Array  # of each event
    page_ids: Array
    prop_template: Array
    prop_name: Array
    page: Array  # this and the next two are for each field
    box: Array
    name: Array

    def updates(self, before: int, min_changes: int = 1) -> Updates:
        """The updates before a day, of the fields that had at least so many by then."""
        updates = self.events.where((self.kind == UPDATED) & (self.events.day < before))
        if min_changes > 1:
            return updates.where(np.bincount(updates.field)[updates.field] >= min_changes)
        return updates

    def first_field(self, page_ids: Array) -> Array:
        """The number of each page's first field."""
        return np.searchsorted(self.page, np.searchsorted(self.page_ids, page_ids).astype(self.page.dtype))

    @cached_property
    def _event_codes(self) -> Array:
        return pack(self.events.field, self.events.day)

    def is_filled(self, field: Array, day: Array) -> Array:
        """Whether each field had a value when the day began."""
        last = np.searchsorted(self._event_codes, pack(field, day)) - 1
        filled: Array = (last >= 0) & (self.events.field[last] == field) & (self.kind[last] != REMOVED)
        return filled


def build_cube(pages: Iterable[PageHistory]) -> Cube:
    """The cube of these pages, whose ids must ascend."""
    events, fields = array("i"), array("i")
    page_ids = array("q")
    names: dict[str, int] = defaultdict(count().__next__)
    templates: dict[str, int] = defaultdict(count().__next__)
    props: dict[tuple[str, str], int] = defaultdict(count().__next__)
    box_numbers = count()
    field = -1
    for number, page in enumerate(pages):
        page_ids.append(page.id)
        boxes: dict[int, int] = defaultdict(box_numbers.__next__)
        current = None
        for box, name, template, day, kind, _ in daily_changes(page.changes):
            if current != (box, name):
                current = box, name
                field += 1
                fields.extend((number, boxes[box], names[name]))
            events.extend((field, day, props[template.lower(), name], kind))
    *updates, kinds = np.frombuffer(events, np.int32).reshape(-1, 4).T
    page_box_name = np.frombuffer(fields, np.int32).reshape(-1, 3).T.copy()
    prop_template = np.array([templates[template] for template, _ in props], np.int32)
    prop_name = np.array([names[name] for _, name in props], np.int32)
    return Cube(Updates(*updates), kinds, np.asarray(page_ids), prop_template, prop_name, *page_box_name)

"""What the learned predictor sees of some infoboxes, as arrays."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count, groupby, zip_longest
from typing import NamedTuple

import numpy as np

from ....records import DAY, PageHistory
from ....wikitext.values import News, ValueReader, news
from ..arrays import Array
from ..daily import UPDATED, DailyChange, daily_changes
from ..windows import YEAR_DAYS

# What happened, beside the kinds of a daily change. An update that is no news stays UPDATED.
NEWS, PROSE, SWAP = 3, 4, 5
HAPPENINGS = 6
NEVER = 1 << 30

_FORWARD = (News.ROSE, News.LATER, News.GREW)
_SERIES_YEAR = re.compile(r"\b\d{4}(?:[-–/]\d{2,4})?\b")
_DIGITS, _LETTERS = re.compile(r"\d+"), re.compile(r"[^\W\d]+(?: [^\W\d]+)*")


class Happenings(NamedTuple):
    """Edits, each of which can make another field of its infobox change."""

    box: Array
    day: Array
    field: Array  # -1 for the prose
    item: Array  # the property and what happened to it
    what: Array
    shape: Array  # of the value before, if that changed; else -1
    stem: Array  # how the field's name begins
    tail: Array  # and ends


class Spells(NamedTuple):
    """A field had one value from the end of day `start` until day `end`."""

    box: Array
    field: Array
    prop: Array
    start: Array
    end: Array
    updated: Array  # 1 if an update ends it
    number: Array  # of updates before it
    value: Array
    shape: Array
    year: Array  # the latest in the value, or 0
    length: Array
    stem: Array
    tail: Array
    series: Array  # pages whose titles differ only in a year share it


class Events(NamedTuple):
    """The history of a batch of pages."""

    happenings: Happenings
    spells: Spells
    mentions: Array  # spells, and the days on which the prose replaced something that their value also says
    fields: Array  # for each: the page's id, and its number on the page in the order of `daily_changes`


def series_of(title: str) -> str:
    """The title with its years masked, which the pages of a series of events share."""
    return _SERIES_YEAR.sub("#", title)


def collect(pages: Iterable[PageHistory], reader: ValueReader) -> Events:
    """The events of these pages."""
    happenings: list[tuple[int, ...]] = []
    spells: list[tuple[int, ...]] = []
    mentions: list[tuple[int, ...]] = []
    fields: list[tuple[int, int]] = []
    ids: dict[Hashable, int] = defaultdict(count().__next__)

    def add_field(box: int, series: int, history: list[DailyChange], swaps: list[tuple[int, str]]) -> None:
        field, updates, before, shape = len(fields) - 1, 0, None, ""
        name = ids["stem", history[0].field[:4]], ids["tail", history[0].field[-4:]]
        for change, following in zip_longest(history, history[1:]):
            prop = ids[change.template.lower(), change.field]
            value = reader.read(change.value)
            updates += change.kind == UPDATED
            moved = news(before, value) if before and change.kind == UPDATED else None
            what = NEWS if moved else change.kind
            was, shape = shape, _LETTERS.sub("a", _DIGITS.sub("9", change.value[:60]))[:20]
            reshaped = ids["shape", was] if change.kind == UPDATED and was != shape else -1
            item = ids["item", prop, what, moved in _FORWARD]
            happenings.append((box, change.day, field, item, what, reshaped, *name))
            before = value
            if not change.value:
                continue
            end, updated = (following.day, following.kind == UPDATED) if following else (NEVER, False)
            for day, old in swaps:
                if change.day < day < end + YEAR_DAYS and old in value.text:
                    mentions.append((len(spells), day))
            year = max(value.dates).year if value.dates else 0
            says = ids["value", prop, change.value], ids["shape", shape], year, len(change.value)
            spells.append((box, field, prop, change.day, end, updated, updates, *says, *name, series))

    for page in pages:
        series = ids["series", series_of(page.title)]
        swaps = [(swap.timestamp // DAY, swap.old) for swap in page.swaps]
        templates: dict[int, str] = {}
        by_field = groupby(daily_changes(page.changes), lambda change: (change.box, change.field))
        for number, ((key, _), changes) in enumerate(by_field):
            fields.append((page.id, number))
            box, history = ids[page.id, key], list(changes)
            add_field(box, series, history, swaps)
            templates.setdefault(box, history[0].template.lower())
        in_prose = {(time // DAY, PROSE) for time in page.prose_edits}
        in_prose.update((swap.timestamp // DAY, SWAP) for swap in page.swaps if swap.kind == "number")
        for box, template in templates.items():
            happenings += [(box, day, -1, ids[template, what], what, -1, -1, -1) for day, what in in_prose]

    def columns(rows: list[tuple[int, ...]], width: int) -> Array:
        return np.array(rows, np.int32).reshape(-1, width).T.copy()

    return Events(
        Happenings(*columns(happenings, len(Happenings._fields))),
        Spells(*columns(spells, len(Spells._fields))),
        columns(mentions, 2),
        np.array(fields, np.int64).reshape(-1, 2),
    )

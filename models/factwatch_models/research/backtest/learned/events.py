"""What the learned predictor sees of some infoboxes, as arrays."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count, groupby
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
    """Each can make another field of its infobox change."""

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


class Mentions(NamedTuple):
    """The prose replaced something that the value of a spell also says."""

    spell: Array
    day: Array


class Events(NamedTuple):
    happenings: Happenings
    spells: Spells
    mentions: Mentions
    fields: list[tuple[int, int, str]]  # page id, box and name


def series_of(title: str) -> str:
    return _SERIES_YEAR.sub("#", title)


class _Collector:
    def __init__(self, reader: ValueReader) -> None:
        self.reader = reader
        self.happenings: list[tuple[int, ...]] = []
        self.spells: list[tuple[int, ...]] = []
        self.mentions: list[tuple[int, int]] = []
        self.fields: list[tuple[int, int, str]] = []
        self.ids: dict[Hashable, int] = defaultdict(count().__next__)

    def page(self, page: PageHistory) -> None:
        series = self.ids["series", series_of(page.title)]
        swaps = [(swap.timestamp // DAY, swap.old) for swap in page.swaps]
        templates: dict[int, str] = {}
        for (key, name), changes in groupby(daily_changes(page.changes), lambda change: change[:2]):
            self.fields.append((page.id, key, name))
            history = list(changes)
            self._field(self.ids[page.id, key], series, history, swaps)
            templates.setdefault(key, history[0].template.lower())
        in_prose = [(time // DAY, PROSE) for time in page.prose_edits]
        in_prose += [(swap.timestamp // DAY, SWAP) for swap in page.swaps if swap.kind == "number"]
        for key, template in templates.items():
            box = self.ids[page.id, key]
            self.happenings += [
                (box, day, -1, self.ids[template, what], what, -1, -1, -1) for day, what in set(in_prose)
            ]

    def _field(self, box: int, series: int, history: list[DailyChange], swaps: list[tuple[int, str]]) -> None:
        field, ids, updates, before, shape = len(self.fields) - 1, self.ids, 0, None, ""
        name = ids["stem", history[0].field[:4]], ids["tail", history[0].field[-4:]]
        for change, following in zip(history, [*history[1:], None], strict=True):
            prop = ids[change.template.lower(), change.field]
            value = self.reader.read(change.value)
            updates += change.kind == UPDATED
            moved = news(before, value) if before and change.kind == UPDATED else None
            what = NEWS if moved else change.kind
            was, shape = shape, _LETTERS.sub("a", _DIGITS.sub("9", change.value[:60]))[:20]
            reshaped = ids["shape", was] if change.kind == UPDATED and was != shape else -1
            item = ids["item", prop, what, moved in _FORWARD]
            self.happenings.append((box, change.day, field, item, what, reshaped, *name))
            before = value
            if not change.value:
                continue
            end = following.day if following else NEVER
            self.mentions += [
                (len(self.spells), day)
                for day, old in swaps
                if change.day < day < end + YEAR_DAYS and old in value.text
            ]
            says = ids["value", prop, change.value], ids["shape", shape]
            year = max(value.dates).year if value.dates else 0
            ending = end, following is not None and following.kind == UPDATED
            self.spells.append(
                (
                    box,
                    field,
                    prop,
                    change.day,
                    *ending,
                    updates,
                    *says,
                    year,
                    len(change.value),
                    *name,
                    series,
                )
            )


def collect(pages: Iterable[PageHistory], reader: ValueReader) -> Events:
    collector = _Collector(reader)
    for page in pages:
        collector.page(page)

    def columns(rows: list[tuple[int, ...]] | list[tuple[int, int]], width: int) -> Array:
        return np.array(rows, np.int32).reshape(-1, width).T.copy()

    return Events(
        Happenings(*columns(collector.happenings, len(Happenings._fields))),
        Spells(*columns(collector.spells, len(Spells._fields))),
        Mentions(*columns(collector.mentions, 2)),
        collector.fields,
    )

"""What the filters judge: a swap in prose or in an infobox, with what is known of its edit."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..history.renumbering import renumbered
from ..records import FieldChange, Swap
from ..wikitext.values import Date, Kind, Quantity, ValueReader
from ..wikitext.words import written_words
from .mentions import Span, dates, is_time, shown, typed, widen
from .words import READER, content, holds, tokens, word_pattern, words

MAX_VALUE_WORDS = 8  # a longer infobox value is a list or a caption
_NEAR = 2  # years, by which the date of a term is seldom wrong
_AFTER_NO_WORD = re.compile(r"(?<!\w)")
_SECTION = re.compile(r"/\*.*?\*/|^=+[^=]*=+")
_ITEM = re.compile(r"[^,() ](?:[^,()]|,\d|, \d{4})*(?<! )")


class EditFacts(NamedTuple):
    """What the history tells of the edit that made a swap, and of the revision before it."""

    parent: int = 0
    user: str = ""
    comment: str = ""
    reverted: bool = False
    contested: bool = False
    after_hidden: bool = False  # a hidden revision lies between it and its parent
    parent_user: str = ""
    parent_comment: str = ""
    parent_timestamp: int = 0


class Summary(NamedTuple):
    """What an edit summary says that the edit did."""

    text: str  # without the section's name
    reverts: bool
    updates: bool
    fixes: bool
    denies: bool  # it calls something wrong, as a mere "fix" does not
    contrasts: bool
    respells: bool
    restyles: bool


@lru_cache(maxsize=256)
def read_summary(comment: str) -> Summary:
    """Which of the `summary_` word lists an edit's comment has a word of."""
    text = _SECTION.sub("", comment).strip()
    cues = (word_pattern(rf"\b<summary_{name}>\b", re.I) for name in Summary._fields[1:])
    return Summary(text, *(bool(cue.search(text)) for cue in cues))


@dataclasses.dataclass(eq=False)
class Candidate:
    """A swap that may be a correction. A timestamp of 0 means that the edit comes without its history."""

    swap: Swap
    edit: EditFacts
    slot: str = ""  # tells the candidates of one revision apart
    field: str = ""  # of an infobox
    template: str = ""
    entered: int = 0  # when the infobox got the old value
    renumbered: bool = False  # whether the field now tells of another office, club or term
    # When each value of the page's infoboxes was first written.
    written: Mapping[str, int] = dataclasses.field(default_factory=dict)
    reader: ValueReader = READER  # of its wiki

    def __post_init__(self) -> None:
        swap, sentence = self.swap, self.swap.old_sentence
        self.timestamp = swap.timestamp
        self.kind = "infobox" if self.field else swap.kind
        self.is_name = swap.kind == "entity"
        self.old_span = start, end = self._span(sentence, swap.start, swap.old)
        # `wrong` is the old value; of a date, the whole of it.
        self.before, self.wrong, self.after = sentence[:start], sentence[start:end], sentence[end:]

    @property
    def summary(self) -> Summary:
        """What the edit's summary says."""
        return read_summary(self.edit.comment)

    @cached_property
    def is_named(self) -> bool:
        """Whether the summary has either value, or a word by which they differ."""
        text, changed = self.summary.text, set(content(self.right)) ^ set(content(self.wrong))
        return (
            holds(text, self.swap.old) or holds(text, self.swap.new) or not changed.isdisjoint(content(text))
        )

    @cached_property
    def new_span(self) -> Span:
        """Where the new sentence has the new value, which other swaps may have moved."""
        swap = self.swap
        # To compile a pattern for each value would cost far more.
        starts = (at.start() for at in _AFTER_NO_WORD.finditer(swap.new_sentence))
        starts = (at for at in starts if swap.new_sentence.startswith(swap.new, at))
        start = min(starts, key=lambda at: abs(at - swap.start), default=swap.start)
        return self._span(swap.new_sentence, start, swap.new)

    def _span(self, sentence: str, start: int, value: str) -> Span:
        span = start, start + len(value)
        return span if self.is_name else widen(sentence, *span, self.reader)

    @property
    def right(self) -> str:
        """The new value; of a date, the whole of it."""
        return self.swap.new_sentence[slice(*self.new_span)]

    @property
    def values(self) -> tuple[str, str]:
        """The old value and the new one."""
        return self.wrong, self.right

    @cached_property
    def is_time(self) -> bool:
        """Whether both values are dates, decades or centuries."""
        return all(is_time(sentence, *span, self.reader) for sentence, span in self._sides)

    @property
    def is_half_time(self) -> bool:
        """Whether one value is a time, and the other a number that cannot be one."""
        return not self.is_name and sum(is_time(text, *span, self.reader) for text, span in self._sides) == 1

    @property
    def _sides(self) -> tuple[tuple[str, Span], tuple[str, Span]]:
        return (self.swap.old_sentence, self.old_span), (self.swap.new_sentence, self.new_span)

    def _typed(self) -> list[Date | Quantity | None]:
        return [typed(*side, self.reader, is_date=self.is_time) for side in self._sides]

    @cached_property
    def dates(self) -> tuple[Date, Date] | None:
        """The old date and the new one, if each value is one date."""
        old, new = self._typed() if self.is_time else (None, None)
        return (old, new) if isinstance(old, Date) and isinstance(new, Date) else None

    @cached_property
    def figures(self) -> tuple[Quantity, Quantity] | None:
        """The old figure and the new one, if each value is one figure."""
        old, new = self._typed() if self.is_count else (None, None)
        return (old, new) if isinstance(old, Quantity) and isinstance(new, Quantity) else None

    @property
    def in_brackets(self) -> bool:
        """Whether the value stands in round brackets."""
        return self.before.rfind("(") > self.before.rfind(")")

    @property
    def is_count(self) -> bool:
        """Whether the values are numbers other than times."""
        return not self.is_name and not self.is_time


@lru_cache(maxsize=10_000)
def field_words(field: str) -> str:
    """A field's name as words, without its number: "birthPlace2" is "birth place"."""
    return " ".join(written_words(re.sub(r"\d|(?<=[a-z])(?=[A-Z])", " ", field))).lower()


def _difference(old: str, new: str) -> tuple[Span, Span]:
    """The items that differ, in values such as "Leeds, England"; of a quantity, the number."""
    was, now = tokens(old), tokens(new)
    if len(was) == len(now):
        changed = [(a, b) for a, b in zip(was, now, strict=True) if a.word != b.word]
        if len(changed) == 1 and all(token.word[0].isdigit() for token in changed[0]):
            return changed[0][0][1:], changed[0][1][1:]
    items = [[match.span() for match in _ITEM.finditer(text)] for text in (old, new)]
    if len(items[0]) == len(items[1]):
        differing = [(a, b) for a, b in zip(*items, strict=True) if old[slice(*a)] != new[slice(*b)]]
        if differing:
            (a, b), (c, d) = differing[0], differing[-1]
            return (a[0], c[1]), (b[0], d[1])
    return (0, len(old)), (0, len(new))


def _starts(old: str, new: str, reader: ValueReader) -> tuple[Span, Span] | None:
    """The first dates of two spans of time, if the edit moved the start, whatever it did to the rest.

    It did not if it added or removed a first period, or put a later period in place of the whole.
    """
    was, now = dates(old, reader), dates(new, reader)
    if not (was and now) or any(found.date == was[0].date for found in now):
        return None
    if any(found.date <= now[0].date for found in was[1:]):
        return None
    return (was[0].start, was[0].end), (now[0].start, now[0].end)


def is_far(old: Date | None, new: Date | None) -> bool:
    """Whether both dates are known, and more than two years apart."""
    return bool(old and new and abs(old.year - new.year) > _NEAR)


def field_number(field: str) -> str:
    """The digits in a field's name, or ""."""
    return "".join(filter(str.isdecimal, field))


def _jumps(change: FieldChange, changes: Sequence[FieldChange], reader: ValueReader) -> bool:
    """Whether a link was replaced or a date moved by years, while a numbered namesake changed too.

    Editors reword as they renumber, so that no value may be found again in its new place.
    """
    label = field_words(change.field)
    if not any(other.field != change.field and field_words(other.field) == label for other in changes):
        return False
    old, new = reader.read(change.old), reader.read(change.new)
    return is_far(old.date, new.date) or bool(old.entity and new.entity and old.entity != new.entity)


def from_changes(
    changes: Sequence[FieldChange],
    edit: EditFacts,
    reader: ValueReader,
    *,
    entered: Mapping[str, int],
    written: Mapping[str, int],
) -> Iterator[Candidate]:
    """The candidates among an edit's changes to one infobox. `entered` dates each field's old value."""
    moved = renumbered(changes, reader)
    for change in changes:
        if change.old and change.new and (swap := _swap(change, reader)):
            yield Candidate(
                swap=swap,
                edit=edit,
                slot=f"{change.box}|{change.field}",
                field=change.field,
                template=change.template,
                entered=entered[change.field],
                written=written,
                renumbered=change.field in moved or _jumps(change, changes, reader),
                reader=reader,
            )


def _swap(change: FieldChange, reader: ValueReader) -> Swap | None:
    """None unless one short, readable value replaced another."""
    old, new = reader.read(change.old), reader.read(change.new)
    was, now, label = shown(old), shown(new), field_words(change.field)
    if not label or was == now or Kind.UNREAD in (old.kind, new.kind):
        return None
    if not all(0 < len(words(text)) <= MAX_VALUE_WORDS for text in (was, now)):
        return None
    starts = _starts(was, now, reader) if old.span or new.span else None
    old_span, new_span = starts or _difference(was, now)
    wrong, right = was[slice(*old_span)], now[slice(*new_span)]
    numeric = all(any(word[0].isdigit() for word in words(value)) for value in (wrong, right))
    keeps_link = len(old.links) == 1 and old.links == new.links and (wrong, right) == (was, now)
    same = old.links if keeps_link else ()
    return Swap(
        revision=change.revision,
        timestamp=change.timestamp,
        kind="number" if numeric else "entity",
        old=wrong,
        new=right,
        old_sentence=f"{label}: {was}",
        new_sentence=f"{label}: {now}",
        start=len(f"{label}: ") + old_span[0],
        old_link=min(set(old.links) - set(new.links) or same, default=""),
        new_link=min(set(new.links) - set(old.links) or same, default=""),
        others=0,
        sources=new.sources if new.sources != old.sources else "",
    )

"""Finds what was added to a text, in time that is about linear in its length.

The method is Bram Cohen's patience diff: what occurs once in each text pins them together.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count
from operator import ne
from typing import NamedTuple

# The lengths of the pins in each round; 0 stands for lines. A pin need be unique only within its gap.
_ROUNDS = (0, 24, 12, 12, 12)
_TRIMMED = 2  # the last rounds; before them, a shared start may be that of another row, which was deleted
_SHORT = 4  # so few characters agree by chance, so they count only if nothing was deleted
_REACH = 200  # characters by which an edge may move
_IN_WORD = re.compile(r"[\w,.]*")


class Change(NamedTuple):
    """`new[start:end]` stands where `old[old_start:old_end]` stood."""

    old_start: int
    old_end: int
    start: int
    end: int


def _shared(first: str, second: str) -> int:
    """How many characters both start with."""
    differing = compress(count(), map(ne, first, second))
    return next(differing, min(len(first), len(second)))


def _unique(text: str, size: int) -> dict[str, int]:
    """Where each line, or each string of that size, starts; -1 if it occurs more than once."""
    if size:
        parts = ((at, text[at : at + size]) for at in range(len(text) - size + 1))
    else:
        lines = text.split("\n")
        starts = accumulate((len(line) + 1 for line in lines), initial=0)
        parts = ((at, line) for at, line in zip(starts, lines, strict=False) if len(line) > _SHORT)
    places: dict[str, int] = {}
    for at, part in parts:
        places[part] = -1 if part in places else at
    return places


def _pins(old: str, new: str, size: int) -> list[tuple[int, int, int]]:
    """The most strings that occur once in each text and in the same order: both starts, and the length."""
    in_old = _unique(old, size)
    shared = ((in_old.get(part, -1), at, len(part)) for part, at in _unique(new, size).items())
    pins = [pin for pin in shared if min(pin) >= 0]
    piles: list[int] = []
    previous = []
    for index, pin in enumerate(pins):
        pile = bisect_left(piles, pin[0], key=lambda top: pins[top][0])
        previous.append(piles[pile - 1] if pile else -1)
        piles[pile : pile + 1] = [index]
    chosen, index = [], piles[-1] if piles else -1
    while index >= 0:
        chosen.append(pins[index])
        index = previous[index]
    return chosen[::-1]


def _changes(old: str, new: str, gap: Change, rounds: Sequence[int]) -> Iterator[Change]:
    was, now = old[gap.old_start : gap.old_end], new[gap.start : gap.end]
    head = _shared(was, now)
    tail = _shared(was[head:][::-1], now[head:][::-1])
    if len(rounds) <= _TRIMMED or head + tail == min(len(was), len(now)):
        was, now = was[head : len(was) - tail], now[head : len(now) - tail]
        gap = Change(gap.old_start + head, gap.old_end - tail, gap.start + head, gap.end - tail)
    if not was or not now or not rounds:
        yield from [gap] if was or now else []
        return
    pins = _pins(was, now, rounds[0])
    if len(rounds) == 1 and was.strip() and (whole := _whole(was, now)) >= 0:
        pins = [(0, whole, len(was))]
    old_at, at = gap.old_start, gap.start
    for old_pin, pin, length in pins:
        old_pin, pin = gap.old_start + old_pin, gap.start + pin
        if (overlap := max(old_at - old_pin, at - pin, 0)) < length:
            if (between := Change(old_at, old_pin + overlap, at, pin + overlap)) != (old_at, old_at, at, at):
                yield from _changes(old, new, between, rounds[1:])
            old_at, at = old_pin + length, pin + length
    yield from _changes(old, new, Change(old_at, gap.old_end, at, gap.end), rounds[1:])


def _whole(was: str, now: str) -> int:
    """Where old words stand between two additions, as in <s>2010</s>; -1 if they do not, or may by chance."""
    if len(was) >= _SHORT:
        return now.find(was)
    found = [match.start() for match in re.finditer(rf"(?<!\w){re.escape(was)}(?!\w)", now)]
    return found[0] if len(found) == 1 else -1


def _split(old: str, new: str, change: Change) -> list[Change]:
    """What looks like a replacement may be several additions close together."""
    parts = list(_changes(old, new, change, (_SHORT, _SHORT)))
    return parts if all(part.old_start == part.old_end for part in parts) else [change]


def _naturalness(new: str, start: int, end: int) -> int:
    """How likely it is that a person's addition has these edges."""
    before, first, last, after = new[start - 1 : start], new[start], new[end - 1], new[end : end + 1]
    lines = (first == "\n" and after in "\n") or (last == "\n" and before in "\n")
    spaced = first.isspace() or last.isspace() or before in "\n" or after in "\n"
    in_word = (before + first).isalnum() + (last + after).isalnum()
    closed = new[max(start, end - 2) : end].rstrip().endswith((".", "!", "?", ")"))
    return 4 * lines + 2 * spaced + closed - 4 * in_word


def _with_natural_edges(new: str, change: Change, low: int, high: int) -> Change:
    """An addition that starts or ends like its neighbours can be cut out in several ways."""
    old_start, old_end, start, end = change
    before, after = new[max(low, start - _REACH) : start][::-1], new[end : min(high, end + _REACH)]
    if old_start != old_end:  # who turns 2010 into 2021 has written a year, and not "21"
        left, right = (len(_IN_WORD.findall(side)[0]) for side in (before, after))
        return Change(old_start - left, old_end + right, start - left, end + right)
    left = _shared(before, new[start:end][::-1] + before)
    right = _shared(after, new[start:end] + after)
    shift = max(range(-left, right + 1), key=lambda shift: _naturalness(new, start + shift, end + shift))
    return Change(*(place + shift for place in change))


def changes(old: str, new: str) -> list[Change]:
    """What was added, replaced and deleted, in order.

    Where old text was deleted, fewer than 12 characters of it between two changes count as added.
    """
    coarse = _changes(old, new, Change(0, len(old), 0, len(new)), _ROUNDS)
    found = [part for change in coarse for part in _split(old, new, change)]
    for index, change in enumerate(found):
        if change.start < change.end:
            low = found[index - 1].end if index else 0
            high = found[index + 1].start if index + 1 < len(found) else len(new)
            found[index] = _with_natural_edges(new, change, low, high)
    return found


def old_position(found: Sequence[Change], position: int) -> int:
    """Where a position in the new text lay in the old, given their `changes`."""
    if not (index := bisect_left(found, position, key=lambda change: change.start)):
        return position
    change = found[index - 1]
    return change.old_start if position <= change.end else change.old_end + position - change.end

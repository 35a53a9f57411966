"""Splits items into batches or groups."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from .errors import FactwatchError

T = TypeVar("T")
Key = TypeVar("Key")


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """The items in lists of `size`; the last may be shorter. `itertools.batched` needs Python 3.12."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def filled_batches(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """The items in lists that end once their sizes add up to `size`.

    If `items` raises FactwatchError, the list that was begun comes first.
    """
    batch: list[T] = []
    room = size
    try:
        for item in items:
            batch.append(item)
            if (room := room - size_of(item)) <= 0:
                yield batch
                batch, room = [], size
    except FactwatchError:
        yield batch
        raise
    yield batch


def groups(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    """The items by their keys, each list in their order. Unlike `groupby`, it needs no sorted input."""
    found: dict[Key, list[T]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return found

"""Splits items into batches or groups."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
Key = TypeVar("Key")


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """The items in lists of `size`; the last may be shorter. `itertools.batched` needs Python 3.12."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def groups(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    """The items by their keys, each list in their order. Unlike `groupby`, it needs no sorted input."""
    found: dict[Key, list[T]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return found

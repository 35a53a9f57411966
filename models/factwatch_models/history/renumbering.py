"""Numbered groups of fields that an edit moved: a new office is put first, so `term` becomes `term2`."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import product

from ..records import FieldChange
from ..wikitext.values import Kind, Value, ValueReader

_NUMBER = re.compile(r"_?(\d+)")
_TOO_COMMON = 5  # a value that so many groups hold tells none of them apart

Groups = dict[str, dict[str, FieldChange]]  # by number, which may be "", and by the name without it


def renumbered(changes: Sequence[FieldChange], reader: ValueReader) -> dict[str, str]:
    """The fields that tell of another office, club or term after the edit than before it.

    `changes` are one edit's, to one infobox. Each such field maps to what its new subject had under
    its old number, or to "" if that is new. Only a difference from that is an update.
    """
    if len(changes) < 2 or not _NUMBER.search(" ".join([change.field for change in changes])):
        return {}
    if not any(change.old for change in changes):
        return {}
    groups: Groups = defaultdict(dict)
    for change in changes:
        match = _NUMBER.search(change.field)
        groups[match[1] if match else ""][_NUMBER.sub("", change.field, 1)] = change
    origins = _origins(groups, reader) if len(groups) > 1 else {}
    moved = {*origins, *origins.values()}
    numbered_stems = {stem for number in moved if number for stem in groups[number]}
    before = {}
    for number in moved:
        earlier = groups[origins[number]] if number in origins else {}
        for stem, change in groups[number].items():
            if stem in numbered_stems:  # most fields without a number belong to no group
                before[change.field] = earlier[stem].old if stem in earlier else ""
    return before


def _meaning(value: Value) -> Hashable:
    return value.date or value.entity or value.text.casefold()


def _origins(groups: Groups, reader: ValueReader) -> dict[str, str]:
    """For each number that a group moved to, the number that it came from."""
    shared = Counter(stem for group in groups.values() for stem in group)
    holders: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    weights: dict[Hashable, int] = {}
    stayed = Counter[str]()
    for number, group in groups.items():
        for stem, change in group.items():
            if shared[stem] < 2:
                continue
            values = reader.read(change.old), reader.read(change.new)
            if _meaning(values[0]) == _meaning(values[1]):
                stayed[number] += 1
                continue
            for side, value in enumerate(values):
                if value.text:
                    holders[stem, _meaning(value)][side].append(number)
                    # Two small numbers are often equal by chance.
                    weights[stem, _meaning(value)] = 1 if value.kind is Kind.QUANTITY else 2
    votes = Counter[tuple[str, str]]()
    for key, (left, reached) in holders.items():
        if max(len(left), len(reached)) < _TOO_COMMON:
            votes.update(dict.fromkeys(product(left, reached), weights[key]))
    origins: dict[str, str] = {}
    for (old, new), count in votes.most_common():
        if count >= 2 + stayed[old] and new not in origins and old not in origins.values():
            origins[new] = old
    return origins

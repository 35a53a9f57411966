"""Observations to a page's history of changes, and back.

`replay` undoes `build`, so a stored history can take in newer, older or newly hidden revisions and
come out as if it had been read in one go.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from ..records import FieldChange, Infobox, Swap
from .identity import match
from .observe import Observation
from .reverts import Lineage

State = dict[int, Infobox]
as_change = partial(tuple.__new__, FieldChange)  # `_make` takes a third longer, for each row of each page


class KeptRevision(NamedTuple):
    """What is kept of a revision. It begins with the same six parts as an `Observation`."""

    id: int
    timestamp: int
    user: str
    comment: str
    hidden: bool
    checksum: int | None
    parent: int | None  # the revision whose text this one changed
    restores: int | None  # the revision whose text this one repeats
    prose: bool  # whether it changed the prose
    contested: bool
    reverted_at: int | None
    box_order: str | None  # the numbers of its infoboxes down the page, unless they ascend


class History(NamedTuple):
    """Changes and swaps of reverted edits are here too: their `KeptRevision` has `reverted_at`."""

    edits: list[KeptRevision]
    changes: list[FieldChange]
    swaps: list[Swap]

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers send every change to the writer, and plain tuples are pickled several times as fast."""
        return _of_tuples, (self.edits, list(map(tuple, self.changes)), self.swaps)


def _of_tuples(edits: list[KeptRevision], changes: list[tuple[Any, ...]], swaps: list[Swap]) -> History:
    return History(edits, list(map(as_change, changes)), swaps)


def _changes(edit: Observation, before: State, after: State) -> Iterator[FieldChange]:
    for key in sorted(before.keys() | after.keys()):
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        template = (new or before[key]).template
        where = edit.id, edit.timestamp, key, template
        was, now = old.fields if old else {}, new.fields if new else {}
        if old and old.template != template:
            yield FieldChange(*where, "", old.template, template)
        for name in sorted({name for name, _ in was.items() ^ now.items()} if was else now):
            yield as_change((*where, name, was.get(name, ""), now.get(name, "")))


def _identify(boxes: tuple[Infobox, ...], before: State, last_seen: State) -> State:
    keys = match(before, boxes)
    if None in keys:
        # An infobox that was removed, or broken for a while, is the same one when it comes back.
        absent = {key: box for key, box in last_seen.items() if key not in before}
        returned = iter(match(absent, [box for box, key in zip(boxes, keys, strict=True) if key is None]))
        keys = [next(returned) if key is None else key for key in keys]
    after = {}
    for key, box in zip(keys, boxes, strict=True):
        key = len(last_seen) if key is None else key
        after[key] = last_seen[key] = box
    return after


def _unique(observations: Iterable[Observation]) -> list[Observation]:
    """In order of time. Of repeated revisions the fuller counts, but what was hidden once stays so."""
    unique: dict[int, Observation] = {}
    for new in observations:
        old = unique.setdefault(new.id, new)
        if old is not new:
            best = max(new, old, key=lambda obs: (obs.hidden, obs.checksum is not None, obs.base is not None))
            unique[new.id] = best._replace(user=old.user and new.user, comment=old.comment and new.comment)
    return sorted(unique.values(), key=attrgetter("timestamp", "id"))


def build(observations: Iterable[Observation]) -> History:
    """The history that the observations add up to, whatever their order."""
    ordered = _unique(observations)
    lineage = Lineage()
    states: dict[int | None, State] = {None: {}}
    heads: dict[int | None, Observation] = {}
    last_seen: State = {}
    prose = set()
    history = History([], [], [])
    after_hidden = False
    for edit in ordered:
        if edit.checksum is None:
            after_hidden |= edit.hidden
            continue
        parent = lineage.head
        lineage.add(edit.id, edit.timestamp, edit.checksum)
        if edit.id not in lineage.restores:
            heads[edit.id] = edit
            states[edit.id] = before = states[parent]
            if parent is None or edit.boxes != heads[parent].boxes:
                states[edit.id] = _identify(edit.boxes, before, last_seen)
                history.changes.extend(_changes(edit, before, states[edit.id]))
            # After a hidden revision, there is no telling which of the two changed the prose.
            if parent is not None and edit.base == heads[parent].checksum and not after_hidden:
                history.swaps.extend(edit.swaps)
                if edit.prose:
                    prose.add(edit.id)
        after_hidden = False
    for edit in ordered:
        keys = list(states.get(edit.id, ()))
        kept = KeptRevision(
            *edit[:6],
            parent=lineage.parents.get(edit.id),
            restores=lineage.restores.get(edit.id),
            prose=edit.id in prose,
            contested=edit.id in lineage.contested,
            reverted_at=lineage.reverted_at.get(edit.id),
            box_order=None if len(keys) < 2 or keys == sorted(keys) else " ".join(map(str, keys)),
        )
        history.edits.append(kept)
    return history


def _apply(before: State, changes: list[FieldChange]) -> State:
    if not changes:
        return before
    templates = {change.box: change.template for change in changes}
    fields = {key: dict(before[key].fields) if key in before else {} for key in templates}
    for change in changes:
        if change.field and change.new:
            fields[change.box][change.field] = change.new
        elif change.field:
            del fields[change.box][change.field]
    after = before | {key: Infobox(template, fields[key]) for key, template in templates.items()}
    return {key: box for key, box in after.items() if box.fields}


def replay(history: History) -> Iterator[Observation]:
    """The observations from which `build` gives this history again."""
    changes, swaps = defaultdict(list), defaultdict(list)
    for change in history.changes:
        changes[change.revision].append(change)
    for swap in history.swaps:
        swaps[swap.revision].append(swap)
    states: dict[int | None, State] = {None: {}}
    checksums: dict[int | None, int | None] = {None: None}
    for edit in history.edits:
        unread = Observation(edit.id, edit.timestamp, edit.user, edit.comment, bool(edit.hidden))
        if edit.checksum is None:
            yield unread
            continue
        if edit.restores is None:
            state = _apply(states[edit.parent], changes.get(edit.id, []))
            order = map(int, edit.box_order.split()) if edit.box_order else sorted(state)
            states[edit.id] = {key: state[key] for key in order}
        else:
            states[edit.id] = states[edit.restores]
        checksums[edit.id] = edit.checksum
        yield unread._replace(
            checksum=edit.checksum,
            boxes=tuple(states[edit.id].values()),
            base=checksums[edit.parent],
            prose=bool(edit.prose),
            swaps=tuple(swaps.get(edit.id, ())),
        )

"""A page's revisions in order of time, cut into segments that workers can read apart."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from .xml import PageHead, RawRevision

SEGMENT_BYTES = 4 << 20
# Dumps list revisions by id, which old imports put out of the order of time. A revision that comes
# later than this still takes its place in the history; only its swaps are lost.
REORDER_BYTES = 16 << 20
_LOOK_BACK = 3  # known revisions read again before a new one, as the nearest may be blank or hidden


class Segment(NamedTuple):
    page: PageHead
    revisions: list[RawRevision]
    context: list[RawRevision]  # the revisions just before these
    newest: int | None  # in a page's last segment, the id of its newest revision

    @property
    def size(self) -> int:
        return sum(len(revision.xml) for revision in self.revisions)

    @property
    def last(self) -> bool:
        return self.newest is not None


def _in_order(pieces: Iterable[bytes]) -> Iterator[RawRevision]:
    waiting: list[RawRevision] = []
    size = 0
    for piece in pieces:
        heapq.heappush(waiting, RawRevision.of(piece))
        size += len(piece)
        while size > REORDER_BYTES:
            size -= len(waiting[0].xml)
            yield heapq.heappop(waiting)
    waiting.sort(reverse=True)
    while waiting:
        yield waiting.pop()


def segments(
    page: PageHead, pieces: Iterable[bytes], known: Collection[int], known_hiding: Collection[int]
) -> Iterator[Segment]:
    """The segments that hold something new; one empty segment if there are none.

    A known revision is read again when the dump now hides a part of it, or when the one before it is
    new and so gives it something to be compared with.
    """
    revisions: list[RawRevision] = []
    context: list[RawRevision] = []
    recent: list[RawRevision] = []
    size = 0
    after_new = False
    for revision in _in_order(pieces):
        if recent and recent[-1].id == revision.id:
            continue
        new = revision.id not in known or (revision.id not in known_hiding and revision.hides_something)
        if new or after_new:
            if revisions and (size > SEGMENT_BYTES or revisions[-1] is not recent[-1]):
                yield Segment(page, revisions, context, None)
                revisions, size = [], 0
            if not revisions:
                context = recent
            revisions.append(revision)
            size += len(revision.xml)
        after_new = new
        recent = [*recent[1 - _LOOK_BACK :], revision]
    if recent:
        yield Segment(page, revisions, context, recent[-1].id)

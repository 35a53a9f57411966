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
    """Consecutive revisions of a page, as one task for a worker."""

    page: PageHead
    revisions: list[RawRevision]
    context: list[RawRevision]  # the revisions just before these
    last: bool  # of its page

    @property
    def size(self) -> int:
        """The bytes of XML in `revisions`."""
        return sum(len(revision.xml) for revision in self.revisions)


class PageRevisions:
    """The revisions that one file lists of a page. The attributes are known once `segments` has ended."""

    def __init__(self, page: PageHead, known: Collection[int], all_hidden: Collection[int]) -> None:
        self.page, self._known, self._all_hidden = page, known, all_hidden
        self.count = 0
        self.new = 0
        self.parent = 0  # of the first revision
        self.tail: list[RawRevision] = []  # the last few

    def _is_new(self, revision: RawRevision) -> bool:
        id_ = revision.id
        return id_ not in self._known or (id_ not in self._all_hidden and revision.hides_something)

    def _follows(self, first: RawRevision, before: RawRevision) -> bool:
        if first.parent:
            return first.parent == before.id
        return before < first and not any(before.id < id_ < first.id for id_ in self._known)

    def segments(self, pieces: Iterable[bytes], before: list[RawRevision]) -> Iterator[Segment]:
        """The segments that hold something new. `before` is the page's tail in the previous file, if any.

        A known revision is read again when the dump now hides a part of it, or when the one before it is
        new or in the previous file, and so gives it something to be compared with.
        """
        revisions: list[RawRevision] = []
        context: list[RawRevision] = []
        size = 0
        after_new = False
        for revision in _in_order(pieces):
            if not self.count:
                self.parent = revision.parent
                if before and self._follows(revision, before[-1]):
                    self.tail, after_new = before, True
            elif self.tail[-1].id == revision.id:
                continue
            self.count += 1
            self.new += revision.id not in self._known
            is_new = self._is_new(revision)
            if is_new or after_new:
                if revisions and (size > SEGMENT_BYTES or revisions[-1] is not self.tail[-1]):
                    yield Segment(self.page, revisions, context, last=False)
                    revisions, size = [], 0
                if not revisions:
                    context = self.tail
                revisions.append(revision)
                size += len(revision.xml)
            after_new = is_new
            self.tail = [*self.tail[1 - _LOOK_BACK :], revision]
        if revisions:
            yield Segment(self.page, revisions, context, last=True)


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

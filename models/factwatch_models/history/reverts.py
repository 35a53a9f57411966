"""Identity reverts: a revision that restores an earlier text undoes everything since."""

from collections import deque

# How many revisions one revert can undo: MediaWiki's $wgManualRevertSearchRadius.
RADIUS = 15


class Lineage:
    """Tracks which revisions the current text descends from. It sees only checksums.

    Each new text is a child of the current one. A revert moves back to a known text, which may
    itself have been reverted: then the edits that led to it stand again, under their own dates.
    """

    def __init__(self) -> None:
        self.head: int | None = None  # the revision that first had the current text
        self.parents: dict[int, int | None] = {}
        self.restores: dict[int, int] = {}  # for each revert, the revision whose text it repeats
        self.reverted_at: dict[int, int] = {}
        self.contested: set[int] = set()  # reverted at some time, even if restored since
        self._recent: deque[tuple[int, int]] = deque(maxlen=RADIUS + 1)

    def add(self, revision: int, timestamp: int, checksum: int) -> None:
        """Take the next revision."""
        restored = next((origin for seen, origin in self._recent if seen == checksum), None)
        if restored is None:
            self.parents[revision], self.head = self.head, revision
        else:
            self._return_to(restored, timestamp)
            self.restores[revision] = self.head = restored
        self._recent.append((checksum, self.head))

    def _return_to(self, target: int, timestamp: int) -> None:
        fork: int | None = target
        while fork is not None and self.reverted_at.pop(fork, None) is not None:
            fork = self.parents[fork]
        undone = self.head
        while undone is not None and undone != fork:
            self.reverted_at[undone] = timestamp
            self.contested.add(undone)
            undone = self.parents[undone]

"""Which pages to load together, so that the learned predictor holds a bounded part of any wiki in memory."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from zlib import crc32

import numpy as np

from ...records import PageHistory
from .arrays import Array
from .learned.events import series_of

BATCH_PAIRS = 700_000  # of an edit and a field, in one batch of the learned predictor

Loader = Callable[[Iterable[int]], Iterator[PageHistory]]


class Catalogue:
    def __init__(self) -> None:
        # For each template and page: its place in a fixed shuffle, id and pairs.
        self._pages: dict[str, array[int]] = defaultdict(lambda: array("q"))

    def noting(self, pages: Iterable[PageHistory]) -> Iterator[PageHistory]:
        """Pass the pages on, and note their sizes on the way."""
        for page in pages:
            _, _, keys, templates, names, _, _ = zip(*page.changes, strict=True)
            fields = len(set(zip(keys, names, strict=True)))
            pairs = fields * (len(names) - fields + len(page.prose_edits) + 1)
            place = crc32(series_of(page.title).encode())  # the pages of a series stay together
            for template in dict.fromkeys(map(str.lower, dict(zip(keys, templates, strict=True)).values())):
                self._pages[template].extend((place, page.id, pairs))
                pairs = 0  # a page is in the batch of its first infobox only
            yield page

    def _shuffled(self, template: str) -> Array:
        rows = np.array(self._pages[template]).reshape(-1, 3)
        return rows[np.argsort(rows[:, 0], kind="stable")].T[1:]

    def batches(self) -> list[list[int]]:
        """The pages, with like ones together, in a fixed shuffle of batches. A giant page is left out."""
        batches: list[list[int]] = []
        room = 0
        for template in sorted(self._pages):
            ids, sizes = self._shuffled(template)
            for page_id, pairs in zip(ids.tolist(), sizes.tolist(), strict=True):
                if 0 < pairs <= BATCH_PAIRS:
                    if pairs > room:
                        batches.append([])
                        room = BATCH_PAIRS
                    batches[-1].append(page_id)
                    room -= pairs
        return [sorted(batches[index]) for index in np.random.default_rng(0).permutation(len(batches))]

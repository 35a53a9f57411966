"""Splits the work of reading some dumps into shards that no page straddles."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

_FIRST_PAGE = re.compile(r"-p(\d+)[pr]\d+")


class Shard(NamedTuple):
    """One of several equal parts of a job, such as 2/8."""

    number: int  # from 1
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"


WHOLE = Shard(1, 1)


def share(paths: Sequence[Path], shard: Shard) -> tuple[list[Path], Shard]:
    """The shard's files, and its share of their pages.

    Where Wikimedia's names tell each file's pages, whole files are dealt out, and nothing is
    decompressed twice. Otherwise every shard reads every file, and keeps each Nth page.
    """
    groups = defaultdict(list)
    for path in paths:
        found = _FIRST_PAGE.search(path.name)
        groups[int(found[1]) if found else -1].append(path)
    if -1 in groups or len(groups) < shard.of:
        return list(paths), shard
    loads, mine = [0] * shard.of, []
    sizes = {first: sum(path.stat().st_size for path in group) for first, group in groups.items()}
    for first in sorted(groups, key=lambda first: (-sizes[first], first)):
        lightest = loads.index(min(loads))
        loads[lightest] += sizes[first]
        if lightest + 1 == shard.number:
            mine += groups[first]
    return mine, WHOLE


def fingerprint(paths: Sequence[Path], titles: Collection[str] | None) -> str:
    """A hash that is equal for all shards of one job, wherever each finds the files."""
    job = sorted({(path.name, path.stat().st_size) for path in paths}), sorted(titles or ())
    return hashlib.sha256(repr(job).encode()).hexdigest()[:16]

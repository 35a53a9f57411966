"""Learns every detector's rules, from the pages as they stood at some moment."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from zlib import crc32

from ..records import Rule
from .detectors import detectors
from .detectors.base import Context, Rulebook, Sample
from .facts import PageFacts

SAMPLE_CHANGES = 120_000  # of one template, to learn from: so training holds a bounded part of any wiki

PageLoader = Callable[[Iterable[int]], Iterator[PageFacts]]


def _fair_sample(sizes: Mapping[int, int]) -> list[int]:
    """The first pages of a fixed shuffle that fit. A giant page would crowd out too many."""
    chosen, room = [], SAMPLE_CHANGES
    for page_id in sorted(sizes, key=lambda id_: crc32(id_.to_bytes(8))):
        if sizes[page_id] <= SAMPLE_CHANGES // 10:
            if (room := room - sizes[page_id]) < 0:
                break
            chosen.append(page_id)
    return sorted(chosen)


def learn(
    load: PageLoader, sizes: Mapping[str, Mapping[int, int]], context: Context, min_changes: int = 1
) -> list[Rule]:
    """The rules of all detectors. `sizes` has each template's pages, with their numbers of changes."""
    learners = sorted(detectors().values(), key=lambda one: not one.learns_first)
    learned: dict[str, list[Rule]] = defaultdict(list)
    for template in sorted(sizes):
        pages = load(_fair_sample(sizes[template]))
        if not (boxes := [box for page in pages for box in page.boxes if box.family == template]):
            continue
        own = replace(context, rules=Rulebook())
        sample = Sample(template=template, boxes=boxes, context=own, min_changes=min_changes)
        for detector in learners:
            if detector.learn:
                rules = list(detector.learn(sample))
                own.rules.add(rules)
                learned[detector.kind] += rules
    return [
        rule for one in learners for rule in (one.pool(learned[one.kind]) if one.pool else learned[one.kind])
    ]

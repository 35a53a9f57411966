"""Learns every detector's rules, from the pages as they stood at some moment."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from zlib import crc32

from ..detectors import detectors
from ..document.document import PageFacts
from ..records import Rule
from .evidence import Context, Rulebook, Sample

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


def _of_template(template: str, pages: Iterable[PageFacts], context: Context, min_changes: int) -> list[Rule]:
    boxes = [box for page in pages for box in page.boxes if box.family == template]
    own = replace(context, rules=Rulebook())
    sample, learned = Sample(template=template, boxes=boxes, context=own, min_changes=min_changes), []
    for detector in sorted(detectors().values(), key=lambda one: not one.learns_first):
        if detector.learn and boxes:
            learned += (rules := list(detector.learn(sample)))
            own.rules.add(rules)
    return learned


def learn(
    load: PageLoader, sizes: Mapping[str, Mapping[int, int]], context: Context, min_changes: int = 1
) -> list[Rule]:
    """The rules of all detectors. `sizes` has each template's pages, with their numbers of changes."""
    learned: dict[str, list[Rule]] = defaultdict(list)
    for template in sorted(sizes):
        for rule in _of_template(template, load(_fair_sample(sizes[template])), context, min_changes):
            learned[rule.kind].append(rule)
    pooled = (one.pool(learned[kind]) if one.pool else learned[kind] for kind, one in detectors().items())
    return [rule for rules in pooled for rule in rules]

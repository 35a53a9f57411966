"""Learns every detector's rules, from the articles as they stood at some moment."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from zlib import crc32

from ..document import Article
from ..records import Rule
from .evidence import Context, Detector, Rulebook, Sample

SAMPLE_CHANGES = 120_000  # of one template, to learn from: so training holds a bounded part of any wiki


def fair_sample(sizes: Mapping[int, int]) -> list[int]:
    """The first pages of a fixed shuffle that fit, given each page's number of changes.

    A giant page would crowd out too many, and is left out.
    """
    chosen, room = [], SAMPLE_CHANGES
    for page_id in sorted(sizes, key=lambda id_: crc32(id_.to_bytes(8))):
        if sizes[page_id] <= SAMPLE_CHANGES // 10:
            if (room := room - sizes[page_id]) < 0:
                break
            chosen.append(page_id)
    return sorted(chosen)


def learn(
    template: str,
    articles: Iterable[Article],
    detectors: Iterable[Detector],
    context: Context,
    min_changes: int = 1,
) -> list[Rule]:
    """What one family of templates shows. `pooled` makes the rules from what all of them do."""
    boxes = [box for article in articles for box in article.boxes if box.family == template]
    own = replace(context, rules=Rulebook())
    sample, learned = Sample(template=template, boxes=boxes, context=own, min_changes=min_changes), []
    for detector in sorted(detectors, key=lambda detector: not detector.learns_first):
        if detector.learn and boxes:
            learned += (rules := list(detector.learn(sample)))
            own.rules.add(rules)
    return learned


def pooled(learned: Iterable[Rule], detectors: Collection[Detector]) -> list[Rule]:
    """The rules to keep, of all that the templates showed."""
    by_kind = defaultdict(list)
    for rule in learned:
        by_kind[rule.kind].append(rule)
    return [rule for detector in detectors for rule in detector.pool(by_kind[detector.kind])]

"""Learns the rules from the stored pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from factwatch_models.detectors import detectors
from factwatch_models.findings import training
from factwatch_models.findings.evidence import Clock, Context
from factwatch_models.records import Rule

from ... import faults
from ...batching import filled_batches
from ...store.history import timelines
from .judge import BATCH_PAGES, Judge, Spread


def _culprits(suspects: list[int], fault_without: Callable[[list[int]], str]) -> list[int]:
    """The fewest of the pages without which learning has no fault. It has none without them all."""
    if len(suspects) < 2:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    # A half may only seem to be at fault, since too few pages are left to learn anything from.
    if found := [_culprits(half, fault_without) for half in (first, second) if not fault_without(half)]:
        return min(found, key=len)
    first = _culprits(first, lambda left_out: fault_without(left_out + second))
    return first + _culprits(second, lambda left_out: fault_without(left_out + first))


def _of_template(judge: Judge, template: str, page_ids: list[int], min_changes: int) -> list[Rule]:
    """A detector learns from all pages at once. So after a fault, the pages that cause it are sought."""
    library, learned = judge.library, list[Rule]()
    context = Context(clock=Clock(now=library.as_of, end=library.as_of), library=library)

    def learn_without(left_out: Iterable[int]) -> None:
        with faults.of_page(template):
            articles = library.pages(sorted(set(page_ids).difference(left_out)))
            learned[:] = training.learn(template, articles, detectors().values(), context, min_changes)

    def fault_without(left_out: Iterable[int]) -> str:
        return faults.collected(learn_without, left_out)[1].get(template, "")

    if cause := fault_without(()):
        culprits = _culprits(page_ids, fault_without)
        faults.record({timelines.title(judge.db, page_id): cause for page_id in culprits})
        learn_without(culprits)
    return learned


def _of_templates(min_changes: int, judge: Judge, samples: Sequence[tuple[str, list[int]]]) -> list[Rule]:
    return [
        rule
        for template, page_ids in samples
        for rule in _of_template(judge, template, page_ids, min_changes)
    ]


def learn(judge: Judge, spread: Spread, min_changes: int = 1) -> list[Rule]:
    """The rules that the pages prove as of the judge's moment. Nothing is stored."""
    samples = [
        (template, training.fair_sample(sizes)) for template, sizes in judge.library.template_sizes().items()
    ]
    samples.sort(key=lambda sample: -len(sample[1]))
    parts = filled_batches(samples, lambda sample: len(sample[1]), BATCH_PAGES)
    learned = sorted(spread.over(partial(_of_templates, min_changes), parts), key=lambda rule: rule.template)
    return training.pooled(learned, detectors().values())

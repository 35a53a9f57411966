"""Learns everything that findings rest on, from the pages as they stood at some moment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..records import DAY, Rule
from . import findings
from .backtest.catalogue import Catalogue, Loader
from .backtest.learned import predictor
from .backtest.paper.cube import Cube, build_cube
from .backtest.paper.rules import associations, correlations
from .backtest.windows import Windows
from .detectors.base import MIN_PAGES, Sample, page_form
from .detectors.co_change import CORRELATION, LEARNED
from .support import counted_rule
from .timeline import boxes

ASSOCIATION = "association"
_WEEKS = 52  # back from the end, in which the learned predictor looks for missed changes


def _paper_rules(cube: Cube, before: int, min_changes: int) -> Iterator[Rule]:
    updates = cube.updates(before, min_changes)

    def names(prop: int) -> tuple[str, str]:
        return cube.templates[cube.prop_template[prop]], cube.names[cube.prop_name[prop]]

    for trigger, target, hits, trials in zip(*(c.tolist() for c in associations(cube, updates)), strict=True):
        yield counted_rule(ASSOCIATION, *names(target), names(trigger)[1], "same week", hits, trials)
    pairs = correlations(cube, updates)
    pairs = pairs.where(cube.box[pairs.trigger] == cube.box[pairs.target])
    props = updates.prop[updates.field.searchsorted(pairs.target.astype(updates.field.dtype), "right") - 1]
    for trigger, target, hits, trials, prop in zip(*(c.tolist() for c in (*pairs, props)), strict=True):
        form = page_form(int(cube.page_ids[cube.page[target]]))
        yield counted_rule(CORRELATION, *names(prop), cube.names[cube.name[trigger]], form, hits, trials)


def _missed_predictions(load: Loader, catalogue: Catalogue, end: int) -> Iterator[Rule]:
    """A rule for each change that the learned predictor expected after some news, and that did not come."""
    batches = [predictor.Batch(load(ids)) for ids in catalogue.batches()[: predictor.MAX_BATCHES]]
    tomorrow = end // DAY + 1
    fitted = predictor.fit(batches, tomorrow, 7)
    missed = defaultdict(list)
    for batch in batches:
        for one in batch.expected(fitted, Windows(tomorrow - 7 * _WEEKS, 7, _WEEKS)):
            if not one.changed:
                missed[one.page_id].append(one)
    for page in load(sorted(missed)):
        found = {box.key: box for box in boxes(page)}
        for one in missed[page.id]:
            box, proof = found[one.box], (page_form(page.id), fitted.hits, fitted.trials)
            for name, field in box.filled().items():
                if any(0 <= step.time // DAY - one.day < 7 for step in field.updates):
                    yield counted_rule(LEARNED, box.family, one.field, name, *proof)


def learn(load: Loader, page_ids: Iterable[int], end: int, min_changes: int = 1) -> Iterator[Rule]:
    """`load` gives the pages as they stood at `end`."""
    catalogue = Catalogue()
    yield from _paper_rules(build_cube(catalogue.noting(load(page_ids))), end // DAY + 1, min_changes)
    live = set()
    for template, ids in catalogue.samples(MIN_PAGES):
        sample = Sample(template, [b for page in load(ids) for b in boxes(page) if b.family == template], end)
        live |= {(template, name) for name in sample.live}
        yield from findings.learn(sample)
        del sample  # before the next one is built
    yield from (
        rule for rule in dict.fromkeys(_missed_predictions(load, catalogue, end)) if rule[1:3] in live
    )

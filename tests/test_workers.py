"""Work is cut into batches and shared out, and each batch is done once."""

import os
import time
from collections import deque
from itertools import product

import pytest

from dumpkit import factwatch, ingest, tables
from factwatch.batching import filled_batches
from factwatch.errors import FactwatchError
from factwatch.tasks.detect import detect, judge
from factwatch.tasks.workers import ANY_WORKER, by_preference, local_pool
from factwatch_models.detectors.age.survey import at_least
from players import FORGOT, wiki


def slowly(batch):
    time.sleep(0.01)
    return batch


def test_a_batch_ends_when_it_is_full():
    assert list(filled_batches([7, 1, 2, 3, 1], int, 5)) == [[7], [1, 2, 3], [1]]


def test_what_came_before_a_fault_is_still_a_batch():
    def items():
        yield 1
        raise FactwatchError("cut short")

    batches = filled_batches(items(), int, 5)
    assert next(batches) == [1]
    with pytest.raises(FactwatchError):
        next(batches)


def test_without_a_pool_the_caller_does_every_batch():
    done = by_preference(slowly, {1: deque("ab"), ANY_WORKER: deque("c")}, None)
    assert list(done) == [(os.getpid(), batch) for batch in "abc"]


def test_an_idle_worker_helps_with_anothers_queue():
    with local_pool(2) as pool:
        owner, _ = next(by_preference(slowly, {ANY_WORKER: deque([0])}, pool))
        done = list(by_preference(slowly, {owner: deque(range(20))}, pool))
    workers = {batch: worker for worker, batch in done}
    assert len(done) == 20 and sorted(workers) == list(range(20))
    assert len(set(workers.values())) == 2


@pytest.mark.slow
def test_the_stored_rows_do_not_depend_on_who_judged_which_page(tmp_path, monkeypatch):
    monkeypatch.setattr(judge, "PAGES_PER_WORKER", 1)
    monkeypatch.setattr(judge, "BATCH_PAGES", 3)
    monkeypatch.setattr(detect, "_COMMIT_PAGES", 20)
    stored = []
    for workers in (1, 3):
        ingest(db := tmp_path / f"{workers}.db", wiki(FORGOT, forgetful=3))
        factwatch("train", "--db", db, "--workers", workers)
        stored.append(tables(db, ["findings", "rules", "coverage", "pending"]))
    assert stored[0] == stored[1] and stored[0]["findings"]


def test_counting_stops_early_and_gives_the_same_answer():
    for cases, needed in product(product((False, True), repeat=5), (0, 1, 5 / 3, 3, 5, 6)):
        assert at_least(needed, cases, bool) == (sum(cases) >= needed)
    assert at_least(2, ["1", "2", "never read"], int) and not at_least(2, ["0", "0", "never read"], int)

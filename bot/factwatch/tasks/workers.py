"""Runs a function over batches in worker processes, in bounded memory."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from .. import faults
from ..errors import FactwatchError

ANY_WORKER = 0  # in place of a process id
_AHEAD = 3  # batches under way for each worker
_CLUSTER_WAIT = 30  # seconds

Batch = TypeVar("Batch")
Result = TypeVar("Result")


class Pool(NamedTuple):
    """An executor, and how many tasks it runs at once."""

    executor: Executor
    size: int


def available_cores() -> int:
    """The machine's cores, within the process's affinity and the container's CPU limit."""
    from loky import cpu_count

    return int(cpu_count())


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive one that was killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def local_pool(workers: int) -> Iterator[Pool | None]:
    """None for one worker: the caller's own process then does the work."""
    if workers == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking saves each worker the imports. It is safe here: the first task forks them all, before
    # the caller starts any thread.
    pool = ProcessPoolExecutor(workers, get_context("fork"), _serve, (os.getpid(),))
    try:
        pool.submit(int).result()
        yield Pool(pool, workers)
    except BrokenExecutor as error:
        raise FactwatchError(
            "a worker was killed, probably for lack of memory; try fewer --workers"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(scheduler: str) -> Iterator[Pool]:
    """The workers of a Dask cluster. Dask gives the tasks of a lost worker to another."""
    from importlib.metadata import version

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise FactwatchError("--scheduler needs the `cluster` extra: pip install '.[cluster]'") from None
    with ExitStack() as stack:
        try:
            client: Any = stack.enter_context(cast(Any, Client)(scheduler, timeout=_CLUSTER_WAIT))
            client.wait_for_workers(1, timeout=_CLUSTER_WAIT)
            versions = set(client.run(version, "factwatch").values())
        except (OSError, ValueError, ImportError) as error:
            raise FactwatchError(f"no Dask worker with factwatch answers at {scheduler} ({error})") from error
        if versions != {version("factwatch")}:
            raise FactwatchError(f"the workers at {scheduler} run another version of factwatch")
        try:
            yield Pool(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise FactwatchError(
                f"the cluster at {scheduler} lost its work; run the command again"
            ) from error


def in_order(
    work: Callable[[Batch], Result], batches: Iterable[Batch], pool: Pool | None
) -> Iterator[Result]:
    """Like `map`, with a few batches under way. If `batches` fails, those finish first."""
    if pool is None:
        yield from map(work, batches)
        return
    running: deque[Future[tuple[Result, dict[str, str]]]] = deque()

    def oldest() -> Result:
        result, causes = running.popleft().result()
        faults.record(causes)
        return result

    failure = None
    try:
        for batch in batches:
            running.append(pool.executor.submit(partial(faults.collected, work, batch)))
            while running and (len(running) >= _AHEAD * pool.size or running[0].done()):
                yield oldest()
    except FactwatchError as error:
        failure = error
    while running:
        yield oldest()
    if failure:
        raise failure


def _with_process_id(work: Callable[[Batch], Result], batch: Batch) -> tuple[int, Result]:
    return os.getpid(), work(batch)


def by_preference(
    work: Callable[[Batch], Result], queues: Mapping[int, deque[Batch]], pool: Pool | None
) -> Iterator[tuple[int, Result]]:
    """The result of each batch, in any order, with the process id of its worker.

    `queues` are by that id. A worker does its own, then that of `ANY_WORKER`, and then helps the others.
    """

    def next_for(worker: int) -> Batch:
        own = queues.get(worker) or queues.get(ANY_WORKER)
        return own.popleft() if own else max(queues.values(), key=len).pop()

    if pool is None:
        yield from (_with_process_id(work, batch) for queue in queues.values() for batch in queue)
        return
    # With one batch under way for each worker, the next goes to the one that has just finished.
    running: set[Future[tuple[tuple[int, Result], dict[str, str]]]] = set()
    free = [ANY_WORKER] * pool.size
    while running or any(queues.values()):
        while free and any(queues.values()):
            running.add(pool.executor.submit(faults.collected, _with_process_id, work, next_for(free.pop(0))))
        done, running = wait(running, return_when=FIRST_COMPLETED)
        for (worker, result), causes in map(Future.result, done):
            faults.record(causes)
            free.append(worker)
            yield worker, result

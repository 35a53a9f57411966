"""Runs a function over a stream of batches in worker processes, in order and in bounded memory."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import TypeVar

from ..errors import FactwatchError

Batch = TypeVar("Batch")
Result = TypeVar("Result")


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
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def local_pool(workers: int) -> Iterator[Executor | None]:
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
        yield pool
    except BrokenExecutor as error:
        raise FactwatchError(
            "a worker was killed, probably for lack of memory; try fewer --workers"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    work: Callable[[Batch], Result], batches: Iterable[Batch], pool: Executor | None, ahead: int
) -> Iterator[Result]:
    """Like `map`, with at most `ahead` batches under way. If `batches` fails, those finish first."""
    if pool is None:
        yield from map(work, batches)
        return
    running: deque[Future[Result]] = deque()
    failure = None
    try:
        for batch in batches:
            running.append(pool.submit(work, batch))
            while running and (len(running) >= ahead or running[0].done()):
                yield running.popleft().result()
    except FactwatchError as error:
        failure = error
    while running:
        yield running.popleft().result()
    if failure:
        raise failure

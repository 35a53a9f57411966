"""A fault in one page costs that page alone: the work goes on, and fails at its end."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from traceback import extract_tb
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from .errors import FactwatchError, PageFaults

if TYPE_CHECKING:
    from factwatch_models.records import Correction, Finding

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", "Finding", "Correction")

# A fault of the disk, the database or the wiki would strike every page, so it still ends the work.
_NOT_OF_A_PAGE = (FactwatchError, OSError, sqlite3.Error)
_causes: ContextVar[dict[str, str] | None] = ContextVar("causes", default=None)


def cause(error: BaseException) -> str:
    """What went wrong and where. A message may quote what the wiki has hidden, so only our own are given."""
    if isinstance(error, FactwatchError):
        return str(error)
    where = [f" at {Path(frame.filename).name}:{frame.lineno}" for frame in extract_tb(error.__traceback__)]
    return type(error).__name__ + "".join(where[-1:])


def record(causes: Mapping[str, str]) -> None:
    """Note the causes of some pages' faults, by title. Raises PageFaults if no work is collecting them."""
    if (known := _causes.get()) is not None:
        known.update(causes)
    elif causes:
        raise PageFaults(causes)


def recorded() -> dict[str, str]:
    """The faults of the work so far."""
    return _causes.get() or {}


@contextmanager
def of_page(title: str | Callable[[], str]) -> Iterator[None]:
    """Records a fault inside the block as one of that page, and goes on after the block."""
    try:
        yield
    except _NOT_OF_A_PAGE:
        raise
    except Exception as error:
        log.debug("A page failed.", exc_info=True)
        record({title if isinstance(title, str) else title(): cause(error)})


def collected(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> tuple[T, dict[str, str]]:
    """The work's result, and the faults that it recorded."""
    causes: dict[str, str] = {}
    token = _causes.set(causes)
    try:
        return work(*args, **kwargs), causes
    finally:
        _causes.reset(token)


def failing_last(work: Callable[P, T]) -> Callable[P, T]:
    """Makes the work raise PageFaults when it is done, unless it is part of other work that will."""

    @wraps(work)
    def whole(*args: P.args, **kwargs: P.kwargs) -> T:
        if _causes.get() is not None:
            return work(*args, **kwargs)
        result, causes = collected(work, *args, **kwargs)
        if causes:
            raise PageFaults(causes, result)
        return result

    return whole


def isolated(work: Callable[[R], T], records: Iterable[R]) -> list[tuple[R, T]]:
    """Each record with `work`'s result. Where that raises, the fault is recorded and the article left out."""
    done, failed = [], set[int]()
    for record in records:
        with of_page(record.page):
            done.append((record, work(record)))
            continue
        failed.add(record.page_id)
    return [(record, result) for record, result in done if record.page_id not in failed]


def kept(check: Callable[[R], R | None], records: Iterable[R]) -> list[R]:
    """What `check` makes of each record, without those for which it gives None. Faults are `isolated`."""
    return [result for _, result in isolated(check, records) if result]

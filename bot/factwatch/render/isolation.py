"""Keeps a fault in one article's rows from costing the other articles theirs."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from factwatch_models.records import Correction, Finding

from .. import faults

R = TypeVar("R", Finding, Correction)
T = TypeVar("T")


def isolated(work: Callable[[R], T], records: Iterable[R]) -> list[tuple[R, T]]:
    """Each record with `work`'s result. Where that raises, the fault is recorded and the article left out."""
    done, failed = [], set[int]()
    for record in records:
        with faults.of_page(record.page):
            done.append((record, work(record)))
            continue
        failed.add(record.page_id)
    return [(record, result) for record, result in done if record.page_id not in failed]

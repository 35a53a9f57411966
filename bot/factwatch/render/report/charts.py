"""A plot together with its numbers, for readers who cannot see it or want them exactly."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from . import data
from .content import Files


class Plot(NamedTuple):
    title: str
    caption: str
    path: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def figure(
    files: Files, title: str, caption: str, svg: bytes, head: Sequence[str], rows: Iterable[Sequence[object]]
) -> Plot:
    return Plot(title, caption, data.add(files, "plot.svg", svg), head, list(rows))

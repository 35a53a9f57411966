"""A progress bar over several files, with bytes and time left. It shows only on a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate

Progress = Callable[[int], None]


def reporting(chunks: Iterator[bytes], position: Callable[[], int], advance: Progress) -> Iterator[bytes]:
    """The chunks of a file. Before each one, `advance` is told the position in the file."""
    for chunk in chunks:
        advance(position())
        yield chunk


@contextmanager
def byte_bar(sizes: Sequence[int]) -> Iterator[Sequence[Progress]]:
    """For each file, a function that is told how many of its bytes are done."""
    if not sys.stderr.isatty():
        yield [lambda _: None] * len(sizes)
        return
    from tqdm import tqdm

    with tqdm(total=sum(sizes), unit="B", unit_scale=True, leave=False) as bar:

        def advance(before: int, done: int) -> None:
            bar.update(before + done - bar.n)

        yield [partial(advance, before) for before in accumulate(sizes, initial=0)][:-1]

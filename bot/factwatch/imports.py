"""Keeps a library from loading heavy optional ones that we do not use through it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def hiding(*names: str) -> Iterator[None]:
    """Inside the block, those of the modules that are not loaded yet seem not to be installed."""
    hidden = [name for name in names if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]

"""Keeps a library from loading heavy optional ones that we do not use through it.

The library then does without them for good, so this is only for a process that is all ours.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

owns_process = False  # the command line sets it; a caller of the API may need those libraries


@contextmanager
def hiding(*names: str) -> Iterator[None]:
    """Inside the block, those of the modules that are not loaded yet seem not to be installed."""
    hidden = [name for name in names if owns_process and name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]

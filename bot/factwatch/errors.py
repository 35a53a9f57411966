"""Failures that an operator can act on."""

from collections.abc import Mapping
from typing import Any

_NAMED = 10  # pages


class FactwatchError(Exception):
    """The command line prints its message as one line, and exits non-zero."""


class PageFaults(FactwatchError):
    """All was done but for some pages. `pages` has each one's cause, and `result` what the call returns."""

    def __init__(self, pages: Mapping[str, str], result: Any = None) -> None:
        self.pages, self.result = dict(pages), result
        named = [f"{title} ({cause})" for title, cause in sorted(pages.items())[:_NAMED]]
        more = [f"and {len(pages) - _NAMED:,} more"] if len(pages) > _NAMED else []
        super().__init__(f"the rest is done, but these pages failed: {'; '.join(named + more)}")

"""A Wikipedia bot that finds stale infobox fields and logs corrected mistakes. See docs/api.md."""

from .api import Database
from .errors import FactwatchError, PageFaults

__all__ = ["Database", "FactwatchError", "PageFaults"]

"""From a new fact to the smallest edit that makes an article say it, in the article's own style."""

from .applying import Edited, edited
from .proposals import Proposal, fix_for

__all__ = ["Edited", "Proposal", "edited", "fix_for"]

"""From a new fact to the smallest edit that makes an article say it, in the article's own style."""

from .applying import Edited, edited
from .new_fact import NoFix, Proposal
from .proposals import fix_for, whole_fix

__all__ = ["Edited", "NoFix", "Proposal", "edited", "fix_for", "whole_fix"]

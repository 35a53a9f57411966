"""From a new fact to the smallest edit that makes an article say it, in the article's own style."""

from .applying import Edited, apply, edited
from .fields import patch_fields
from .proposals import Proposal, fix_for

__all__ = ["Edited", "Proposal", "apply", "edited", "fix_for", "patch_fields"]

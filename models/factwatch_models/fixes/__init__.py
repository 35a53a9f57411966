"""From a new fact to the smallest edit that makes an article say it, in the article's own style."""

from .applying import apply, fixed_text
from .fields import patch_fields
from .proposals import Proposal, fix_for

__all__ = ["Proposal", "apply", "fix_for", "fixed_text", "patch_fields"]

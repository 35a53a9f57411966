"""The smallest change to an infobox's wikitext that makes it say a new value, in the page's own style."""

from .applying import apply
from .fields import patch_fields, patched

__all__ = ["apply", "patch_fields", "patched"]

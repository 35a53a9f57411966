"""What is known of a wiki's templates: the profile that ships, and an operator's changes to it."""

from .loading import load, read

__all__ = ["load", "read"]

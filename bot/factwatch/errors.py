"""Failures that an operator can act on."""


class FactwatchError(Exception):
    """The command line prints its message as one line, and exits non-zero."""

"""What is read from one file."""

from collections.abc import Sequence
from typing import NamedTuple

from factwatch_models.findings.official_facts import Record

from ...errors import FactwatchError


class Unusable(FactwatchError):
    """A file is none of the sources', or is not as they make it. The message is a clause."""


class Release(NamedTuple):
    """One source's figures in a file."""

    source: str  # its name in the profile
    name: str  # a later one sorts last
    description: str  # for the operator
    records: Sequence[Record] = ()
    codes: Sequence[tuple[str, str]] = ()  # each with a subject's key

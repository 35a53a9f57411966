"""Profile files to a `Profile`."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from factwatch_models.stale.profile import Profile, merged

ENGLISH = Path(__file__).with_name("en.yaml")


@cache
def _english() -> Mapping[str, Any]:
    data: Mapping[str, Any] = yaml.load(ENGLISH.read_bytes(), yaml.CSafeLoader)
    return data


def read(path: Path) -> Mapping[str, Any]:
    """An operator's profile, as JSON data for `load`."""
    data: Mapping[str, Any] = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return data


def load(language: str, overrides: Sequence[Mapping[str, Any]] = ()) -> Profile:
    """The profile of a wiki, with the overrides applied in turn."""
    data = _english()
    for override in overrides:
        data = merged(data, override)
    return Profile(data)

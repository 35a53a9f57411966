"""What is known of a wiki's templates: the profile that ships, and an operator's changes to it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml

from factwatch_models import languages, official_profile
from factwatch_models.profile import Profile, key, merged

from .. import yaml_file
from ..errors import FactwatchError
from .schema import ProfileFile

FOLDER = Path(__file__).parent


@cache
def _shipped() -> Mapping[str, Any]:
    """These files are checked by the tests, and written so that the quick loader is enough."""
    files = sorted(FOLDER.glob("*.yaml"))
    return reduce(merged, (yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in files), {})


def _given(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Only the keys that a file gives."""
    return {name: value for name, value in pairs if value is not None}


def read(path: Path) -> Mapping[str, Any]:
    """An operator's profile, as JSON data for `load`. Raises FactwatchError, naming the line at fault."""
    data = json.loads(json.dumps(asdict(yaml_file.read(path, ProfileFile), dict_factory=_given)))
    for name in data.get("official", ()):
        if fault := official_profile.fault(official_profile.sources(load("en", [data]))[name]):
            raise FactwatchError(f"{path}: the source {name} is not whole: {fault}")
    return dict(data)


def _overridden(data: Mapping[str, Any], override: Mapping[str, Any]) -> Mapping[str, Any]:
    """What an override says of an alias, it says of the whole family."""
    family = Profile(data).family
    data = merged(data, {**override, "templates": {}})
    for name, template in override.get("templates", {}).items():
        data = merged(data, {"templates": {key(family(name.removeprefix("template:"))): template}})
    return data


def load(language: str, overrides: Sequence[Mapping[str, Any]] = ()) -> Profile:
    """The profile of a wiki, with the overrides applied in turn.

    Many wikis copy English Wikipedia's templates, so its profile is the base in every language.
    """
    layers = languages.Language(language).layers
    words = [{name: layer.get(name, {}) for name in ("endings", "things", "mirrors")} for layer in layers]
    return Profile(reduce(_overridden, overrides, reduce(merged, words, _shipped())), language)

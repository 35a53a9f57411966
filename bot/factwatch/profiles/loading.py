"""Profile files to a `Profile`."""

from collections.abc import Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml

from factwatch_models.profile import Profile, key, merged

from .. import yaml_file
from .schema import ProfileFile, as_data

FOLDER = Path(__file__).parent


@cache
def _shipped(pattern: str) -> Mapping[str, Any]:
    """These files are checked by the tests, and written so that the quick loader is enough."""
    files = sorted(FOLDER.glob(pattern))
    return reduce(merged, (yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in files), {})


def read(path: Path) -> Mapping[str, Any]:
    """An operator's profile, as JSON data for `load`. Raises FactwatchError, naming the line at fault."""
    return as_data(yaml_file.read(path, ProfileFile))


def _overridden(profile: Profile, override: Mapping[str, Any]) -> Profile:
    """What an override says of an alias, it says of the whole family."""
    data = merged(profile.data, {**override, "templates": {}})
    for name, template in override.get("templates", {}).items():
        family = key(profile.family(name.removeprefix("template:")))
        data = merged(data, {"templates": {family: template}})
    return Profile(data)


def load(language: str, overrides: Sequence[Mapping[str, Any]] = ()) -> Profile:
    """The profile of a wiki, with the overrides applied in turn.

    Many wikis copy English Wikipedia's templates, so its profile is the base in every language.
    """
    own = _shipped("languages.yaml").get(language.partition("-")[0], {})
    return reduce(_overridden, [own, *overrides], Profile(_shipped("en*.yaml")))

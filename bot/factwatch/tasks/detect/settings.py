"""What a config says about findings. It is kept in the database, so that commands without one agree."""

import json
from collections.abc import Mapping
from functools import reduce
from typing import Any

from factwatch_models.profile import merged
from factwatch_models.records import DAY

from ... import profiles
from ...config import Config
from ...store import meta
from ...store.database import Database
from ...store.history import pending
from .state import start_over

EVERYWHERE = ""  # in place of a project's scope

Overrides = dict[str, list[Mapping[str, Any]]]


def overrides(db: Database) -> Overrides:
    """The operator's changes to the profile, for each project's scope."""
    return dict(json.loads(meta.get(db, "profiles", "{}")))


def override(db: Database, changed: Overrides) -> None:
    """Replace the changes of some scopes. If that makes a difference, the rules must be learned again."""
    stored = overrides(db)
    if (new := {scope: own for scope, own in (stored | changed).items() if own}) != stored:
        with db.atomic():
            meta.put(db, "profiles", json.dumps(new))
            words = [profile.get("words", {}) for _, own in sorted(new.items()) for profile in own]
            meta.put(db, "words", json.dumps(reduce(merged, [{}, *words]), sort_keys=True))
            start_over(db)
            pending.queue(db, "mine")  # the profile tells who may be alive


def settle_seconds(db: Database) -> int:
    """How long an edit must stand to be trusted."""
    return int(meta.get(db, "settle_seconds", str(DAY)))


def adopt(db: Database, config: Config) -> None:
    """Raises FactwatchError if a profile that the config names is not valid."""
    general = [config.profile] if config.profile else []
    files = {project.scope: [*general, *filter(None, [project.profile])] for project in config.projects}
    override(db, {scope: list(map(profiles.read, paths)) for scope, paths in files.items()})
    if (seconds := config.settle_seconds) != settle_seconds(db):
        with db.atomic():
            meta.put(db, "settle_seconds", seconds)
            meta.put(db, "rules_applied", "")

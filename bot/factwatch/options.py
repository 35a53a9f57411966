"""Options as callers give them, in the forms that the tasks take."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from .errors import FactwatchError

if TYPE_CHECKING:
    from .config import Config
    from .dumps.shards import Shard

NO_PROJECTS = "the config needs `projects`, or give a scope such as --category"
DEFAULT_CONFIG = Path("factwatch.yaml")
MIRROR, MOUNT = "https://dumps.wikimedia.org", "/public/dumps/public"  # of dumps; the copy is Toolforge's

File = str | os.PathLike[str]
Files = File | Iterable[File]
Names = str | Iterable[str]
Moment = str | date

_Name = TypeVar("_Name", bound=File)


class WikiOptions(TypedDict, total=False):
    """The options that override the config file, or stand in for it."""

    config: File | None
    wiki: str | None
    contact: str | None
    depth: int | None
    wikiproject: Names
    banner: Names
    category: Names
    infobox: Names
    titles: Files


def as_list(*given: _Name | Iterable[_Name]) -> list[_Name]:
    """A flat list of names or files that were given singly or in lists."""
    groups: Iterable[Any] = ([value] if isinstance(value, str | os.PathLike) else value for value in given)
    return [name for group in groups for name in group]


def paths(*given: Files) -> list[Path]:
    """A flat list of paths. Raises OSError if one is missing, so that a typo fails before any work."""
    found = list(map(Path, as_list(*given)))
    for path in found:
        path.stat()
    return found


def seconds(moment: Moment, option: str) -> int:
    """A date's midnight or a time, by default in UTC, as Unix time. Raises FactwatchError if neither."""
    try:
        parsed = datetime.fromisoformat(str(moment).strip().replace("/", "-"))
    except ValueError:
        raise FactwatchError(f"{option}: {moment!r} is not a date like 2024-07-31") from None
    return int(parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp())


def is_configured(options: Mapping[str, object]) -> bool:
    """Whether any option is given, or the default config file exists."""
    return any(options.values()) or DEFAULT_CONFIG.exists()


def _from_file(file: File | None) -> "Config | None":
    from . import yaml_file
    from .config import Config

    return yaml_file.read(Path(file or DEFAULT_CONFIG), Config) if file or DEFAULT_CONFIG.exists() else None


def contact(given: str | None) -> str:
    """The contact that was given, or else the config's, or ""."""
    return given or (config.contact if (config := _from_file(None)) else "")


def load_config(options: WikiOptions, *, needs_projects: bool = True) -> "Config":
    """The config file with the options laid over it. Raises FactwatchError if together they lack a key."""
    from .config import Config, Project

    typed: dict[str, Any] = dict(options)
    if unknown := typed.keys() - WikiOptions.__optional_keys__:
        raise TypeError(f"unexpected option {min(unknown)!r}")
    given = {key: typed[key] for key in ("wiki", "contact", "depth") if typed.get(key) is not None}
    kinds = ("wikiproject", "banner", "category", "infobox")
    projects = [Project(**{kind: name}) for kind in kinds for name in as_list(typed.get(kind, ()))]
    projects += [Project(titles_file=Path(file)) for file in as_list(typed.get("titles", ()))]
    if projects:
        given["projects"] = tuple(projects)
    if config := _from_file(options.get("config")):
        if needs_projects and not (projects or config.projects):
            raise FactwatchError(NO_PROJECTS)
        return replace(config, **given)
    needed = {"wiki": "--wiki", "contact": "--contact"}
    if needs_projects:
        needed["projects"] = "a scope such as --wikiproject or --category"
    if missing := [option for key, option in needed.items() if key not in given]:
        raise FactwatchError(f"there is no {DEFAULT_CONFIG}, so give {' and '.join(missing)}")
    return Config(**given)


def shard(typed: str) -> "Shard":
    """The shard that "2/8" names. Raises FactwatchError for any other form."""
    from .dumps.shards import Shard

    found = re.fullmatch(r"\s*(\d{1,5})\s*/\s*(\d{1,5})\s*", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise FactwatchError(f"--shard: {typed!r} is not like 2/8; shards count from 1")
    return Shard(number=int(found[1]), of=int(found[2]))
